"""supervisor chat"""

import sys
from typing import Annotated, Any

import typer

from supervisor.cli.options import DEFAULT_URL, DataDirOption, TokenOption, UrlOption
from supervisor.errors import SetupError, SupervisorError


def chat(
    user: Annotated[str | None, typer.Option(help="Who you are. Default: the workspace's demo user.")] = None,
    role: Annotated[list[str] | None, typer.Option(help="May be given several times.")] = None,
    url: UrlOption = DEFAULT_URL,
    token: TokenOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Chat with a running server. An empty line shows what staff have said since; Ctrl-D ends."""
    from supervisor.cli.client import Api, printable

    api = Api(url, token, user or ("" if token else _demo_user()), role or [], data_dir)
    conversation, seen = None, 0

    def catch_up(*, show: bool) -> None:
        nonlocal seen
        while conversation and (messages := api.call("GET", f"/conversations/{conversation}", cursor=seen)["messages"]):
            seen += len(messages)
            for message in messages if show else ():
                print(f"{message['role']}> {printable(message['text'])}\n")

    while True:
        try:
            message = input("you> ")
            catch_up(show=True)
            if message.strip():
                turn = api.call("POST", "/chat", {"message": message, "conversation_id": conversation})
                conversation = turn["conversation_id"]
                print(printable(turn["reply"]))
                typer.secho(f"{_footnote(turn)}\n", dim=True)
                catch_up(show=False)
        except (EOFError, KeyboardInterrupt):
            print()
            return
        except SupervisorError as error:
            if not conversation and error.code != "invalid_request":
                raise
            print(error, file=sys.stderr)


def _demo_user() -> str:
    from supervisor.settings import load_settings
    from supervisor.workspace.config import Config
    from supervisor.workspace.documents import Document
    from supervisor.workspace.loading import CONFIG
    from supervisor.workspace.sample import workspace_folder

    file = workspace_folder(load_settings()) / CONFIG
    if file.exists() and (demo := Document.read(file, CONFIG).parse(Config).demo):
        return demo.user
    raise SetupError("Say who you are, with --user or --token.")


def _footnote(turn: dict[str, Any]) -> str:
    routes = ", ".join(route["tool"] or route["agent"] for route in turn["routes"])
    usage, actions = turn["usage"], "".join(f" · action {action['id']}" for action in turn["actions"])
    return f"[{turn['status']} · {routes} · {usage['seconds'] * 1000:.0f} ms · ${usage['usd']:.4f}{actions}]"

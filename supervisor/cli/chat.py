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

    def catch_up(turn: dict[str, Any] | None = None) -> None:
        """Shows what others have said, but not again what `turn` has told."""
        nonlocal seen
        told = {turn["turn_id"], *turn["replaced"], *(action["id"] for action in turn["actions"])} if turn else set()
        while conversation and (messages := api.call("GET", f"/conversations/{conversation}", cursor=seen)["messages"]):
            seen += len(messages)
            for message in messages:
                if message["role"] != "user" and told.isdisjoint((message["turn_id"], message["action_id"])):
                    print(f"{message['role']}> {printable(message['text'])}\n")

    while True:
        try:
            message = input("you> ").encode(errors="replace").decode()
            catch_up()
            if message.strip():
                turn = api.call("POST", "/chat", {"message": message, "conversation_id": conversation})
                conversation = turn["conversation_id"]
                print(printable(turn["reply"]))
                typer.secho(f"{_footnote(turn)}\n", dim=True)
                catch_up(turn)
        except UnicodeDecodeError:
            raise SetupError(f"The input is not {sys.stdin.encoding} text.") from None
        except (EOFError, KeyboardInterrupt):
            print()
            return
        except SupervisorError as error:
            if not conversation and error.code != "invalid_request":
                raise
            print(error, file=sys.stderr)
            if error.code == "not_found":  # erased or expired: the next message starts a new conversation
                conversation, seen = None, 0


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

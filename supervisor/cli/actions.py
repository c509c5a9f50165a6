"""supervisor actions list | confirm | reject"""

import getpass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import quote

import typer

from supervisor.cli.options import DEFAULT_URL, DataDirOption, TokenOption, UrlOption

if TYPE_CHECKING:
    from supervisor.cli.client import Api

app = typer.Typer(help="List and decide actions on a running server, as staff.", no_args_is_help=True)
ActionId = Annotated[str, typer.Argument(metavar="ID")]
Decider = Annotated[str | None, typer.Option("--user", help="Recorded as `decided_by`. Default: your login name.")]


@app.command("list")
def list_actions(
    status: Annotated[str, typer.Option(help="A status, or `all`.")] = "pending",
    url: UrlOption = DEFAULT_URL,
    token: TokenOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """List actions, newest first."""
    actions = list(
        _staff(url, token, None, data_dir).items("/admin/actions", status=None if status == "all" else status)
    )
    print("\n".join(map(_line, actions)) or "There are none.")


@app.command()
def confirm(
    action: ActionId,
    user: Decider = None,
    url: UrlOption = DEFAULT_URL,
    token: TokenOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Approve an action."""
    print(_line(_staff(url, token, user, data_dir).call("POST", f"/admin/actions/{quote(action, safe='')}/confirm")))


@app.command()
def reject(
    action: ActionId,
    reason: Annotated[str, typer.Option(help="The customer is told.")] = "",
    user: Decider = None,
    url: UrlOption = DEFAULT_URL,
    token: TokenOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Reject an action."""
    path = f"/admin/actions/{quote(action, safe='')}/reject"
    print(_line(_staff(url, token, user, data_dir).call("POST", path, {"reason": reason})))


def _staff(url: str, token: str | None, user: str | None, data_dir: Path | None) -> "Api":
    from supervisor.cli.client import Api

    return Api(url, token, user or getpass.getuser(), ["approver"], data_dir)


def _line(action: dict[str, Any]) -> str:
    from supervisor.cli.client import printable

    return printable("{id}  {status:9}  {approver:8}  {user}  {summary}".format(**action))

"""supervisor mcp"""

import sys
from contextlib import redirect_stdout
from typing import Annotated

import typer

from supervisor.cli.options import DataDirOption, WorkspaceOption


def mcp(
    user: Annotated[str, typer.Option(help="Whom every call is made for.")],
    role: Annotated[list[str] | None, typer.Option(help="May be given several times.")] = None,
    claim: Annotated[
        list[str] | None, typer.Option(help="NAME=VALUE, by its name in supervisor.yaml. May be given several times.")
    ] = None,
    language: Annotated[str | None, typer.Option(help="Of the tools' texts. Default: the workspace's first.")] = None,
    workspace: WorkspaceOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Serve the tools over MCP on standard input and output, as one user. Actions are only proposed."""
    import asyncio

    from supervisor.app import build
    from supervisor.monitoring.logs import log_as_json
    from supervisor.settings import load_settings
    from supervisor.toolkit.calls import named_caller
    from supervisor.toolkit.mcp_server import serve_stdio

    if not all("=" in pair for pair in claim or []):
        raise typer.BadParameter("must be NAME=VALUE", param_hint="--claim")
    settings = load_settings(workspace=workspace, data_dir=data_dir)
    log_as_json(settings.log_level)
    with redirect_stdout(sys.stderr):  # standard output is the protocol's, and a workspace's Python may print
        built = build(settings)
    caller = named_caller(built.workspace, user, role or [], dict(pair.split("=", 1) for pair in claim or []))
    asyncio.run(serve_stdio(settings, built, caller, language))

"""supervisor serve"""

from typing import Annotated

import typer

from supervisor.cli.options import DataDirOption, WorkspaceOption


def serve(
    workspace: WorkspaceOption = None,
    data_dir: DataDirOption = None,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
    workers: Annotated[int, typer.Option(min=1, max=64, help="Processes.")] = 1,
    reload: Annotated[
        bool, typer.Option("--reload", help="Reload the workspace whenever a file of it is saved.")
    ] = False,
) -> None:
    """Serve the workspace. Builds the router and the indexes where they are out of date."""
    from supervisor.cli.server import run_server
    from supervisor.settings import load_settings

    run_server(load_settings(workspace=workspace, data_dir=data_dir), host, port, workers, watch=reload)

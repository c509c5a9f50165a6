"""supervisor seed"""

from pathlib import Path
from typing import Annotated

import typer

from supervisor.cli.options import DataDirOption, WorkspaceOption
from supervisor.errors import SetupError


def seed(
    workspace: WorkspaceOption = None,
    data_dir: DataDirOption = None,
    if_empty: Annotated[bool, typer.Option("--if-empty", help="Having nothing to do is no error.")] = False,
) -> None:
    """Run the workspace's seed on the configured database, which must be empty."""
    from supervisor.runners.seeding import seed_databases
    from supervisor.settings import load_settings
    from supervisor.workspace.loading import CONFIG, load_workspace
    from supervisor.workspace.sample import sample_folder

    settings = load_settings(workspace=workspace, data_dir=data_dir)
    folder = settings.workspace or (Path.cwd() if Path(CONFIG).exists() else sample_folder())
    try:
        print("Seeded:", ", ".join(seed_databases(load_workspace(folder), settings)))
    except SetupError as error:
        if not (if_empty and error.code == "nothing_to_seed"):
            raise
        print(error)

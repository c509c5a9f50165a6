"""supervisor seed"""

from pathlib import Path

from supervisor.cli.options import DataDirOption, WorkspaceOption


def seed(workspace: WorkspaceOption = None, data_dir: DataDirOption = None) -> None:
    """Run the workspace's seed on the configured database, which must be empty."""
    from supervisor.runners.seeding import seed_databases
    from supervisor.settings import load_settings
    from supervisor.workspace.loading import CONFIG, load_workspace
    from supervisor.workspace.sample import sample_folder

    settings = load_settings(workspace=workspace, data_dir=data_dir)
    folder = settings.workspace or (Path.cwd() if Path(CONFIG).exists() else sample_folder())
    print("Seeded:", ", ".join(seed_databases(load_workspace(folder), settings)))

"""supervisor index"""

import typer

from supervisor.cli.options import DataDirOption, WorkspaceOption


def index(workspace: WorkspaceOption = None, data_dir: DataDirOption = None) -> None:
    """Bring the search indexes up to date with the files under indexes/. A running server picks them up."""
    from supervisor.encoder import Encoder
    from supervisor.retrieval.library import Library
    from supervisor.settings import load_settings
    from supervisor.workspace.loading import load_workspace
    from supervisor.workspace.sample import workspace_folder

    settings = load_settings(workspace=workspace, data_dir=data_dir)
    loaded = load_workspace(workspace_folder(settings))
    encoder = Encoder(settings.encoder, settings.cache_dir)
    report = Library(
        loaded.root / "indexes", loaded.indexes, settings.data_folder(), encoder, words=loaded.words
    ).build()
    for line in report.skipped:
        typer.echo(f"Skipped {line}", err=True)
    typer.echo(
        f"{report.files} files: {report.changed} new or changed, {report.removed} removed, "
        f"{report.embedded} texts embedded."
    )

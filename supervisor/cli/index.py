"""supervisor index"""

from datetime import UTC, datetime
from typing import TYPE_CHECKING

import typer

from supervisor.cli.options import DataDirOption, WorkspaceOption
from supervisor.errors import Unavailable

if TYPE_CHECKING:
    from supervisor.settings import Settings


def index(workspace: WorkspaceOption = None, data_dir: DataDirOption = None) -> None:
    """Bring the search indexes up to date with their files and sites. A running server picks them up."""
    import asyncio

    from supervisor.encoder.search import search_encoder
    from supervisor.retrieval.library import Library
    from supervisor.retrieval.site.sources import failure, summary, visit_sources
    from supervisor.settings import load_settings
    from supervisor.workspace.loading import load_workspace
    from supervisor.workspace.sample import workspace_folder

    settings = load_settings(workspace=workspace, data_dir=data_dir)
    loaded = load_workspace(workspace_folder(settings))
    encoder = search_encoder(settings)
    library = Library(loaded.root / "indexes", loaded.indexes, settings.data_folder(), encoder, words=loaded.words)
    began = datetime.now(UTC)
    visits = [visit for name, spec in loaded.indexes.items() for visit in visit_sources(spec, library.home(name))]
    report = library.build()
    for line in [*(line for visit in visits for line in visit.skipped), *report.skipped]:
        typer.echo(f"Skipped {line}", err=True)
    for visit in visits:
        typer.echo(summary(visit))
    pages = f" and {report.pages} pages" if visits else ""
    typer.echo(
        f"{report.files} files{pages}: {report.changed} new or changed, {report.removed} removed, "
        f"{report.embedded} texts embedded."
    )
    if visits and settings.redis_url:
        asyncio.run(_tell_replicas(settings, [name for name, spec in loaded.indexes.items() if spec.sources], began))
    if failures := [failure(visit) for visit in visits if visit.failures]:
        typer.echo("\n".join(failures), err=True)
        raise typer.Exit(1)


async def _tell_replicas(settings: "Settings", names: list[str], began: datetime) -> None:
    from supervisor.jobs.site_visits import ask_replicas_to_visit
    from supervisor.store import open_store

    store = open_store(settings)
    try:
        await ask_replicas_to_visit(store, names, began)
    except Unavailable as error:
        typer.echo(f"{error} Replicas with another data folder will catch up on their schedule.", err=True)
    finally:
        await store.close()

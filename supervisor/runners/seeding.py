"""Runs the seed that a workspace names."""

from pathlib import Path

from filelock import FileLock
from sqlalchemy import URL, Connection, exc, inspect

from supervisor.errors import SetupError
from supervisor.runners.databases import cause_of
from supervisor.runners.engines import open_engine, own_file, urls_of
from supervisor.settings import Settings
from supervisor.workspace import Workspace
from supervisor.workspace.python_tools import import_file


def create_own_files(workspace: Workspace, settings: Settings) -> None:
    """Makes and seeds each SQLite file of the data folder that is missing. It appears whole or not at all."""
    for name in workspace.databases:
        if file := own_file(workspace, settings, name):
            with FileLock(f"{file}.lock"):
                if not file.exists():
                    unfinished = file.with_name(f"{file.name}.unfinished")
                    for leftover in file.parent.glob(f"{unfinished.name}*"):
                        leftover.unlink()
                    _seed(workspace, name, URL.create("sqlite", database=str(unfinished)), own=True)
                    unfinished.rename(file)


def seed_databases(workspace: Workspace, settings: Settings) -> list[str]:
    names = [name for name, spec in workspace.databases.items() if spec.seed]
    if not names:
        raise SetupError("No database in supervisor.yaml names a `seed`.", code="nothing_to_seed")
    for name in names:
        _seed(workspace, name, urls_of(workspace, settings, name)[1], own=bool(own_file(workspace, settings, name)))
    return names


def _seed(workspace: Workspace, name: str, url: URL, *, own: bool) -> None:
    engine = open_engine(url, "rwc")
    try:
        with engine.begin() as connection:
            if tables := [t for t in inspect(connection).get_table_names() if not t.startswith("supervisor_")]:
                raise SetupError(
                    f"The database {name} is not empty: it has {tables[0]}. Nothing was changed.",
                    code="nothing_to_seed",
                )
            if own:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
            if script := workspace.databases[name].seed:
                _run(connection, workspace.root / script, script)
    except SetupError:
        raise
    except Exception as error:
        cause = cause_of(error) if isinstance(error, exc.SQLAlchemyError) else f"{type(error).__name__}: {error}"
        raise SetupError(f"The database {name} could not be seeded: {cause}") from None
    finally:
        engine.dispose()


def _run(connection: Connection, file: Path, label: str) -> None:
    if file.suffix.lower() == ".py":
        import_file(file, label).seed(connection)
        return
    cursor = connection.connection.cursor()
    getattr(cursor, "executescript", cursor.execute)(file.read_text(encoding="utf-8-sig"))

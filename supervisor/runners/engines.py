"""Finds each database's URL, and makes its SQLAlchemy engine."""

import sqlite3
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, exc, make_url

from supervisor.errors import SetupError
from supervisor.settings import Settings
from supervisor.workspace import Workspace
from supervisor.workspace.base import expand

POOL = 12


def own_file(workspace: Workspace, settings: Settings, name: str) -> Path | None:
    """The SQLite file in the data folder, where the database has no URL."""
    spec = workspace.databases[name]
    if spec.url or (name == "main" and settings.database_url):
        return None
    return settings.data_folder().absolute() / (spec.file or f"{name}.db")


def urls_of(workspace: Workspace, settings: Settings, name: str) -> tuple[URL, URL]:
    """For reads, and for actions."""
    spec, main = workspace.databases[name], name == "main"
    try:
        if file := own_file(workspace, settings, name):
            read = URL.create("sqlite", database=str(file))
        elif main and settings.database_url:
            read = _url(settings.database_url, Path.cwd())
        else:
            read = _url(expand(spec.url or ""), workspace.root)
        if main and settings.action_database_url:
            return read, _url(settings.action_database_url, Path.cwd())
        return read, _url(expand(spec.action_url), workspace.root) if spec.action_url else read
    except (exc.ArgumentError, ValueError):
        raise SetupError(f"The URL of the database {name} is not like postgresql://user:password@host/name.") from None
    except SetupError as error:
        raise SetupError(f"The database {name}: {error}.") from None


def _url(given: str, folder: Path) -> URL:
    url = make_url(given)
    if url.drivername in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() == "sqlite":
        return url.set(database=str(folder / (url.database or "")))
    return url


def open_engine(url: URL, sqlite_mode: str = "rw") -> Engine:
    """It keeps POOL connections. How many are open at once is limited by the threads that use it."""
    options: dict[str, Any] = {"pool_size": POOL, "max_overflow": -1, "hide_parameters": True}
    if url.get_backend_name() == "sqlite":
        uri = f"{Path(url.database or '').as_uri()}?mode={sqlite_mode}"  # a mistyped path must not make a new file
        return create_engine(url, creator=lambda: sqlite3.connect(uri, 3, uri=True, check_same_thread=False), **options)
    options["pool_pre_ping"] = True
    try:
        if url.get_backend_name() == "postgresql":
            from supervisor.runners.postgres import postgres_engine

            return postgres_engine(url, options)
        return create_engine(url, **options)
    except (ImportError, exc.ArgumentError) as error:
        raise SetupError(f"There is no driver for {url.drivername}: {error}") from None

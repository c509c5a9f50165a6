"""A fresh copy of each database for each conversation. The real ones are never written."""

import secrets
import shutil
from collections.abc import Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import replace
from pathlib import Path

from sqlalchemy import URL, Connection, exc, inspect

from supervisor.actions.ledger import TABLES
from supervisor.errors import SetupError
from supervisor.runners.databases import cause_of
from supervisor.runners.engines import open_engine, urls_of
from supervisor.runners.seeding import create_own_files, seed_databases
from supervisor.runners.sqlite_copy import copy_sqlite
from supervisor.settings import Settings
from supervisor.workspace import Workspace
from supervisor.workspace.config import DatabaseSpec
from supervisor.workspace.spelling import likely


class Copies:
    def __init__(self, workspace: Workspace, real: Settings, scratch: Settings, named: Mapping[str, str]) -> None:
        """`named` are the URLs of test databases, which are copied and never written either."""
        if unknown := sorted(named.keys() - workspace.databases.keys()):
            raise SetupError(
                f"--scratch: there is no database named {unknown[0]}.{likely(unknown[0], workspace.databases)}"
            )
        self._workspace, self._real = workspace, real
        self._settings = scratch.model_copy(update={"data_dir": scratch.data_dir / "templates"})
        self._templates: dict[str, Path | URL] = {}
        self.missing: dict[str, str] = {}
        """Why a database has no copy. That fails only the tests that need it."""
        self.notes: list[str] = []
        for name in workspace.databases:
            if name in named:
                self._templates[name] = self._named(name, named[name])
                continue
            try:
                self._templates[name] = self._own(name)
            except SetupError as error:
                self.missing[name] = (
                    f"The database {name} has no scratch copy. {error} Name a test database with --scratch {name}=URL."
                )

    @contextmanager
    def fresh(self, folder: Path) -> Iterator[dict[str, DatabaseSpec]]:
        """`folder` is the conversation's data folder. A database that has no copy is an empty one there."""
        with ExitStack() as stack:
            specs = {name: DatabaseSpec(file=f"{name}.copy.db") for name in self._workspace.databases}
            for name, template in self._templates.items():
                if isinstance(template, Path):
                    shutil.copyfile(template, folder / f"{name}.copy.db")
                else:
                    specs[name] = stack.enter_context(self._postgres_copy(name, template))
            yield specs

    def _own(self, name: str) -> Path:
        spec, real = self._workspace.databases[name], self._real_url(name)
        is_a_server = real is None or real.get_backend_name() != "sqlite"
        if spec.seed:
            file = f"{name}.seeded.db"
            create_own_files(self._with_only(name, DatabaseSpec(file=file, seed=spec.seed)), self._settings)
            self.notes += [f"The database {name} was SQLite, made by its seed (see --scratch)."] * is_a_server
            return self._settings.data_dir / file
        if real is None or is_a_server:
            raise SetupError("It has no `seed`, and is not a SQLite file.")
        return self._sqlite_template(name, real)

    def _named(self, name: str, given: str) -> Path | URL:
        pointed = replace(self._with_only(name, DatabaseSpec(url=given)), root=Path.cwd())
        url = urls_of(pointed, self._settings, name)[0]
        if url.get_backend_name() == "sqlite":
            return self._sqlite_template(name, url)
        if url.get_backend_name() != "postgresql" or not url.database or {"dbname", "service"} & url.query.keys():
            raise SetupError(f"--scratch {name}: give sqlite:///FILE or postgresql://user:password@host/name.")
        if (real := self._real_url(name)) and _address(real) == _address(url):
            raise SetupError(f"--scratch {name}: that is the real database, and a copy would lock it. Name a test one.")
        return url

    def _real_url(self, name: str) -> URL | None:
        spec = self._workspace.databases[name]
        if not spec.url and not (name == "main" and self._real.database_url):  # asking would make the data folder
            return URL.create("sqlite", database=str(self._real.data_dir.absolute() / (spec.file or f"{name}.db")))
        with suppress(SetupError):
            return urls_of(self._workspace, self._real, name)[0]
        return None

    def _sqlite_template(self, name: str, source: URL) -> Path:
        copy_sqlite(name, Path(source.database or ""), file := self._settings.data_folder() / f"{name}.copied.db")
        with _connected(URL.create("sqlite", database=str(file))) as connection:
            _drop_the_ledger(connection)
        return file

    @contextmanager
    def _postgres_copy(self, name: str, template: URL) -> Iterator[DatabaseSpec]:
        copy = template.set(database=f"supervisor_test_{secrets.token_hex(8)}")
        spec = DatabaseSpec(url=copy.render_as_string(hide_password=False))
        with _connected(template.set(database="postgres")) as server:
            quoted = server.dialect.identifier_preparer.quote_identifier(template.database or "")
            server.exec_driver_sql(f"CREATE DATABASE {copy.database} TEMPLATE {quoted}")
            try:
                with _connected(copy) as connection:
                    _drop_the_ledger(connection)
                    is_empty = not inspect(connection).get_table_names()
                if is_empty and (seed := self._workspace.databases[name].seed):
                    seed_databases(self._with_only(name, spec.model_copy(update={"seed": seed})), self._settings)
                yield spec
            finally:
                server.exec_driver_sql(f"DROP DATABASE {copy.database} WITH (FORCE)")

    def _with_only(self, name: str, spec: DatabaseSpec) -> Workspace:
        return replace(self._workspace, config=self._workspace.config.model_copy(update={"databases": {name: spec}}))


@contextmanager
def _connected(url: URL) -> Iterator[Connection]:
    engine = open_engine(url)
    try:
        with engine.connect() as connection:
            yield connection.execution_options(isolation_level="AUTOCOMMIT")
    except exc.SQLAlchemyError as error:
        raise SetupError(f"No scratch database could be made: {cause_of(error)}") from None
    finally:
        engine.dispose()


def _drop_the_ledger(connection: Connection) -> None:
    """A copy must not inherit its holds and switches."""
    for table in inspect(connection).get_table_names():
        if table in TABLES.tables:
            connection.exec_driver_sql(f"DROP TABLE {table}")


def _address(url: URL) -> tuple[str | None, ...]:
    host = "localhost" if url.host in (None, "127.0.0.1", "::1") else url.host
    return host, str(url.port or 5432), url.database

"""SQL that writes where it should read, or that does not fit its database. No database is changed."""

import re
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from datetime import UTC, date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any

from sqlalchemy import Connection, exc, inspect

from supervisor.checks.findings import CONFIG, Finding, warning
from supervisor.checks.sign_in import sign_in_query
from supervisor.checks.statements import EXAMINED, is_one_statement, outlives_its_transaction, try_out, writes
from supervisor.errors import SetupError
from supervisor.runners.databases import cause_of
from supervisor.runners.engines import open_engine, own_file, urls_of
from supervisor.runners.seeding import create_own_files
from supervisor.settings import Settings
from supervisor.workspace import Workspace
from supervisor.workspace.documents import Location, likely
from supervisor.workspace.sql_text import bound_names
from supervisor.workspace.tools import Tool

Columns = dict[str, list[str]]
"""By tool: those of a read's query, or of an action's own preview."""
STAND_INS = {"integer": 1, "number": 1.0, "money": Decimal(1), "boolean": False, "date": date(2000, 1, 1)}
STAND_INS |= {"time": "12:00", "datetime": datetime(2000, 1, 1, tzinfo=UTC)}
UNKNOWN_NAME = re.compile(
    r'no such (?:column|table): (.+)|no column named (.+)|(?:column|relation) "?([^" ]+)"? .*exist'
)


def examine_sql(workspace: Workspace, settings: Settings) -> tuple[list[Finding], Columns]:
    findings: list[Finding] = []
    columns: Columns = {}
    with tempfile.TemporaryDirectory(prefix="supervisor-check-") as scratch:
        for name in workspace.databases:
            with ExitStack() as stack:
                database = _Database(workspace, name, columns)
                findings += database.connect(stack, settings, Path(scratch))
                for tool in workspace.tools.values():
                    findings += database.examine(tool) if tool.database == name else ()
                findings += database.examine_sign_in()
    return findings, columns


class _Database:
    def __init__(self, workspace: Workspace, name: str, columns: Columns) -> None:
        self._workspace, self._name, self._columns = workspace, name, columns
        self._backend = ""
        self._connections: list[Connection] = []
        """For reads, then for actions: the two accounts may have different rights."""

    def connect(self, stack: ExitStack, settings: Settings, scratch: Path) -> Iterator[Finding]:
        workspace, name = self._workspace, self._name
        at = ["databases", name]
        try:
            urls = urls_of(workspace, self._with_own_file(settings, scratch), name)
            self._backend = urls[0].get_backend_name()
            self._connections = [self._open(stack, open_engine(url)) for url in urls]
        except SetupError as error:
            yield Finding(CONFIG, at, str(error))
        except exc.SQLAlchemyError as error:
            where = urls[0].database if self._backend == "sqlite" else f"The database {name}"
            missing = self._backend == "sqlite" and not Path(where or "").exists()
            yield Finding(CONFIG, at, f"{where} cannot be opened: {'no such file' if missing else cause_of(error)}")
        if self._connections and self._backend not in EXAMINED:
            self._connections = []
            yield warning(CONFIG, at, "SQL is compared with the tables only on SQLite and PostgreSQL.")

    def examine(self, tool: Tool) -> Iterator[Finding]:
        file = ("tool", tool.name)
        yield from _one_row_for_a_list(tool)
        for at, sql, is_query in _statements(tool):
            if self._backend == "postgresql" and outlives_its_transaction(sql):
                advice = "Use SET LOCAL, set_config(..., true) or pg_advisory_xact_lock."
                yield warning(file, at, f"leaves a setting or a lock behind for the connection's next user. {advice}")
            if is_query and writes(sql, self._backend):
                what = "a preview" if tool.action else "a read tool"
                advice = "" if tool.action else " Add `action`, so that a person confirms it."
                yield Finding(file, at, f"{what} must only read, and this SQL writes.{advice}")
            elif not is_one_statement(sql):
                yield Finding(file, at, "holds several statements. An action takes them as a list.")
            elif self._connections:
                connection = self._connections[not is_query]
                try:
                    if found := try_out(connection, sql, self._stand_ins(tool), is_query=is_query):
                        self._columns[tool.name] = found
                        for name in sorted({name for name in found if found.count(name) > 1}):
                            yield Finding(file, at, f"has two columns named {name}. Give one another name with AS.")
                except exc.SQLAlchemyError as error:
                    cause = cause_of(error).rstrip(".")
                    yield Finding(file, at, f"does not fit the database {self._name}: {cause}.{self._advice(cause)}")

    def examine_sign_in(self) -> Iterator[Finding]:
        if self._connections:
            yield from sign_in_query(self._workspace.config, self._name, self._connections[0])

    def _with_own_file(self, settings: Settings, scratch: Path) -> Settings:
        """The data folder's file where it exists, since that is what would be served; else a new one, in scratch."""
        elsewhere = settings.model_copy(update={"data_dir": scratch})
        if not (file := own_file(self._workspace, elsewhere, self._name)):
            return elsewhere
        if (settings.data_dir / file.name).exists():
            return settings
        create_own_files(self._workspace, elsewhere)
        return elsewhere

    def _open(self, stack: ExitStack, engine: Any) -> Connection:
        stack.callback(engine.dispose)
        connection: Connection = stack.enter_context(engine.connect())
        if self._backend == "sqlite":
            # Not `mode=ro`, under which SQLite leaves its -wal and -shm files behind.
            connection.exec_driver_sql("PRAGMA query_only = ON")
            connection.exec_driver_sql("SELECT COUNT(*) FROM sqlite_master").close()
        connection.rollback()
        return connection

    def _stand_ins(self, tool: Tool) -> dict[str, Any]:
        values = {n: v for n, v in self._workspace.config.values.items() if isinstance(v, int | float | str)}
        typed = {name: STAND_INS.get(parameter.type) for name, parameter in tool.parameters.items()}
        typed |= {name: [typed[name]] for name in tool.lists if typed[name] is not None}
        return {**values, **typed, "now": datetime.now(UTC)}

    def _advice(self, cause: str) -> str:
        tables = inspect(self._connections[0])
        names = [*tables.get_table_names(), *tables.get_view_names()]
        if not names:
            return " The database is empty: give it a `url` or a `seed` in supervisor.yaml, or run `supervisor seed`."
        if not (match := UNKNOWN_NAME.search(cause)):
            return ""
        if "column" in cause:
            names = [column["name"] for table in tables.get_multi_columns().values() for column in table]
        self._connections[0].rollback()
        unknown = next(filter(None, match.groups())).rpartition(".")[2]
        return "" if unknown in names else likely(unknown, names)


def _one_row_for_a_list(tool: Tool) -> Iterator[Finding]:
    for at, statements in ((["sql"], tool.sql), (["action", "then"], tool.action.then)) if tool.action else ():
        for statement in statements or ():
            if "rows" not in statement.model_fields_set and (lists := bound_names(statement.run) & tool.lists):
                cause = f"takes the list {min(lists)}, and is rolled back unless it changes exactly one row."
                yield warning(("tool", tool.name), at, f"{cause} Write `{{run: ..., rows: any}}`, or `rows: 1`.")


def _statements(tool: Tool) -> Iterator[tuple[Location, str, bool]]:
    """Where each is, its text, and whether it is a query."""
    action = tool.action
    if action and action.preview_sql:
        yield ["action", "preview"], action.preview_sql, True
    for at, statements in ((["sql"], tool.sql), (["action", "then"], action.then if action else None)):
        for number, statement in enumerate(statements or []):
            yield [*at, *([number] if len(statements or []) > 1 else [])], statement.run, not action

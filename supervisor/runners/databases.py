"""Connections: one kind that cannot write, for reads, and one for actions."""

import asyncio
import re
import sqlite3
import threading
import time
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from copy import copy
from typing import Any, Self, TypeVar

from sqlalchemy import URL, Connection, CursorResult, Engine, event, exc, select, text

from supervisor.errors import ToolFailed, Unavailable
from supervisor.runners.binding import bound
from supervisor.runners.engines import open_engine
from supervisor.runners.lanes import THE_SERVICE, Lanes
from supervisor.values import Row

T = TypeVar("T")
SQLITE_OUT_OF_REACH = {sqlite3.SQLITE_BUSY, sqlite3.SQLITE_LOCKED, sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_IOERR}
# Connection, sign-in, deadlock, resources, shutdown, I/O, lock wait. Any other state would come again on a retry.
POSTGRES_OUT_OF_REACH = ("08", "28", "40", "53", "57P", "58", "55P03")
ANSWER_SECONDS = 5
# How PostgreSQL, MySQL and SQLite quote a value that they could not take. A name follows a word, not a colon.
QUOTED_VALUE = re.compile(r'(?<=: )".*|(?<=value )".*|(?<=entry )\'.*|(?<=value: )\'.*|(?<=near )\'.*')
READ_ONLY = {
    "sqlite": "PRAGMA query_only = ON",
    "mysql": "SET SESSION TRANSACTION READ ONLY",
    "mariadb": "SET SESSION TRANSACTION READ ONLY",
}
# A paused worker must not keep its locks for ever, nor an action wait for ever on someone else's.
POSTGRES_LIMITS = text(
    "SELECT set_config('lock_timeout', '5s', true), set_config('statement_timeout', :statement, true),"
    " set_config('idle_in_transaction_session_timeout', :idle, true)"
)


class Database:
    def __init__(self, name: str, read_url: URL, action_url: URL, lease_seconds: float) -> None:
        self.name, self._lease_seconds = name, lease_seconds
        self.ledger_id = ""
        """The identity of its ledger, once that has been opened."""
        self._reads, self._actions = _read_only(open_engine(read_url, "ro")), open_engine(action_url)
        self._read_lanes, self._action_lanes = Lanes(f"{name}-read"), Lanes(f"{name}-action")
        self._lane = THE_SERVICE

    def for_tool(self, name: str) -> Self:
        """The same database in that tool's lane, where work that waits for a lock holds up only that tool."""
        view = copy(self)
        view._lane = name
        return view

    async def read(self, work: Callable[[Connection], T]) -> T:
        """Cancelling this interrupts the statement."""
        running = _Running()

        def run() -> T:
            with self._translating(), self._reads.connect() as connection, running.on(connection):
                return work(connection)

        try:
            return await self._read_lanes.run(self._lane, run)
        except asyncio.CancelledError:
            threading.Thread(target=running.interrupt, daemon=True).start()
            raise

    async def transaction(self, work: Callable[[Connection], T], seconds: float = ANSWER_SECONDS) -> T:
        """On the account for actions. It commits or rolls back whole; after `Unavailable`, it may have done either."""

        def run() -> T:
            with self._translating(), self._actions.begin() as connection, self._limited(connection, seconds):
                return work(connection)

        return await self._within(seconds + 1, self._action_lanes.run(self._lane, run))

    async def ping(self) -> None:
        await self._within(ANSWER_SECONDS, self.read(lambda connection: connection.execute(select(1)).one()))

    def close(self) -> None:
        for lanes, engine in ((self._read_lanes, self._reads), (self._action_lanes, self._actions)):
            lanes.close()
            engine.dispose()

    async def _within(self, seconds: float, answer: Awaitable[T]) -> T:
        try:
            async with asyncio.timeout(seconds):
                return await answer
        except TimeoutError:
            raise Unavailable(f"The database {self.name} does not answer.") from None

    @contextmanager
    def _limited(self, connection: Connection, seconds: float) -> Iterator[None]:
        driver, deadline = connection.connection.driver_connection, time.monotonic() + seconds
        if connection.dialect.name == "postgresql":
            limits = {"statement": seconds, "idle": max(self._lease_seconds, 2)}
            connection.execute(POSTGRES_LIMITS, {name: str(int(limit * 1000)) for name, limit in limits.items()})
        if not isinstance(driver, sqlite3.Connection):
            yield
            return
        driver.set_progress_handler(lambda: time.monotonic() > deadline, 1_000_000)
        try:
            yield
        finally:
            driver.set_progress_handler(None, 0)

    @contextmanager
    def _translating(self) -> Iterator[None]:
        try:
            yield
        except exc.SQLAlchemyError as error:
            if _out_of_reach(error):
                raise Unavailable(f"The database {self.name} cannot be reached.") from error
            raise ToolFailed(QUOTED_VALUE.sub("…", cause_of(error))) from error
        except (OverflowError, UnicodeError) as error:  # from the driver, which SQLAlchemy passes on as they are
            raise ToolFailed(f"the database cannot take a value: {type(error).__name__}") from error


def cause_of(error: BaseException) -> str:
    """The driver's first line. Later ones can quote a row."""
    return str(getattr(error, "orig", None) or error).partition("\n")[0]


def execute(connection: Connection, sql: str, scope: Mapping[str, Any]) -> CursorResult[Any]:
    return connection.execute(*bound(sql, scope, connection.dialect.name))


def fetch(connection: Connection, sql: str, scope: Mapping[str, Any], most: int) -> list[Row]:
    with execute(connection, sql, scope) as result:
        names, found = list(result.keys()), result.fetchmany(most)
    rows = [dict(zip(names, row, strict=True)) for row in found]
    if len(set(names)) < len(names):  # harmless where they agree, as a join's key does
        for values, row in zip(found, rows, strict=True):
            for name, value in zip(names, values, strict=True):
                if value is not row[name] and value != row[name]:
                    raise ToolFailed(f"the query has two columns named {name}. Give one another name with AS")
    return rows


def _read_only(engine: Engine) -> Engine:
    if statement := READ_ONLY.get(engine.dialect.name):
        event.listen(engine, "connect", lambda connection, _: connection.cursor().execute(statement))
    elif engine.dialect.name == "postgresql":
        event.listen(engine, "connect", lambda connection, _: setattr(connection, "read_only", True))
    return engine  # and on every database, a read is rolled back


def _out_of_reach(error: exc.SQLAlchemyError) -> bool:
    original = getattr(error, "orig", None)
    if isinstance(original, sqlite3.Error):
        return getattr(original, "sqlite_errorcode", 0) & 0xFF in SQLITE_OUT_OF_REACH
    lost = getattr(error, "connection_invalidated", False)
    if state := getattr(original, "sqlstate", None):
        return lost or state.startswith(POSTGRES_OUT_OF_REACH)
    return lost or isinstance(error, exc.OperationalError | exc.InterfaceError | exc.TimeoutError)


class _Running:
    """The lock keeps an interrupt from hitting a connection that has gone on to other work."""

    def __init__(self) -> None:
        self._lock, self._stopped = threading.Lock(), False
        self._driver: Any = None

    @contextmanager
    def on(self, connection: Connection) -> Iterator[None]:
        with self._lock:
            if self._stopped:
                raise ToolFailed("the caller stopped waiting")
            self._driver = connection.connection.driver_connection
        try:
            yield
        finally:
            with self._lock:
                self._driver = None

    def interrupt(self) -> None:
        with self._lock, suppress(Exception):
            self._stopped = True
            for method in ("interrupt", "cancel_safe", "cancel"):
                if hasattr(self._driver, method):
                    getattr(self._driver, method)()
                    return

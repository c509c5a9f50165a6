"""The store in one SQLite file, which the workers of one machine share."""

import asyncio
import json
import math
import os
import sqlite3
import time
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, closing, suppress
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock

from supervisor.errors import NewerFormat, SetupError, Unavailable
from supervisor.store.listeners import Listener, Listeners
from supervisor.store.portions import RESTORING, Portion, refuse_unfinished_restore
from supervisor.store.protocol import Add, Append, Check, Delete, Index, Notify, Operation, Put, Shorten, Unindex
from supervisor.store.sqlite_portions import read_portions, write_portion

T = TypeVar("T")
FORMAT = 1
SWEEP_ROWS = 200
LOCK_SECONDS = 3
CHECKPOINT_BYTES = 16_000_000
WATCH_SECONDS, KEPT_NOTIFICATIONS = 0.05, 2000
# A log's length and expiry stand in `entries`, under the log's key.
SCHEMA = """
CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, value TEXT NOT NULL, expires REAL NOT NULL);
CREATE INDEX IF NOT EXISTS entries_by_expiry ON entries (expires);
CREATE TABLE IF NOT EXISTS logs (key TEXT, position INTEGER, value TEXT NOT NULL, PRIMARY KEY (key, position));
CREATE TABLE IF NOT EXISTS members (
    key TEXT, member TEXT, expires REAL NOT NULL, PRIMARY KEY (key, member)
) WITHOUT ROWID;
CREATE INDEX IF NOT EXISTS members_by_expiry ON members (expires);
CREATE TABLE IF NOT EXISTS notifications (number INTEGER PRIMARY KEY, key TEXT NOT NULL, about TEXT NOT NULL);
"""
BLANK_NOTIFICATIONS = "UPDATE notifications SET about = '' WHERE about != ''"
KEYS = """SELECT key FROM entries WHERE key > ? AND key < ?
UNION SELECT key FROM members WHERE key > ? AND key < ? ORDER BY 1 LIMIT ?"""
LOG_TEXTS = """SELECT coalesce((
    SELECT group_concat(json_extract(logs.value, ?), char(10)) FROM entries CROSS JOIN logs USING (key)
    WHERE entries.key = wanted.value AND expires > ?
), '') FROM json_each(?) AS wanted ORDER BY wanted.key"""


class SqliteStore:
    """Statements run on the event loop, where they cost less than the hop to a thread. Waiting for the disk does not.

    A commit only appends to the write-ahead log. `flush` then syncs that file, once for all the commits before it.
    """

    def __init__(self, file: Path) -> None:
        try:
            with FileLock(f"{file}.lock"):
                self._writer = _connect(file)
                if (found := self._writer.execute("PRAGMA user_version").fetchone()[0]) > FORMAT:
                    raise NewerFormat(f"{file} was written by a later release. Upgrade to open it.")
                self._writer.executescript(f"PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; {SCHEMA}")
                if found < FORMAT:  # opening a store only to read it must write nothing
                    self._writer.execute(f"PRAGMA user_version = {FORMAT}")
            self._writer.execute("PRAGMA secure_delete = ON")  # erased text must not stay in free pages
            self._writer.execute("PRAGMA busy_timeout = 0")  # `_write` waits, without holding up the loop
            self._writer.execute("PRAGMA wal_autocheckpoint = 0")
            self._reader, self._checkpointer = _connect(file), _connect(file)
            self._checkpointer.execute("PRAGMA busy_timeout = 100")  # writers wait for as long as it does
            self._log = os.open(f"{file.resolve()}-wal", os.O_RDWR)  # SQLite holds no lock on this file
        except (sqlite3.Error, OSError) as error:
            raise SetupError(f"{file} cannot be opened: {error}") from None
        self._file = file
        self._queue, self._flushing, self._checkpointing = asyncio.Lock(), asyncio.Lock(), asyncio.Lock()
        self._disk = ThreadPoolExecutor(2, thread_name_prefix="store")
        self._commits = self._flushed = self._log_bytes = 0
        self._listeners = Listeners(self._watch)

    async def get(self, key: str) -> str | None:
        return _value(self._reader, key)

    async def get_many(self, keys: list[str]) -> list[str | None]:
        return [_value(self._reader, key) for key in keys]

    async def commit(self, *operations: Operation, flush: bool = True) -> bool:
        done = await self._write(lambda: self._commit(operations))
        self._commits += done
        if done and flush:
            await self.flush()
        return done

    async def flush(self) -> None:
        wanted = self._commits
        async with self._flushing:
            if self._flushed < wanted:
                covered = self._commits
                await self._on_disk(os.fsync, self._log)
                self._flushed = covered
        if os.fstat(self._log).st_size > self._log_bytes + CHECKPOINT_BYTES and not self._checkpointing.locked():
            await self.purge()

    async def keys(self, prefix: str) -> AsyncIterator[list[str]]:
        after = prefix
        while found := _column(self._reader, KEYS, *(after, f"{prefix}\U0010ffff") * 2, SWEEP_ROWS):
            yield found
            after = found[-1]
            await asyncio.sleep(0)

    async def members(
        self, key: str, *, limit: int, above: str | None = None, below: str | None = None, ascending: bool = False
    ) -> list[str]:
        order = "ASC" if ascending else "DESC"
        query = f"SELECT member FROM members WHERE key = ? AND member > ? AND member < ? ORDER BY 1 {order} LIMIT ?"
        return _column(self._reader, query, key, above or "", below or "\U0010ffff", limit)

    async def log(self, key: str, start: int, count: int) -> list[str]:
        length = await self.length(key)
        first = start if start >= 0 else length + start
        query = "SELECT value FROM logs WHERE key = ? AND position >= ? AND position < ? ORDER BY position"
        return _column(self._reader, query, key, first, min(first + count, length))

    async def log_texts(self, keys: list[str], field: str) -> list[str]:
        return _column(self._reader, LOG_TEXTS, f"$.{field}", time.time(), json.dumps(keys))

    async def length(self, key: str) -> int:
        return int(_value(self._reader, key) or 0)

    def listening(self, *keys: str) -> AbstractContextManager[Listener]:
        return self._listeners.listening(*keys)

    async def portions(self) -> AsyncGenerator[tuple[Portion, float], None]:
        try:
            with closing(_connect(self._file)) as connection:
                for each in read_portions(connection):
                    yield each
                    await asyncio.sleep(0)
        except sqlite3.Error as error:
            raise Unavailable("The embedded store cannot be read.") from error

    async def load(self, portion: Portion, fence: Check) -> bool:
        def write() -> bool:
            if allowed := self._allows(fence):
                write_portion(self._writer, portion)
            return allowed

        done = await self._write(write)
        await self.flush()  # which keeps the write-ahead log short
        return done

    async def sweep(self) -> None:
        while await self._write(self._sweep):
            await asyncio.sleep(0)
        await self.purge()

    async def purge(self) -> bool:
        """The write-ahead log keeps deleted text until it is emptied into the file."""
        async with self._checkpointing:
            with suppress(Unavailable):  # they name records, erased ones too. A blank one still wakes its listeners
                await self._write(lambda: bool(self._writer.execute(BLANK_NOTIFICATIONS)))
            await self._on_disk(_column, self._checkpointer, "PRAGMA wal_checkpoint(PASSIVE)")  # most of the work
            async with self._queue:
                emptied = await self._on_disk(self._start_log_anew)
            self._log_bytes = os.fstat(self._log).st_size
        return emptied

    async def check(self) -> None:
        refuse_unfinished_restore(await self.get(RESTORING))

    async def close(self) -> None:
        await self._listeners.close()
        await asyncio.to_thread(self._disk.shutdown)
        os.close(self._log)
        for connection in (self._reader, self._checkpointer, self._writer):
            connection.close()

    async def _watch(self) -> None:
        """SQLite cannot signal another process. So a `Notify` leaves a row, and this looks for new ones."""
        seen = _rows(self._reader, "SELECT coalesce(max(number), 0) FROM notifications")[0][0]
        self._listeners.wake_all()
        while self._listeners:
            for number, key, about in _rows(self._reader, "SELECT * FROM notifications WHERE number > ?", seen):
                if number > seen + 1:  # this process has stood still, and those between are gone
                    self._listeners.wake_all()
                self._listeners.wake(key, about)
                seen = number
            await asyncio.sleep(WATCH_SECONDS)

    def _start_log_anew(self) -> bool:
        (busy,) = _column(self._checkpointer, "PRAGMA wal_checkpoint(TRUNCATE)")
        if not busy:  # SQLite syncs the first write to an empty log, so that write is made here
            with suppress(sqlite3.OperationalError):
                self._checkpointer.execute(f"PRAGMA user_version = {FORMAT}")
        return not busy

    async def _on_disk(self, work: Callable[..., T], *arguments: Any) -> T:
        try:
            return await asyncio.get_running_loop().run_in_executor(self._disk, work, *arguments)
        except OSError as error:
            raise Unavailable("The embedded store cannot be written.") from error

    async def _write(self, change: Callable[[], bool]) -> bool:
        deadline = time.monotonic() + LOCK_SECONDS
        async with self._queue:  # while another process writes, one waiter polls and the rest keep their order
            while True:
                try:
                    with self._writer:
                        self._writer.execute("BEGIN IMMEDIATE")
                        return change()
                except sqlite3.OperationalError as error:
                    if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                        raise Unavailable("The embedded store cannot be written.") from error
                await asyncio.sleep(0.001)

    def _commit(self, operations: Sequence[Operation]) -> bool:
        if not all(map(self._allows, operations)):
            return False
        for operation in operations:
            self._apply(operation)
        return True

    def _allows(self, operation: Operation) -> bool:
        match operation:
            case Check(key, value):
                return _value(self._writer, key) == value
            case Add(key, amount, _, limit) if limit is not None:
                return int(_value(self._writer, key) or 0) + amount <= limit
        return True

    def _apply(self, operation: Operation) -> None:
        run = self._writer.execute
        match operation:
            case Put(key, value, ttl):
                run("REPLACE INTO entries VALUES (?, ?, ?)", (key, value, _expiry(ttl)))
            case Delete(key):
                run("DELETE FROM entries WHERE key = ?", (key,))
                run("DELETE FROM logs WHERE key = ?", (key,))
            case Add(key, amount, ttl, _):
                self._apply(Put(key, str(int(_value(self._writer, key) or 0) + amount), ttl))
            case Append(key, value, ttl):
                length = int(_value(self._writer, key) or 0)
                run("REPLACE INTO logs VALUES (?, ?, ?)", (key, length, value))
                self._apply(Put(key, str(length + 1), ttl))
            case Index(key, member, ttl):
                run("REPLACE INTO members VALUES (?, ?, ?)", (key, member, _expiry(ttl)))
            case Unindex(key, member):
                run("DELETE FROM members WHERE key = ? AND member = ?", (key, member))
            case Shorten(key, ttl):
                run("UPDATE entries SET expires = MIN(expires, ?) WHERE key = ?", (_expiry(ttl), key))
            case Notify(key, about):
                number = run("INSERT INTO notifications VALUES (NULL, ?, ?)", (key, about)).lastrowid or 0
                if number % SWEEP_ROWS == 0:
                    run("DELETE FROM notifications WHERE number < ?", (number - KEPT_NOTIFICATIONS,))

    def _sweep(self) -> bool:
        """True if there may be more."""
        now = time.time()
        keys = _column(self._writer, "SELECT key FROM entries WHERE expires <= ? LIMIT ?", now, SWEEP_ROWS)
        expired = "SELECT key, member FROM members WHERE expires <= ? LIMIT ?"
        members = self._writer.execute(expired, (now, SWEEP_ROWS)).fetchall()
        self._commit([*map(Delete, keys), *(Unindex(*row) for row in members)])
        return SWEEP_ROWS in (len(keys), len(members))


def _connect(file: Path) -> sqlite3.Connection:
    return sqlite3.connect(file, timeout=LOCK_SECONDS, isolation_level=None, check_same_thread=False)


def _column(connection: sqlite3.Connection, query: str, *values: Any) -> list[str]:
    return [row[0] for row in _rows(connection, query, *values)]


def _rows(connection: sqlite3.Connection, query: str, *values: Any) -> list[Any]:
    try:
        return connection.execute(query, values).fetchall()
    except sqlite3.OperationalError as error:
        raise Unavailable("The embedded store cannot be read.") from error


def _value(connection: sqlite3.Connection, key: str) -> str | None:
    found = _column(connection, "SELECT value FROM entries WHERE key = ? AND expires > ?", key, time.time())
    return found[0] if found else None


def _expiry(ttl: float | None) -> float:
    return math.inf if ttl is None else time.time() + ttl

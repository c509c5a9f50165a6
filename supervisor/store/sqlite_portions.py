"""Copying out of and into the embedded store."""

import math
import sqlite3
import time
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from supervisor.store.portions import Expiry, Portion

MOST_ROWS, MOST_CHARACTERS = 2000, 1_000_000
# A log's length stands in `entries`. Rows past it are left from an earlier log under that key.
VALUES = """SELECT key, value, expires FROM entries NOT INDEXED
WHERE expires > ? AND NOT EXISTS (SELECT 1 FROM logs WHERE logs.key = entries.key)"""
LOGS = """SELECT logs.key, logs.value, expires, position FROM logs CROSS JOIN entries USING (key)
WHERE expires > ? AND position < CAST(entries.value AS INTEGER) ORDER BY logs.key, position"""
MEMBERS = "SELECT key, member, expires FROM members NOT INDEXED WHERE expires > ? ORDER BY key, member"
ROWS = "SELECT (SELECT count(*) FROM entries) + (SELECT count(*) FROM logs) + (SELECT count(*) FROM members)"


def read_portions(connection: sqlite3.Connection) -> Iterator[tuple[Portion, float]]:
    """In one transaction, which sees no later write and holds up none."""
    connection.execute("BEGIN")
    total, done = connection.execute(ROWS).fetchone()[0], 0
    for portion in _portions(connection, time.time()):
        done += len(portion)
        yield portion, done / total


def write_portion(connection: sqlite3.Connection, portion: Portion) -> None:
    run = connection.executemany
    for table in ("entries", "logs", "members"):
        run(f"DELETE FROM {table} WHERE key = ?", [(key,) for key in portion.deleted])
    run("DELETE FROM members WHERE key = ? AND member = ?", portion.unindexed)
    run("REPLACE INTO entries VALUES (?, ?, ?)", [(key, value, end or math.inf) for key, value, end in portion.values])
    run("REPLACE INTO members VALUES (?, ?, ?)", [(key, each, end or math.inf) for key, each, end in portion.members])
    for key, start, entries, end in portion.logs:
        connection.execute("DELETE FROM logs WHERE key = ? AND position >= ?", (key, start))
        run("INSERT INTO logs VALUES (?, ?, ?)", [(key, *entry) for entry in enumerate(entries, start)])
        connection.execute("REPLACE INTO entries VALUES (?, ?, ?)", (key, str(start + len(entries)), end or math.inf))


def _portions(connection: sqlite3.Connection, now: float) -> Iterator[Portion]:
    for rows in _batches(connection.execute(VALUES, [now])):
        yield Portion(values=[(key, value, _expiry(end)) for key, value, end in rows])
    for rows in _batches(connection.execute(LOGS, [now])):
        logs = (list(log) for _, log in groupby(rows, lambda row: row[0]))
        yield Portion(logs=[(log[0][0], log[0][3], [row[1] for row in log], _expiry(log[0][2])) for log in logs])
    for rows in _batches(connection.execute(MEMBERS, [now])):
        yield Portion(members=[(key, member, _expiry(end)) for key, member, end in rows])


def _batches(rows: sqlite3.Cursor) -> Iterator[list[Any]]:
    batch, characters = [], 0
    for row in rows:
        batch.append(row)
        characters += len(row[1])
        if len(batch) == MOST_ROWS or characters > MOST_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _expiry(expires: float) -> Expiry:
    return None if expires == math.inf else round(expires, 3)

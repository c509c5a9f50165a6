"""The ledger: insert-once rows in the tool's own database, which decide what happened to an action.

Step 1 is the first decision: an outcome, or `started` for a call out. Step 2 is the outcome of that call. Where that
is `settling`, step 3 is how it ended. The step after an `unknown` is how staff resolved it. The primary key lets one
writer win each step.
"""

import secrets
from dataclasses import dataclass, replace
from datetime import UTC, datetime

from sqlalchemy import Column, Connection, DateTime, Integer, MetaData, String, Table, exc, false, inspect, select
from sqlalchemy.sql import ColumnElement

from supervisor.actions.record import Action
from supervisor.errors import NewerFormat
from supervisor.store.ids import ID_LENGTH
from supervisor.store.records import now
from supervisor.values import digest

FORMAT = 2
"""Only a `settling` row has it: a release that reads format 1 would take that for an end, and free the resource."""
IDENTITY = "identity"
FIRST, OUTCOME, SETTLEMENT = 1, 2, 3
HOLDING = ("unknown", "settling", "started")
SINCE = 1_577_836_800

TABLES = MetaData()
LEDGER = Table(
    "supervisor_ledger",
    TABLES,
    Column("action_id", String(32), primary_key=True),
    Column("step", Integer, primary_key=True, autoincrement=False),
    Column("format", Integer, nullable=False),
    Column("status", String(32), nullable=False),
    Column("reason", String(32)),
    Column("tool", String(64)),
    Column("user_id", String(255)),
    Column("decided_by", String(255)),
    Column("recorded_at", DateTime(timezone=True), nullable=False),
)
HOLDS = Table(
    "supervisor_holds",
    TABLES,
    Column("resource", String(32), primary_key=True),
    Column("action_id", String(32), nullable=False),
)


@dataclass(frozen=True)
class Entry:
    step: int
    status: str
    decided_by: str | None
    reason: str | None = None
    at: datetime | None = None
    tool: str = ""
    user: str = ""

    @property
    def keeps_hold(self) -> bool:
        """While no one knows whether money moved, nothing else may touch the resource."""
        return self.status in HOLDING


class AlreadyWritten(Exception):
    """Someone else won this step."""


class Held(Exception):
    """Another action has the resource."""


def prepare(connection: Connection) -> str:
    """Makes the tables where they are missing, and returns the ledger's identity."""
    if not all(inspect(connection).has_table(table) for table in TABLES.tables):
        TABLES.create_all(connection)
    if connection.dialect.name != "sqlite":  # a missing grant must show now, not once a payment has gone out
        for table in (LEDGER, HOLDS):
            connection.execute(table.insert().from_select(table.c.keys(), select(table).where(false())))
        release(connection, IDENTITY)
    if found := latest(connection, [IDENTITY]).get(IDENTITY):
        return found.status
    identity = secrets.token_hex(16)
    connection.execute(LEDGER.insert().values(action_id=IDENTITY, step=0, format=1, status=identity, recorded_at=now()))
    return identity


def latest(connection: Connection, action_ids: list[str]) -> dict[str, Entry]:
    return _entries(connection, LEDGER.c.action_id.in_(action_ids))


def first_steps(connection: Connection, action_ids: list[str]) -> dict[str, Entry]:
    return _entries(connection, LEDGER.c.action_id.in_(action_ids) & (LEDGER.c.step == FIRST))


def _entries(connection: Connection, which: ColumnElement[bool]) -> dict[str, Entry]:
    entries = {}
    for row in connection.execute(select(LEDGER).where(which).order_by(LEDGER.c.step)):
        if row.format > FORMAT:
            raise NewerFormat(f"The ledger has format {row.format}, and this release reads up to {FORMAT}. Upgrade it.")
        at = row.recorded_at if row.recorded_at.tzinfo else row.recorded_at.replace(tzinfo=UTC)
        entries[row.action_id] = Entry(row.step, row.status, row.decided_by, row.reason, at, row.tool, row.user_id)
    return entries


def write(connection: Connection, action: Action, entry: Entry) -> None:
    insert(connection, action.id, replace(entry, tool=action.tool, user=action.user))


def insert(connection: Connection, row_id: str, entry: Entry) -> None:
    row = {"action_id": row_id, "tool": entry.tool, "user_id": entry.user, "recorded_at": now()}
    row |= {"format": FORMAT if entry.status == "settling" else 1}
    row |= {"step": entry.step, "status": entry.status, "reason": entry.reason, "decided_by": entry.decided_by}
    try:
        connection.execute(LEDGER.insert(), row)
    except exc.IntegrityError:
        raise AlreadyWritten from None


def note_id(subject: str) -> str:
    """For rows that are about no action, such as a switch's. Their `step` only puts them in order."""
    return f"note:{digest(subject)}"[:ID_LENGTH]


def seconds_as_step() -> int:
    """Since 2020, which fits the column until 2088."""
    return int(now().timestamp()) - SINCE


def hold(connection: Connection, action: Action) -> None:
    """The insert is the lock: a second one waits for this transaction, and fails if the row outlives it.

    One transaction takes all of a list's rows or none, and in sorted order, so two lists never wait for each other.
    """
    taken = connection.execute(select(HOLDS).where(HOLDS.c.resource.in_(action.holds))).all()
    others = sorted({row.action_id for row in taken} - {action.id})
    entries = latest(connection, others) if others else {}
    standing = [entries.get(other, Entry(FIRST, "started", None)) for other in others]
    if statuses := {entry.status for entry in standing if entry.keeps_hold}:
        raise Held(min(statuses, key=HOLDING.index))
    for other in others:
        release(connection, other)  # taken by a paused worker after its action had ended
    try:
        if wanted := sorted(action.holds - {row.resource for row in taken if row.action_id == action.id}):
            connection.execute(HOLDS.insert(), [{"resource": each, "action_id": action.id} for each in wanted])
    except exc.IntegrityError:
        raise Held("started") from None


def release(connection: Connection, action_id: str) -> None:
    connection.execute(HOLDS.delete().where(HOLDS.c.action_id == action_id))


def holders(connection: Connection) -> dict[str, str]:
    """Each action that holds resources, with one of them."""
    return {row.action_id: row.resource for row in connection.execute(select(HOLDS))}

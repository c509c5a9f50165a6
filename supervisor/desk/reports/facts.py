"""The rows that reports are made from. They hold no text and name no user, so an erasure changes no figure.

A row is a member of an index, and is written in the commit that saves its turn, ticket or action.
Saving a record again writes the same row again, so nothing is counted twice, and a crash loses nothing.
"""

import asyncio
import json
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from supervisor.actions.record import Action
from supervisor.conversations.turn import Turn
from supervisor.desk.reports.outcomes import NO_TOOL, Verdict, verdict_of_action, verdicts_of_turn
from supervisor.desk.ticket import Ticket
from supervisor.settings import DAY
from supervisor.store import Index, Operation, Store, Unindex
from supervisor.store.ids import STAMP_LENGTH, seconds_of, stamp
from supervisor.store.records import Change, Records
from supervisor.values import digest

STEPS, HANDOFFS, MONEY, THUMBS = (f"facts:{name}" for name in ("steps", "handoffs", "money", "thumbs"))
RETRAININGS = "facts:retrainings"
KEPT_DAYS = 100
KEPT_SECONDS = (KEPT_DAYS + 1) * DAY
STAGES = {"pending": 0, "running": 1, "settling": 1}
SUBJECT_LENGTH, ROWS_AT_ONCE = 8, 2000


class Fact(NamedTuple):
    at: float
    subject: str
    """The same for all rows about one conversation, handoff, action or turn."""
    values: list[Any]


async def facts_of_changes(_: Records, changes: Sequence[Change]) -> list[Change]:
    return [operation for change in changes for operation in facts_of(change)]


def facts_of(change: Change) -> Iterator[Operation]:
    if isinstance(change, Turn):
        yield from _of_turn(change)
    elif isinstance(change, Ticket):
        yield from _of_ticket(change)
    elif isinstance(change, Action):
        yield from _of_action(change)


def retraining_fact(retraining_id: str) -> Index:
    return _row(RETRAININGS, stamp(time.time()), retraining_id)


async def read_facts(store: Store, index: str, start: float, end: float) -> AsyncIterator[list[Fact]]:
    """In batches, oldest first."""
    above = stamp(start)
    while rows := await store.members(index, limit=ROWS_AT_ONCE, above=above, below=stamp(end), ascending=True):
        cut = STAMP_LENGTH + SUBJECT_LENGTH
        values = json.loads(f"[{','.join(row[cut:] for row in rows)}]")
        yield [Fact(seconds_of(row), row[:cut], each) for row, each in zip(rows, values, strict=True)]
        above = rows[-1]
        await asyncio.sleep(0)  # the embedded store reads on the event loop


def _of_turn(turn: Turn) -> Iterator[Operation]:
    yield _step(turn.conversation_id, turn.created_at, verdicts_of_turn(turn))
    if turn.feedback:
        up, down = (_row(THUMBS, _stamp(turn.created_at), turn.id, thumb) for thumb in ("up", "down"))
        unhelpful = _step(turn.conversation_id, turn.created_at, {NO_TOOL: "thumb_down"})
        given, taken_back = ([up], [down, unhelpful]) if turn.feedback == "up" else ([down, unhelpful], [up])
        yield from given
        yield from (Unindex(row.key, row.member) for row in taken_back)


def _of_ticket(ticket: Ticket) -> Iterator[Operation]:
    handoff = ticket.handoffs[-1]
    opened, answered = handoff.opened_at, handoff.first_answered_at
    yield _step(ticket.id, opened, {NO_TOOL: "handoff"})
    yield _row(HANDOFFS, _stamp(opened), ticket.id, handoff.reason, answered and (answered - opened).total_seconds())


def _of_action(action: Action) -> Iterator[Operation]:
    at = action.decided_at or action.created_at
    # An action's steps must sort as they happened, whatever the clocks of two replicas say.
    soonest = action.created_at + timedelta(milliseconds=STAGES.get(action.status, max(STAGES.values()) + 1))
    stepped = soonest if action.status in STAGES else max(at, soonest)
    yield from (_step(each, stepped, {action.id: verdict_of_action(action)}) for each in action.conversations)
    if action.status == "succeeded" and action.amount is not None:
        yield _row(MONEY, _stamp(at), action.id, action.tool, action.currency.upper(), str(action.amount))


def _step(conversation_id: str, at: datetime, verdicts: dict[str, Verdict]) -> Index:
    """Under the time at which the conversation began. Requests are hashed: a model can ask for a tool of any name."""
    hashed = {tool and digest(tool)[:6]: verdict for tool, verdict in verdicts.items()}
    return _row(STEPS, conversation_id[:STAMP_LENGTH], conversation_id, at.timestamp(), hashed)


def _row(index: str, stamped: str, record_id: str, *values: object) -> Index:
    subject = digest(record_id)[:SUBJECT_LENGTH]
    return Index(index, stamped + subject + json.dumps(values, separators=(",", ":")), KEPT_SECONDS)


def _stamp(at: datetime) -> str:
    return stamp(at.timestamp())

"""Writes the facts of what an earlier release stored, and knows from when on the figures are whole."""

import asyncio
import math
import time
from contextlib import suppress

from supervisor.actions.record import ACTIONS, Action
from supervisor.conversations.turn import TURNS, Turn
from supervisor.desk.reports.facts import facts_of
from supervisor.desk.ticket import TICKETS, Ticket, completed
from supervisor.errors import NewerFormat
from supervisor.settings import DAY
from supervisor.store import Check, Put, Store
from supervisor.store.backfills import BATCH, DONE
from supervisor.store.ids import seconds_of
from supervisor.store.records import Record, Records, Stored
from supervisor.tasks import cancelled

COVERAGE = "facts-coverage"
SOURCES: dict[str, type[Record]] = {TURNS: Turn, TICKETS: Ticket, ACTIONS: Action}
EARLIER_TALLY_SECONDS = 31 * DAY


class Coverage(Stored):
    """As it was found when counting began in this store."""

    first: float
    """When the oldest record was made. Nothing is known of the time before."""
    facts_from: float
    tally_from: float
    """From these times on, nothing had expired."""


async def coverage_of(records: Records) -> Coverage:
    while not (raw := await records.store.get(COVERAGE)):
        now = time.time()
        found = Coverage(
            first=min([now, *await _oldest(records.store)]),
            facts_from=now - max(records.retention, DAY),
            tally_from=now - EARLIER_TALLY_SECONDS,
        )
        await records.store.commit(Check(COVERAGE, None), Put(COVERAGE, found.model_dump_json()), flush=False)
    return Coverage.parse(raw)


async def fill_facts(records: Records, seconds: float = math.inf) -> bool:
    """True once all is read. A batch is one commit with its cursor, so replicas share the work."""
    await coverage_of(records)
    deadline = time.monotonic() + seconds
    for index, kind in SOURCES.items():
        with suppress(NewerFormat):  # the later release sees to it
            while await _fill_batch(records, index, kind):
                if time.monotonic() > deadline or cancelled():
                    return False
                await asyncio.sleep(0.005)  # the embedded store works on the event loop, and has one writer
    return True


async def _fill_batch(records: Records, index: str, kind: type[Record]) -> bool:
    """True if there may be more."""
    store, key = records.store, f"backfill:{kind.kind}:facts"
    if (cursor := await store.get(key)) == DONE:
        return False
    batch, following = await records.page(kind, index, limit=BATCH, cursor=cursor)
    whole = [await completed(store, record) if isinstance(record, Ticket) else record for record in batch]
    written = await store.commit(
        Check(key, cursor),
        *(record.unchanged() for record in batch),
        *(operation for record in whole for operation in facts_of(record)),
        Put(key, following or DONE),
        flush=False,
    )
    return bool(following) or not written


async def _oldest(store: Store) -> list[float]:
    return [seconds_of(member) for index in SOURCES for member in await store.members(index, limit=1, ascending=True)]

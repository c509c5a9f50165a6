"""Puts the records of an earlier release into the listings that their kind has gained since.

A batch is one commit, which also moves the backfill's cursor. So replicas share the work, and a crash loses none.
It checks each record too, so that one which was changed or erased meanwhile is not listed as it was.
"""

import asyncio
import math
import time
from contextlib import suppress

from supervisor.errors import NewerFormat
from supervisor.store.protocol import Check, Put
from supervisor.store.records import Backfill, Record, Records, record_kinds
from supervisor.tasks import cancelled

BATCH = 50
DONE = "done"


async def fill_listings(records: Records, seconds: float = math.inf) -> None:
    """Newest records first, since those are asked for. After `seconds`, it leaves the rest to the next call."""
    deadline = time.monotonic() + seconds
    for kind in record_kinds().values():
        for backfill in kind.backfills:
            with suppress(NewerFormat):  # the later release sees to it
                while await _fill_batch(records, kind, backfill) and time.monotonic() < deadline and not cancelled():
                    await asyncio.sleep(0.005)  # the embedded store works on the event loop, and has one writer


async def is_filled(records: Records, kind: type[Record]) -> bool:
    """Until then, the kind's newer listings lack old records."""
    return all(cursor == DONE for cursor in await records.store.get_many([_key(kind, b) for b in kind.backfills]))


def _key(kind: type[Record], backfill: Backfill) -> str:
    return f"backfill:{kind.kind}:{backfill.name}"


async def _fill_batch(records: Records, kind: type[Record], backfill: Backfill) -> bool:
    """True if there may be more."""
    key = _key(kind, backfill)
    if (cursor := await records.store.get(key)) == DONE:
        return False
    batch, following = await records.page(kind, backfill.among, limit=BATCH, cursor=cursor)
    await records.store.commit(
        Check(key, cursor),
        *(record.unchanged() for record in batch),
        *(records.indexing(record, *listing) for record in batch for listing in backfill.listings(record)),
        Put(key, following or DONE),
        flush=False,  # a batch that is lost takes its cursor with it
    )
    return True

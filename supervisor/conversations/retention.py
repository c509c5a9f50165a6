"""A record expires at the retention that held when it was saved. This applies a shorter one to old records."""

from contextlib import suppress

from supervisor.conversations.erasure import PURGE
from supervisor.conversations.transcript import read_messages, transcript_key
from supervisor.errors import NewerFormat
from supervisor.settings import DAY
from supervisor.store import Check, Delete, Operation, Put, Shorten
from supervisor.store.ids import new_id
from supervisor.store.records import Record, Records, now, record_kinds

APPLIED, PURGED_TODAY = "retention", "purged-today"


async def apply_retention(records: Records) -> None:
    store = records.store
    applied = await store.get(APPLIED)
    if applied is None or records.retention < float(applied):
        for kind in record_kinds().values():
            async for keys in store.keys(f"{kind.kind}:"):
                await store.commit(*await _shortening(records, kind, keys), flush=False)
        async for keys in store.keys(transcript_key("")):
            await store.commit(*await _shortening_transcripts(records, keys), flush=False)
    if applied is None or records.retention != float(applied):
        await store.commit(Put(APPLIED, str(records.retention)), *([Put(PURGE, new_id())] if applied else []))
    # What has expired must leave the store's files, too.
    await store.commit(Check(PURGED_TODAY, None), Put(PURGED_TODAY, "", DAY), Put(PURGE, new_id()), flush=False)


async def _shortening(records: Records, kind: type[Record], keys: list[str]) -> list[Operation]:
    operations: list[Operation] = []
    for key in keys:
        with suppress(NewerFormat):  # the later release sees to it
            record = await records.get(kind, key.partition(":")[2])
            if record and (left := records.seconds_left(record)) is not None:
                operations += [Shorten(key, left)] if left > 0 else records.removing(record)
    return operations


async def _shortening_transcripts(records: Records, keys: list[str]) -> list[Operation]:
    operations: list[Operation] = []
    for key in keys:
        for last in await read_messages(records.store, key.removeprefix(transcript_key("")), -1, 1):
            left = records.retention - (now() - last.at).total_seconds()
            operations.append(Shorten(key, left) if left > 0 else Delete(key))
    return operations

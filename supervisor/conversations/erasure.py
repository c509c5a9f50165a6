"""Erases all that one user wrote."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from supervisor.conversations.conversation import Conversation
from supervisor.conversations.moving import finish_moves
from supervisor.conversations.owned import owned
from supervisor.conversations.transcript import transcript_key
from supervisor.errors import Unavailable
from supervisor.settings import DAY
from supervisor.store import Check, Delete, Put, Store, Unindex
from supervisor.store.ids import ID_LENGTH, new_id
from supervisor.store.records import ERASING, Records, erasure_key, owned_by, record_kinds

PURGE = "purge-due"
LONGEST_ERASURE = 600


@asynccontextmanager
async def erasing(records: Records, user: str) -> AsyncIterator[None]:
    """From here on, the user's running turns can save nothing. Afterwards the store's files are purged."""
    await finish_moves(records)  # or what they wrote as a guest would stay
    await records.save(Put(erasure_key(user), ERASING, LONGEST_ERASURE))
    try:
        yield
    finally:
        await records.save(Put(erasure_key(user), new_id(), DAY), Put(PURGE, new_id()))
    with suppress(Unavailable):
        await purge_if_due(records.store)


async def purge_if_due(store: Store) -> None:
    """The mark stays until a purge has begun after it, through a crash too."""
    if (due := await store.get(PURGE)) and await store.purge():
        await store.commit(Check(PURGE, due), Delete(PURGE), flush=False)


async def remove_all(records: Records, user: str) -> dict[str, int]:
    kinds, erased = record_kinds(), Counter[str]()
    for member, kind, record_id in await owned(records, user):
        record = await records.get(kinds[kind], record_id) if kind in kinds else None
        removal = records.removing(record) if record else [Delete(f"{kind}:{record_id}")]
        attached = record.attached_keys() if record else [transcript_key(record_id)] * (kind == Conversation.kind)
        await records.store.commit(Unindex(owned_by(user), member), *removal, *map(Delete, attached), flush=False)
        erased.update([kind] if record else [])
    for listed, index in [(kind, index) for kind in kinds.values() for index in kind.indexes_of(user)]:
        while members := await records.store.members(index, limit=500):
            # A record that is kept past the retention has left its owner's index.
            left = await records.get_all(listed, [member[-ID_LENGTH:] for member in members])
            for record in (record for record in left if record.user == user):
                await records.store.commit(*records.removing(record), *map(Delete, record.attached_keys()), flush=False)
                erased[record.kind] += 1
            await records.store.commit(*(Unindex(index, member) for member in members), flush=False)
    return dict(erased)

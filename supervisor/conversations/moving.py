"""Gives all that a guest has to the user whom they signed in as. Each kind says how, in its `moved_to`."""

from collections.abc import Iterable
from contextlib import suppress

from supervisor.conversations.owned import owned
from supervisor.errors import Unavailable
from supervisor.settings import DAY
from supervisor.store import Index, Put, Unindex
from supervisor.store.ids import new_id, stamp
from supervisor.store.records import MOVING, Change, Record, Records, erasure_key, owned_by, record_kinds
from supervisor.values import digest

MOVES = "moves"


class Move(Record):
    """Stored first and removed last, so any replica can finish what a crash cut off."""

    kind = "move"
    lasting_indexes = frozenset({MOVES})

    guest: str

    def listings(self) -> Iterable[tuple[str, str]]:
        return [(MOVES, stamp(self.created_at.timestamp()) + self.id)]


async def move(records: Records, guest: str, user: str, *conditions: Change) -> bool:
    """False, with nothing changed, where a condition fails. The guest's running turns can save nothing more."""
    fenced, begun = await records.for_work_of(user), Move(id=digest(guest), user=user, guest=guest)
    if earlier := await records.get(Move, begun.id):
        await _finish(records, earlier)
    if not await fenced.update(begun, *conditions, Put(erasure_key(guest), MOVING, DAY)):
        return False
    with suppress(Unavailable):  # `finish_moves` goes on with it
        await _finish(records, begun)
    return True


async def finish_moves(records: Records) -> None:
    cursor = None
    while True:
        moves, cursor = await records.page(Move, MOVES, limit=100, cursor=cursor)
        for each in moves:
            await _finish(records, each)
        if not cursor:
            return


async def _finish(records: Records, move: Move) -> None:
    """Two may run at once. A record that staff or a worker change meanwhile stays listed, and is tried again."""
    store, going_on = records.store, move.unchanged()
    while (left := await owned(records, move.guest)) and await store.get(move.key) == going_on.value:
        for member, kind, record_id in left:
            changes = await _moving(records, move, member, kind, record_id)
            await records.save(going_on, *changes, Unindex(owned_by(move.guest), member))
    await store.commit(going_on, *records.removing(move), Put(erasure_key(move.guest), f"{MOVING} {new_id()}", DAY))


async def _moving(records: Records, move: Move, member: str, kind: str, record_id: str) -> list[Change]:
    known = record_kinds().get(kind)
    if not known or not (record := await records.get(known, record_id)):
        return [Index(owned_by(move.user), member, records.retention + DAY)]  # for erasure: a transcript can outlive it
    if record.user != move.guest:
        return []
    moved = record.moved_to(move.user)
    return [record.unchanged(), *([moved] if moved else records.removing(record))]

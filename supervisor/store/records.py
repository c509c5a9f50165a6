"""Typed, versioned records on the store, with the indexes that list them."""

import json
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any, ClassVar, NamedTuple, Self, TypeVar

from pydantic import BaseModel, Field, PrivateAttr

from supervisor.errors import Conflict, NewerFormat
from supervisor.settings import DAY
from supervisor.store.ids import ID_LENGTH, new_id, stamp
from supervisor.store.protocol import Check, Delete, Index, Operation, Put, Store, Unindex
from supervisor.values import digest

ERASING, MOVING = "erasing", "moving"
PRETENDED_NOW: ContextVar[datetime | None] = ContextVar("pretended_now", default=None)
"""Set for a replay or a test, which runs at another time."""


def now() -> datetime:
    return PRETENDED_NOW.get() or datetime.now(UTC)


class Stored(BaseModel):
    format: int = 1
    """Each kind counts its own."""

    @classmethod
    def parse(cls, raw: str) -> Self:
        fields = json.loads(raw)
        current = cls.model_fields["format"].default
        if fields["format"] > current:
            raise NewerFormat(
                f"A stored {cls.__name__} has format {fields['format']}, and this release reads up to {current}. "
                "Upgrade this replica."
            )
        while fields["format"] < current:
            fields = cls.upgraded(fields) | {"format": fields["format"] + 1}
        return cls.model_validate(fields)

    @classmethod
    def upgraded(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """From the format that the fields name to the next."""
        return fields


class Backfill(NamedTuple):
    """Listings that the records of an earlier release lack. Saving such a record does not add them."""

    name: str
    """It runs once in a store under this name, so a further listing needs a further backfill."""
    among: str
    """An index that lists the kind's records already."""
    listings: Callable[[Any], Iterable[tuple[str, str]]]


class Record(Stored):
    kind: ClassVar[str]
    lifetime: ClassVar[float | None] = None
    """Seconds, for a kind that is not kept for the configured retention."""
    lasting_indexes: ClassVar[frozenset[str]] = frozenset()
    """Indexes that a record leaves only by changing, never by growing old. `NAME` also stands for each `NAME:...`."""
    backfills: ClassVar[tuple[Backfill, ...]] = ()

    id: str = Field(default_factory=new_id)
    user: str
    created_at: datetime = Field(default_factory=now)
    _stored: tuple[str | None, frozenset[tuple[str, str]]] = PrivateAttr(default_factory=lambda: (None, frozenset()))

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.id}"

    @property
    def kept_from(self) -> datetime | None:
        """When its retention starts to run; None while it must not expire."""
        return self.created_at

    def listings(self) -> Iterable[tuple[str, str]]:
        """(index, member) for each index that lists it. A member starts with a stamp and ends with the id."""
        return ()

    @classmethod
    def indexes_of(cls, user: str) -> Iterable[str]:
        """Those that are named for one user. Erasure empties them, also of records that have expired."""
        return ()

    def attached_keys(self) -> Iterable[str]:
        """What else holds its user's text, and is erased with it."""
        return ()

    def moved_to(self, user: str) -> Self | None:
        """A guest's record, once they have signed in as that user. None where it is dropped."""
        return self.changed(user=user)

    def changed(self, **fields: Any) -> Self:
        return self.model_copy(update=fields)

    def differs_in(self, fields: Iterable[str]) -> bool:
        """From the version that it was read from. A new record differs in all."""
        if self._stored[0] is None:
            return True
        before, after = json.loads(self._stored[0]), self.model_dump(mode="json")
        return any(before.get(name) != after.get(name) for name in fields)

    def unchanged(self) -> Check:
        """Holds while the store has the version that this one was read from."""
        return Check(self.key, self._stored[0])

    def all_listings(self) -> frozenset[tuple[str, str]]:
        # By the day, so that a busy conversation moves in its owner's index once a day, not once a turn.
        day = (self.kept_from or self.created_at).timestamp() // DAY * DAY
        return frozenset({*self.listings(), (owned_by(self.user), stamp(day) + self.key)})


R = TypeVar("R", bound=Record)
Change = Record | Operation
Sequel = Callable[["Records", Sequence[Change]], Awaitable[list[Change]]]
"""Sees the changes of a commit, and gives what must be written with them."""


def record_kinds() -> dict[str, type[Record]]:
    return {kind.kind: kind for kind in Record.__subclasses__()}


def owned_by(user: str) -> str:
    return f"owned:{user}"


def erasure_key(user: str) -> str:
    """Its value changes when an erasure of that user, or a guest's move, begins, and again when it ends."""
    return f"erasure:{digest(user)}"


class Records:
    def __init__(self, store: Store, retention: float, fence: Check | None = None, *, flush: bool = True) -> None:
        self.store, self.retention = store, retention
        self._fence, self._flush = fence, flush
        self.sequels: list[Sequel] = []

    async def for_work_of(self, user: str, *, flush: bool = True) -> "Records":
        """For one turn or call. Once that user is erased, it can save nothing more."""
        fence = Check(key := erasure_key(user), await self.store.get(key))
        if fence.value in (ERASING, MOVING):
            raise _stopped(fence.value)
        fenced = Records(self.store, self.retention, fence, flush=flush)
        fenced.sequels = self.sequels
        return fenced

    def seconds_left(self, record: Record) -> float | None:
        """Of its retention. None while it must not expire."""
        if not record.kept_from:
            return None
        return min(record.lifetime or self.retention, self.retention) - (now() - record.kept_from).total_seconds()

    async def get(self, kind: type[R], record_id: str) -> R | None:
        raw = await self.store.get(f"{kind.kind}:{record_id}")
        return _loaded(kind, raw) if raw else None

    async def get_all(self, kind: type[R], ids: list[str]) -> list[R]:
        """Those that are still kept."""
        return [_loaded(kind, raw) for raw in await self.store.get_many([f"{kind.kind}:{id}" for id in ids]) if raw]

    async def page(
        self,
        kind: type[R],
        index: str,
        *,
        limit: int,
        cursor: str | None = None,
        ascending: bool = False,
        until: str | None = None,
    ) -> tuple[list[R], str | None]:
        """Records from the newest down or the oldest up, stopping short of `until`, and the next page's cursor."""
        above, below = (cursor, until) if ascending else (until, cursor)
        members = await self.store.members(index, limit=limit + 1, above=above, below=below, ascending=ascending)
        found = await self.get_all(kind, [member[-ID_LENGTH:] for member in members[:limit]])
        return found, members[limit - 1] if len(members) > limit else None

    async def save(self, *changes: Record | Operation) -> bool:
        """Writes the records and applies the operations in one commit."""
        operations: list[Operation] = [self._fence] if self._fence else []
        written = []
        for sequel in self.sequels:
            changes += tuple(await sequel(self, changes))
        for change in changes:
            if isinstance(change, Record):
                raw, listings = change.model_dump_json(), change.all_listings()
                operations += self._writing(change, raw, listings)
                written.append((change, (raw, listings)))
            else:
                operations.append(change)
        if not await self.store.commit(*operations, flush=self._flush):
            if self._fence and (value := await self.store.get(self._fence.key)) != self._fence.value:
                raise _stopped(value)
            return False
        for record, stored in written:
            record._stored = stored
        return True

    async def update(self, record: Record, *also: Record | Operation) -> bool:
        """`save`, unless someone else has changed the record since it was read."""
        return await self.save(record.unchanged(), record, *also)

    def removing(self, record: Record) -> list[Operation]:
        return [Delete(record.key), *(Unindex(*listing) for listing in record._stored[1])]

    def indexing(self, record: Record, index: str, member: str) -> Index:
        lasts = not record.lasting_indexes.isdisjoint((index, index.partition(":")[0]))
        return Index(index, member, None if lasts else self.retention + DAY)

    def _writing(self, record: Record, raw: str, listings: frozenset[tuple[str, str]]) -> list[Operation]:
        before, left = record._stored[1], self.seconds_left(record)
        return [
            Put(record.key, raw, None if left is None else max(left, 0.001)),
            *(Unindex(*listing) for listing in before - listings),
            *(self.indexing(record, *listing) for listing in listings - before),
        ]


def _stopped(fence: str | None) -> Conflict:
    if fence and fence.startswith(MOVING):
        return Conflict("This guest has just signed in. Send it again with the new token.", code="signed_in")
    return Conflict("This user's data was being erased, so nothing was saved. Send it again.", code="erased")


def _loaded(kind: type[R], raw: str) -> R:
    record = kind.parse(raw)
    record._stored = raw, record.all_listings()
    return record

"""Values, counters, logs and ordered indexes, changed only through one atomic `commit`. Times to live are seconds."""

from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import AbstractContextManager
from typing import NamedTuple, Protocol

from supervisor.store.listeners import Listener
from supervisor.store.portions import Portion


class Check(NamedTuple):
    """The commit happens only if the key holds this value, or is absent for None."""

    key: str
    value: str | None


class Put(NamedTuple):
    key: str
    value: str
    ttl: float | None = None


class Delete(NamedTuple):
    """Removes a value, a counter or a log."""

    key: str


class Add(NamedTuple):
    """Adds to a counter. The commit does not happen if that would pass `limit`."""

    key: str
    amount: int
    ttl: float
    limit: int | None = None


class Append(NamedTuple):
    """Adds to a log. The whole log lives for `ttl` from now."""

    key: str
    value: str
    ttl: float


class Index(NamedTuple):
    """Adds to a sorted set. A member starts with a `stamp`, and is dropped some time after that is `ttl` old."""

    key: str
    member: str
    ttl: float | None = None


class Unindex(NamedTuple):
    key: str
    member: str


class Shorten(NamedTuple):
    """A value or a log lives for at most `ttl` from now."""

    key: str
    ttl: float


class Notify(NamedTuple):
    """Wakes whoever is `listening` to the key, in any process. Erasure does not know of it, so it names no user."""

    key: str
    about: str = ""


Operation = Check | Put | Delete | Add | Append | Index | Unindex | Shorten | Notify


class Store(Protocol):
    """Every method raises `Unavailable` when the store cannot be reached."""

    async def get(self, key: str) -> str | None: ...

    async def get_many(self, keys: list[str]) -> list[str | None]: ...

    async def commit(self, *operations: Operation, flush: bool = True) -> bool:
        """Applies all the operations, or none if a `Check` or a limit says no.

        Without `flush` they need not be on disk yet: that is for counters and leases, and where `flush()` follows.
        """

    async def flush(self) -> None:
        """Returns once all that was committed is on disk."""

    def keys(self, prefix: str) -> AsyncIterator[list[str]]:
        """Those of values, logs and indexes, in batches and in no order. One can come twice."""

    async def members(
        self, key: str, *, limit: int, above: str | None = None, below: str | None = None, ascending: bool = False
    ) -> list[str]:
        """Those strictly between the bounds: from the highest down, or from the lowest up."""

    async def log(self, key: str, start: int, count: int) -> list[str]:
        """Entries from position `start`. A negative one counts from the end."""

    async def log_texts(self, keys: list[str], field: str) -> list[str]:
        """For each log of JSON objects, that field of all its entries, joined by line breaks."""

    async def length(self, key: str) -> int:
        """Of a log."""

    def listening(self, *keys: str) -> AbstractContextManager[Listener]:
        """An event that a `Notify` sets. It can be set for nothing, and an outage can lose one.

        So clear it, read what you wait for, and only then wait, with a timeout.
        """

    def portions(self) -> AsyncGenerator[tuple[Portion, float], None]:
        """All that it holds, while others go on writing, each with the share that has been read so far."""

    async def load(self, portion: Portion, fence: Check) -> bool:
        """Writes it, unless the check says no."""

    async def sweep(self) -> None:
        """Frees the space of what has expired."""

    async def purge(self) -> bool:
        """Rids the store's files of what has been deleted. False where that cannot be begun just now."""

    async def check(self) -> None:
        """Raises `SetupError` where the store is set up to forget, or holds half of a restore."""

    async def close(self) -> None: ...

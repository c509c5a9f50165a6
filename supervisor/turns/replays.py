"""Idempotency-Key: a repeat of a request gets the first reply, and does nothing."""

from contextlib import suppress

from supervisor.errors import Conflict, Invalid, Unavailable
from supervisor.settings import DAY
from supervisor.store import Operation
from supervisor.store.lease import Lease
from supervisor.store.records import Record, Records
from supervisor.turns.record import TurnView
from supervisor.values import digest


class Replay(Record):
    kind = "replay"
    lifetime = DAY

    request: str
    """A hash of the body."""
    reply: TurnView | None = None


class KeyClaim:
    def __init__(self, records: Records, user: str, key: str, request: str, lease_seconds: float) -> None:
        self._records, self._replay = records, Replay(id=digest(user, key), user=user, request=request)
        self.lease = Lease(records.store, self._replay.key, lease_seconds)

    async def take(self) -> TurnView | None:
        """The first reply if there is one. Otherwise the key is now this request's."""
        for _ in range(2):
            earlier = await self._records.get(Replay, self._replay.id)
            if earlier and earlier.request != self._replay.request:
                raise Invalid("This Idempotency-Key was used with another body.", code="idempotency_key_reused")
            if earlier and earlier.reply:
                return earlier.reply
            self._replay = earlier or self._replay
            if await self._records.update(self._replay, *self.lease.taking()):
                return None
        raise Conflict("A request with this Idempotency-Key is still running.", code="in_progress")

    def finishing(self, reply: TurnView) -> list[Record | Operation]:
        """For the commit that saves the turn, so that no turn is saved without its replay."""
        return [self._replay.changed(reply=reply), *self.lease.releasing()]

    async def give_up(self) -> None:
        with suppress(Unavailable):
            await self._records.save(*self.lease.releasing(), *self._records.removing(self._replay))

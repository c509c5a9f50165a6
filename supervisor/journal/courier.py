"""Takes what is due to one destination: at least once, in order within a line, from any number of replicas.

Moving a delivery's `due` on is the claim. One replica wins it and renews it, and if that one dies it comes due again.
"""

import asyncio
import logging
import time
from contextlib import suppress

from supervisor.errors import NewerFormat, NotReached, ToolFailed, Unavailable
from supervisor.journal.delivery import Delivery, due_for, given_up
from supervisor.journal.destination import Destination
from supervisor.store import Notify, Unindex
from supervisor.store.ids import ID_LENGTH, seconds_of, stamp
from supervisor.store.records import Change, Records
from supervisor.tasks import Tasks, cancelled

CLAIM_SECONDS = 12.0
LONGEST_WAIT_SECONDS = 3600
LOOK_AGAIN_SECONDS = 2
"""A notification can be lost, and none tells that another replica has died."""
log = logging.getLogger(__name__)


class Courier:
    def __init__(self, records: Records, destination: Destination) -> None:
        self._records, self._store, self._destination = records, records.store, destination
        self._index, self._room = due_for(destination.name), asyncio.Semaphore(destination.at_once)
        self.tasks = Tasks()
        self.goes_on = True
        """False once another has taken its place, which is to have the rest of each line."""

    async def keep_sending(self) -> None:
        with self._store.listening(self._index) as notified:
            while not cancelled():
                notified.clear()
                await self._start_due(began := time.time())
                coming = await self._store.members(self._index, limit=1, above=stamp(began), ascending=True)
                with suppress(TimeoutError):
                    async with asyncio.timeout(min([LOOK_AGAIN_SECONDS, *(seconds_of(m) - began for m in coming)])):
                        await notified.wait()

    async def send_due(self) -> None:
        await self._start_due(time.time())
        while self.tasks:
            await asyncio.sleep(0.01)

    async def _start_due(self, by: float) -> None:
        """What has been due longest goes first, so that fresh news cannot starve a backlog."""
        above = None
        while members := await self._store.members(self._index, limit=50, above=above, below=stamp(by), ascending=True):
            for above in members:
                await self._room.acquire()
                self.tasks.start(self._serve(above)).add_done_callback(lambda _: self._room.release())

    async def _serve(self, member: str) -> None:
        """Goes on down the line, for as long as those in it were waiting only for the one before."""
        with suppress(NewerFormat):  # the later release sees to it
            delivery = await self._listed(self._index, member)
            if not delivery or delivery.failed_at or delivery.due > time.time():
                return
            if (first := await self._first_beside(delivery)) and first.id != delivery.id:
                held = delivery.changed(is_held=True, due=max(first.due, time.time()) + LOOK_AGAIN_SECONDS)
                await self._records.update(held, first.unchanged())
                return
            while delivery and await self._attempt(delivery) and self.goes_on and not cancelled():
                first = await self._first_beside(delivery)
                delivery = first if first and (first.is_held or first.due <= time.time()) else None

    async def _listed(self, index: str, member: str) -> Delivery | None:
        if not (delivery := await self._records.get(Delivery, member[-ID_LENGTH:])):  # it has expired
            await self._store.commit(Unindex(index, member), flush=False)
        return delivery

    async def _first_beside(self, delivery: Delivery) -> Delivery | None:
        while delivery.line and (members := await self._store.members(delivery.line, limit=1, ascending=True)):
            if first := await self._listed(delivery.line, members[0]):
                return None if first.failed_at else first
        return None

    async def _attempt(self, delivery: Delivery) -> bool:
        """True where it has left its line."""
        claimed = delivery.changed(due=time.time() + CLAIM_SECONDS, attempts=delivery.attempts + 1, is_held=False)
        if not await self._records.update(claimed):
            return False
        sending = asyncio.create_task(self._send(claimed))
        try:
            while not (await asyncio.wait([sending], timeout=CLAIM_SECONDS / 3))[0]:
                with suppress(Unavailable):
                    if ours := await self._still_ours(claimed):
                        await self._records.update(ours.changed(due=time.time() + CLAIM_SECONDS))
        finally:
            sending.cancel()
        while ours := await self._still_ours(claimed):
            if isinstance(result := sending.result(), ToolFailed):
                later, *also = _after_failure(ours, result)
                if await self._records.update(later, *also):
                    _log_failure(later)
                    return bool(later.failed_at)
            elif await self._records.save(ours.unchanged(), *self._records.removing(ours), *result):
                return True
            else:
                await asyncio.sleep(0.01)
        return False

    async def _still_ours(self, claimed: Delivery) -> Delivery | None:
        """It may have been erased or taken over, or have moved to another user."""
        stored = await self._records.get(Delivery, claimed.id)
        return stored if stored and (stored.attempts, stored.place) == (claimed.attempts, claimed.place) else None

    async def _send(self, delivery: Delivery) -> list[Change] | ToolFailed:
        try:
            return await self._destination.send(delivery)
        except ToolFailed as error:
            return error
        except Exception as error:
            if not isinstance(error, Unavailable):
                log.exception("Sending %s %s failed.", delivery.type, delivery.id)
            return NotReached(f"sending it failed: {type(error).__name__}")


def _after_failure(delivery: Delivery, error: ToolFailed) -> tuple[Delivery] | tuple[Delivery, Notify]:
    if isinstance(error, NotReached) and time.time() < delivery.give_up_at:
        wait = min(max(2 ** min(delivery.attempts - 1, 20), error.retry_after or 0), LONGEST_WAIT_SECONDS)
        return (delivery.changed(due=min(time.time() + wait, delivery.give_up_at), cause=str(error)),)
    return given_up(delivery, str(error))


def _log_failure(delivery: Delivery) -> None:
    level, fate = (logging.ERROR, "is given up") if delivery.failed_at else (logging.WARNING, "will be tried again")
    log.log(level, "%s %s %s: %s", delivery.type, delivery.id, fate, delivery.cause)

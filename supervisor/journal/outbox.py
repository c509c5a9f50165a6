"""The one way out, for the webhook, mail and any channel. Each destination has a courier of its own."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterable, Sequence
from contextlib import asynccontextmanager

from supervisor.conversations.conversation import conversation_told
from supervisor.conversations.transcript import Told
from supervisor.errors import Conflict, NotFound
from supervisor.journal.courier import Courier
from supervisor.journal.delivery import PATIENCE_SECONDS, Delivery, due_for
from supervisor.journal.destination import Destination
from supervisor.store import Notify
from supervisor.store.ids import STAMP_LENGTH, next_stamp
from supervisor.store.records import Change, Records
from supervisor.tasks import Finish, Tasks, every

DRAIN_SECONDS = 5


class Outbox:
    def __init__(self, records: Records, destinations: Iterable[Destination]) -> None:
        self._records = records
        self._destinations = [destination for destination in destinations if not destination.is_off]
        self._couriers = [Courier(records, destination) for destination in self._destinations]

    async def sequel(self, records: Records, changes: Sequence[Change]) -> list[Change]:
        """Adds what the destinations want of a commit's messages, and puts each new delivery last in its line."""
        told = [
            (conversation, change.message)
            for change in changes
            if isinstance(change, Told)
            and self._destinations
            and (conversation := await conversation_told(records, change, changes))
        ]
        added = [each for destination in self._destinations for each in await destination.following(told, changes)]
        ordered = [*added, *changes]  # a commit's messages come before what else it tells, such as a handover
        new = [each for each in ordered if isinstance(each, Delivery) and not (each.place or each.failed_at)]
        last: dict[str | None, str] = {}
        for delivery in new:
            if (line := delivery.line) and line not in last:  # the clock of the replica before may be ahead
                last[line] = "".join(await records.store.members(line, limit=1))[:STAMP_LENGTH]
            delivery.place = last[line] = next_stamp(last.get(line, ""))
        return [*added, *{Notify(due_for(delivery.destination)) for delivery in new}]

    @asynccontextmanager
    async def started(self, drain_seconds: float = DRAIN_SECONDS) -> AsyncIterator[Finish]:
        rounds = Tasks()
        for courier in self._couriers:
            rounds.start(every(1, courier.keep_sending))

        async def finish() -> None:
            for courier in self._couriers:
                courier.goes_on = False
            await rounds.drain(0)
            await asyncio.gather(*(courier.tasks.finished() for courier in self._couriers))

        try:
            yield finish
        finally:  # what is cut off may have arrived, and would be sent again
            await rounds.drain(0)
            await asyncio.gather(*(courier.tasks.drain(drain_seconds) for courier in self._couriers))

    async def send_due(self) -> None:
        """Once, and to the end: for a process that does not stay."""
        await asyncio.gather(*(courier.send_due() for courier in self._couriers))

    async def send_again(self, delivery_id: str) -> None:
        while True:
            failed = await self._undelivered(delivery_id)
            if not failed.data:
                raise Conflict("What this held was not kept, so it cannot be sent again.", code="not_kept")
            anew = {"due": time.time(), "give_up_at": time.time() + PATIENCE_SECONDS, "attempts": 0, "place": ""}
            if await self._records.update(failed.changed(**anew, failed_at=None)):
                return

    async def dismiss(self, delivery_id: str) -> None:
        while True:
            failed = await self._undelivered(delivery_id)
            if await self._records.save(failed.unchanged(), *self._records.removing(failed)):
                return

    async def _undelivered(self, delivery_id: str) -> Delivery:
        if (delivery := await self._records.get(Delivery, delivery_id)) and delivery.failed_at:
            return delivery
        raise NotFound("There is no such undelivered item.")

"""What comes in: stored before it is acknowledged, and served once and in order.

It waits in a line of its own kind, which a courier works off as it does the outbox. So any replica serves it, and
one that dies is taken over from.
"""

import asyncio
import logging
import math
import time
from dataclasses import dataclass

from pydantic import BaseModel

from supervisor.channels.channel import Arrival, Bounce, Event, Interjection, Place, Sender
from supervisor.channels.floor import note_holder
from supervisor.channels.parcels import Addressee
from supervisor.channels.reception import Reception
from supervisor.channels.thread import Thread, said_key
from supervisor.conversations.cards import mask_cards
from supervisor.errors import Conflict, NewerFormat, NotReached, RateLimited, SupervisorError, ToolFailed, Unavailable
from supervisor.journal.delivery import Delivery, due_for, given_up
from supervisor.journal.destination import Destination
from supervisor.sealing import Sealer
from supervisor.settings import DAY, Settings
from supervisor.store import Add, Check, Delete, Notify, Put
from supervisor.store.ids import stamp
from supervisor.store.lease import Lease
from supervisor.store.records import Change, Records
from supervisor.turns.service import MAX_MESSAGE_CHARACTERS
from supervisor.values import digest

SETTLING_SECONDS = 0.5
"""A helpdesk's workers send side by side. This is how long a message waits for one that was written before it."""
REMEMBERED_SECONDS = 30 * DAY
MOST_TRIES = 7
"""About a minute of them. Then a person gets the conversation."""
SERVED = "served"
log = logging.getLogger(__name__)


class Waiting(BaseModel):
    place: Place
    sender: Sender
    arrival: Arrival


@dataclass
class Arrivals(Destination):
    settings: Settings
    records: Records
    sealer: Sealer
    reception: Reception

    at_once = 32

    def __post_init__(self) -> None:
        self.name = f"{self.reception.channel.name}-in"

    async def take(self, event: Event) -> None:
        """Once this returns, the event is on disk, or needs nothing done."""
        await note_holder(self.records, event)
        if not (news := event.news):
            return
        mark, place = _mark(event.place, news.id), event.place
        if await self.records.store.get(mark):
            return
        known = await self.records.get(Thread, place.thread_id)
        thread = known.written_by(event.sender) if known else Thread.first(place, event.sender)
        to = Addressee(place, (known or thread).user, thread.conversation_id or None)
        changes: list[Change] = []
        if isinstance(news, Bounce):
            changes = self._bounced(to, news) if known else []  # its user has been erased
        elif isinstance(news, Interjection):
            changes = to.handover(at_once=True) if event.holder == "bot" else []
        elif event.holder == "bot" or (event.holder == "person" and self.reception.channel.is_draft):
            changes = [*await self._queueing(thread, event.sender, news), *self._counting(thread)]
        elif news.kind != "press":  # that one comes again with each change to its message, whoever has it by then
            return
        seen: list[Change] = [Check(mark, None), self._marking(mark, "taken")]
        if not await self.records.save(*seen, *changes) and not await self.records.store.get(mark):
            wait = math.ceil(60 - time.time() % 60)
            raise RateLimited(f"Over {self.settings.rate_limit} messages a minute from one sender.", retry_after=wait)

    async def _queueing(self, thread: Thread, sender: Sender, arrival: Arrival) -> list[Change]:
        if len(arrival.text) > MAX_MESSAGE_CHARACTERS:
            arrival = arrival.model_copy(update={"kind": "unreadable", "text": ""})
        if arrival.kind == "text":
            text, proof = await self.reception.doorway.without_code(
                thread, mask_cards(arrival.text, self.reception.words)
            )
            arrival = arrival.model_copy(update={"text": text, "code_proof": proof})
        return self._in_line(thread, Waiting(place=thread.place, sender=sender, arrival=arrival), SETTLING_SECONDS)

    def _in_line(self, thread: Thread, waiting: Waiting, after: float) -> list[Change]:
        """Sealed, since which of its words are sensitive is known only once it has been read."""
        received = waiting.arrival.received
        delivery = Delivery(
            destination=self.name,
            type="message",
            user=thread.caller().id,
            thread_id=thread.id,
            sealed=self.sealer.seal(waiting.model_dump_json()),
            place=f"{stamp(max(received.at, time.time() - DAY))}{received.number:016x}",
            due=time.time() + after,
        )
        return [delivery, Notify(due_for(self.name))]

    def _counting(self, thread: Thread) -> list[Change]:
        limit, minute = self.settings.rate_limit, time.time() // 60
        return [Add(f"rate:{minute:.0f}:{thread.caller().account}", 1, 120, limit)] if limit else []

    def _bounced(self, to: Addressee, bounce: Bounce) -> list[Change]:
        note = self.reception.notes.about("note_undelivered", bounce.text, cause=bounce.cause)
        lost = given_up(to.delivery("outcome", text=bounce.text), bounce.cause)
        return [Delete(said_key(to.place.thread_id)), *lost, *to.handover(note, at_once=True, reopens=True)]

    def _marking(self, mark: str, value: str) -> Put:
        return Put(mark, value, min(REMEMBERED_SECONDS, self.records.retention))

    async def send(self, delivery: Delivery) -> list[Change]:
        if not (opened := self.sealer.open(delivery.sealed)):
            raise ToolFailed("it was encrypted under another JWT secret")
        waiting = Waiting.model_validate_json(opened)
        # One that came late takes its place at the head of the line, perhaps while another is being served.
        lease = Lease(self.records.store, f"thread:{delivery.thread_id}", self.settings.lease_seconds)
        pause = 0.01
        while not await self.records.store.commit(*lease.taking(), flush=False):
            await asyncio.sleep(pause := min(2 * pause, 0.5))
        try:
            with lease.renewed():
                await self._serve(delivery, waiting)
        finally:
            await lease.release()
        return []

    async def _serve(self, delivery: Delivery, waiting: Waiting) -> None:
        """Whatever answers it marks it as served in the same commit."""
        mark = _mark(waiting.place, waiting.arrival.id)
        if await self.records.store.get(mark) == SERVED:
            return None
        served = self._marking(mark, SERVED)

        def again(thread: Thread, text: str) -> list[Change]:
            # It keeps the place of the message that it follows, and was written before any reply.
            repeated = waiting.arrival.model_copy(
                update={"id": f"{waiting.arrival.id} {digest(text)}", "text": text, "code_proof": "", "written_at": 0}
            )
            return self._in_line(thread, waiting.model_copy(update={"arrival": repeated}), 0)

        cause = delivery.cause or "the server stopped each time that it tried"
        if delivery.attempts <= MOST_TRIES:
            try:
                return await self.reception.serve(waiting.place, waiting.sender, waiting.arrival, served, again)
            except (Conflict, Unavailable, NewerFormat) as error:
                raise NotReached(str(error)) from None
            except Exception as error:
                if not isinstance(error, SupervisorError):
                    log.exception("Serving the message %s failed.", delivery.id)
                cause = str(error) if isinstance(error, SupervisorError) else type(error).__name__
        log.error("The message %s could not be served, and goes to a person: %s", delivery.id, cause)
        return await self.reception.give_up(waiting.place, waiting.sender, served)


def _mark(place: Place, news_id: str) -> str:
    return f"arrived:{digest(place.thread_id, news_id)}"

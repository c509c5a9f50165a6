"""Handoff. A conversation has one ticket, which has the conversation's id."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, tzinfo
from typing import Literal

from pydantic import Field

from supervisor.caller import Caller
from supervisor.conversations.conversation import Conversation
from supervisor.conversations.privacy import Privacy
from supervisor.conversations.transcript import Message, telling, transcript_key
from supervisor.errors import Conflict, NotFound, RateLimited
from supervisor.journal.webhook import Webhook
from supervisor.languages import Phrases
from supervisor.store import Operation
from supervisor.store.allowance import one_more
from supervisor.store.ids import stamp
from supervisor.store.records import Record, Records, now

TICKETS = "tickets"


class Ticket(Record):
    kind = "ticket"

    status: Literal["open", "joined", "closed"] = "open"
    subject: str
    language: str
    opened_at: datetime = Field(default_factory=now)
    updated_at: datetime = Field(default_factory=now)
    staff: str | None = None

    @property
    def kept_from(self) -> datetime:
        return self.updated_at

    def attached_keys(self) -> Iterable[str]:
        """A late message from staff lets a transcript outlive its conversation."""
        return [transcript_key(self.id)]

    def listings(self) -> Iterable[tuple[str, str]]:
        member = stamp(self.opened_at.timestamp()) + self.id
        return [(TICKETS, member), (f"{TICKETS}:{self.status}", member)]


@dataclass
class Tickets:
    records: Records
    webhook: Webhook
    phrases: Phrases
    privacy: Privacy
    timeout_seconds: float
    daily_limit: int
    zone: tzinfo

    async def get(self, ticket_id: str) -> Ticket:
        if ticket := await self.records.get(Ticket, ticket_id):
            return ticket
        raise NotFound("There is no such ticket.")

    async def opening(
        self, conversation_id: str, caller: Caller, subject: str, language: str
    ) -> list[Record | Operation]:
        """To be saved with the turn. Empty where the conversation's ticket is open already."""
        earlier = await self.records.get(Ticket, conversation_id)
        if earlier and earlier.status != "closed":
            return []
        counted = await one_more(self.records.store, self.zone, "tickets", caller.limits(self.daily_limit))
        if counted is None:
            raise RateLimited("The caller has opened as many tickets as one day allows.")
        fresh = Ticket(id=conversation_id, user=caller.id, subject=subject[:300], language=language)
        ticket = earlier.changed(**dict(fresh)) if earlier else fresh
        data = {"id": ticket.id, "conversation_id": conversation_id, "user": caller.id}
        return [ticket.unchanged(), ticket, *counted, *self.webhook.news("ticket.opened", caller.id, data)]

    async def person_has_it(self, conversation_id: str) -> bool:
        """Once the person has been silent past the timeout, the ticket goes back in the queue."""
        while (ticket := await self.records.get(Ticket, conversation_id)) and ticket.status == "joined":
            if (now() - ticket.updated_at).total_seconds() < self.timeout_seconds:
                return True
            await self.records.update(ticket.changed(status="open", staff=None, updated_at=now()))
        return False

    async def write(self, ticket_id: str, staff: Caller, text: str) -> Message:
        conversation = await self.records.get(Conversation, ticket_id)
        message = Message(role="staff", text=self.privacy.from_staff(conversation, text))
        while (ticket := await self.get(ticket_id)).status != "closed":
            joined = ticket.changed(status="joined", staff=staff.name, updated_at=now())
            if await self.records.update(joined, telling(self.records, ticket.id, message)):
                return message
        raise Conflict("The ticket is closed.", code="closed")

    async def close(self, ticket_id: str, staff: Caller) -> Ticket:
        while (ticket := await self.get(ticket_id)).status != "closed":
            message = Message(role="assistant", text=self.phrases.say(ticket.language, "ticket_closed"))
            closed = ticket.changed(status="closed", staff=staff.name, updated_at=now())
            await self.records.update(closed, telling(self.records, ticket.id, message))
        return ticket

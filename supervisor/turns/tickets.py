"""Handoff. A conversation has one ticket, which has the conversation's id."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from pydantic import Field

from supervisor.caller import Caller
from supervisor.errors import Conflict, NotFound
from supervisor.journal.masking import mask_cards
from supervisor.journal.transcript import Message, telling
from supervisor.journal.webhook import Webhook
from supervisor.languages import Phrases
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

    def listings(self) -> Iterable[tuple[str, str]]:
        member = stamp(self.opened_at.timestamp()) + self.id
        return [(TICKETS, member), (f"{TICKETS}:{self.status}", member)]


@dataclass
class Tickets:
    records: Records
    webhook: Webhook
    phrases: Phrases
    timeout_seconds: float

    async def get(self, ticket_id: str) -> Ticket:
        if ticket := await self.records.get(Ticket, ticket_id):
            return ticket
        raise NotFound("There is no such ticket.")

    async def open(self, conversation_id: str, user: str, subject: str, language: str) -> bool:
        """False where the conversation's ticket is open already."""
        while True:
            earlier = await self.records.get(Ticket, conversation_id)
            if earlier and earlier.status != "closed":
                return False
            fresh = Ticket(id=conversation_id, user=user, subject=subject[:300], language=language)
            ticket = earlier.changed(**dict(fresh)) if earlier else fresh
            data = {"id": ticket.id, "conversation_id": conversation_id, "user": user}
            if await self.records.update(ticket, *self.webhook.news("ticket.opened", user, data)):
                return True

    async def person_has_it(self, conversation_id: str) -> bool:
        """Once the person has been silent past the timeout, the ticket goes back in the queue."""
        while (ticket := await self.records.get(Ticket, conversation_id)) and ticket.status == "joined":
            if (now() - ticket.updated_at).total_seconds() < self.timeout_seconds:
                return True
            await self.records.update(ticket.changed(status="open", staff=None, updated_at=now()))
        return False

    async def write(self, ticket_id: str, staff: Caller, text: str) -> Message:
        message = Message(role="staff", text=mask_cards(text))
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

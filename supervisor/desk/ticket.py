"""A ticket as it is stored. A conversation has one, which has the conversation's id."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any, Literal, Self

from pydantic import BaseModel, Field

from supervisor.conversations.transcript import Message, read_messages, transcript_key
from supervisor.store import Store
from supervisor.store.ids import stamp
from supervisor.store.records import Backfill, Record, now
from supervisor.values import digest

TICKETS = "tickets"
ACTIVE, UNASSIGNED, WAITING, HELD = (f"{TICKETS}:{name}" for name in ("active", "unassigned", "waiting", "held"))
KEPT_HANDOFFS = 50
MESSAGES_AT_ONCE = 100

Status = Literal["open", "joined", "closed"]
Reason = Literal["asked", "not_understood", "no_answer", "refused", "failed", "sign_in", "agent"]


def tickets_of(assignee: str) -> str:
    return f"{TICKETS}:of:{digest(assignee)}"


class Handoff(BaseModel):
    """One time that a conversation went to staff."""

    opened_at: datetime
    reason: Reason | None
    first_answered_at: datetime | None
    closed_at: datetime | None


class Ticket(Record):
    kind = "ticket"
    backfills = (Backfill("queues", TICKETS, lambda ticket: ticket.queue_listings()),)

    format: int = 2
    status: Status = "open"
    """The bot keeps quiet while it is `joined`, which it is from the first answer by staff."""
    subject: str
    subject_is_bare: bool = False
    """It only asks for a person, and gives way to the customer's next request."""
    language: str
    updated_at: datetime = Field(default_factory=now)
    staff: str | None = None
    """Who last answered or closed it."""

    opened_at: datetime = Field(default_factory=now)
    reason: Reason | None = None
    first_answered_at: datetime | None = None
    closed_at: datetime | None = None
    earlier: list[Handoff] = Field(default_factory=list)

    assignee: str | None = None
    assignee_name: str | None = None
    claimed: bool = False
    """It was claimed or assigned, and not only answered."""
    held_since: datetime | None = None
    """When the assignee last took or answered it. The timeout runs from here."""
    left_by: str | None = None
    """The name of whoever had it before it went back to the queue."""

    waiting_since: datetime | None = None
    """Set while the next step is the staff's."""
    unread: int = 0
    note_count: int = 0
    is_complete: bool = True
    """Format 1 lacks what `completed` reads from the transcript."""

    @classmethod
    def upgraded(cls, fields: dict[str, Any]) -> dict[str, Any]:
        """Format 1 does not say who wrote last, so every active ticket counts as waiting."""
        status, staff, updated_at = fields["status"], fields["staff"], fields["updated_at"]
        by_status = {
            "open": {"waiting_since": fields["opened_at"]},
            "joined": {"waiting_since": updated_at, "held_since": updated_at},
            "closed": {"closed_at": updated_at},
        }
        return fields | by_status[status] | {"assignee": staff, "assignee_name": staff, "is_complete": False}

    @property
    def handoffs(self) -> list[Handoff]:
        return [*self.earlier, Handoff.model_validate(self, from_attributes=True)]

    @property
    def kept_from(self) -> datetime:
        return self.updated_at

    def attached_keys(self) -> Iterable[str]:
        """A late message from staff lets a transcript outlive its conversation."""
        return [transcript_key(self.id)]

    def listings(self) -> Iterable[tuple[str, str]]:
        member = self._member(self.opened_at)
        return [(TICKETS, member), (f"{TICKETS}:{self.status}", member), *self.queue_listings()]

    def queue_listings(self) -> Iterable[tuple[str, str]]:
        if self.status == "closed":
            return
        yield ACTIVE, self._member(self.opened_at)
        yield tickets_of(self.assignee) if self.assignee else UNASSIGNED, self._member(self.opened_at)
        if self.waiting_since:
            yield WAITING, self._member(self.waiting_since)
        if self.held_since:
            yield HELD, self._member(self.held_since)

    def _member(self, at: datetime) -> str:
        return stamp(at.timestamp()) + self.id

    def held_by(self, assignee: str, name: str, *, claimed: bool) -> Self:
        holder = {"assignee": assignee, "assignee_name": name, "claimed": claimed, "left_by": None}
        return self.changed(**holder, held_since=now(), updated_at=now())

    def back_in_the_queue(self) -> Self:
        """Someone must answer or close it, so it waits even where staff had the last word."""
        no_holder = {"assignee": None, "assignee_name": None, "claimed": False, "held_since": None, "staff": None}
        times = {"waiting_since": self.waiting_since or now(), "updated_at": now()}
        return self.changed(status="open", left_by=self.assignee_name, **no_holder, **times)

    def opened_again(self, fresh: "Ticket") -> Self:
        kept = {"created_at": self.created_at, "note_count": self.note_count, "earlier": self.handoffs[-KEPT_HANDOFFS:]}
        return self.changed(**dict(fresh) | kept)


async def completed(store: Store, ticket: Ticket) -> Ticket:
    if ticket.is_complete:
        return ticket
    since: list[Message] = []
    position = 0
    while page := await read_messages(store, ticket.id, position, MESSAGES_AT_ONCE):
        since += [message for message in page if message.at >= ticket.opened_at]
        position += len(page)
    answers = [message.at for message in since if message.role == "staff"]
    unread = sum(message.role == "user" and message.at >= max(answers, default=message.at) for message in since)
    return ticket.changed(
        is_complete=True, first_answered_at=min(answers, default=None), unread=unread * (ticket.status != "closed")
    )

"""What the routes give of a ticket: all of it to staff, and little to the customer."""

from datetime import datetime

from pydantic import BaseModel

from supervisor.actions.record import Approver
from supervisor.actions.record import Status as ActionStatus
from supervisor.api.replies import RecordView, View
from supervisor.api.shapes import Page, Transcript
from supervisor.conversations.conversation import Conversation
from supervisor.conversations.turn import Status as TurnStatus
from supervisor.conversations.turn import ToolCallView
from supervisor.desk.hours import back_at, when_to_expect
from supervisor.desk.ticket import Reason, Status, Ticket, completed
from supervisor.services import Services
from supervisor.store.records import now


class TicketView(RecordView):
    status: Status
    subject: str
    language: str
    opened_at: datetime
    updated_at: datetime
    staff: str | None
    """Who last answered or closed it."""
    assignee: str | None
    assignee_name: str | None
    left_by: str | None
    unread: int
    """The customer's messages since staff last wrote or marked it read."""
    waiting_since: datetime | None
    reason: Reason | None
    first_answered_at: datetime | None
    closed_at: datetime | None


class QueueLengths(BaseModel):
    """Each is counted up to 1,000."""

    mine: int
    unassigned: int
    waiting: int
    active: int


class TicketPage(Page[TicketView]):
    counts: QueueLengths


class NoteView(View):
    id: str
    created_at: datetime
    author: str
    text: str


class TriedView(View):
    """A request that the bot served or failed at."""

    id: str
    message: str
    status: TurnStatus
    tool_calls: list[ToolCallView]


class OpenActionView(View):
    id: str
    tool: str
    summary: str
    status: ActionStatus
    approver: Approver


class TicketWithTranscript(Transcript):
    ticket: TicketView
    notes: list[NoteView]
    tried: list[TriedView]
    actions: list[OpenActionView]


class ColleagueView(BaseModel):
    id: str
    name: str


class Team(BaseModel):
    items: list[ColleagueView]


class CustomersTicket(BaseModel):
    status: Status
    assignee: str | None
    """The name of whoever has the conversation."""
    waiting: bool
    """Staff owe an answer."""
    seen: bool
    """Staff have read all that the customer wrote."""
    back_at: datetime | None
    """When staff next begin work, while they are away."""
    expect: str | None
    """When to expect an answer, as a sentence in the conversation's language."""


class OwnTranscript(Transcript):
    ticket: CustomersTicket | None


async def customers_ticket(services: Services, conversation: Conversation) -> CustomersTicket | None:
    found = await services.records.get(Ticket, conversation.id) if conversation.has_ticket else None
    if not found:
        return None
    ticket = await completed(services.records.store, found)
    config, language = services.workspace.config, conversation.language or ticket.language
    # Someone who has the ticket is at work, whatever the hours say.
    is_queued = bool(ticket.waiting_since and not ticket.assignee)
    expect = when_to_expect(config, services.gate.phrases.speaker(language), language, now()) if is_queued else ""
    return CustomersTicket(
        status=ticket.status,
        assignee=ticket.assignee_name if ticket.status != "closed" else None,
        waiting=bool(ticket.waiting_since),
        seen=not ticket.unread,
        back_at=back_at(config, now()) if is_queued else None,
        expect=expect or None,
    )

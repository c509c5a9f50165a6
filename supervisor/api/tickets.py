"""Tickets, for staff or an outside helpdesk."""

from typing import Annotated, Literal

from fastapi import APIRouter, Request
from pydantic import Field

from supervisor.actions.queues import COUNTED_UP_TO
from supervisor.api.access import Support, services_of
from supervisor.api.chat import KEY_HEADER, idempotency_key
from supervisor.api.replies import MessageView
from supervisor.api.shapes import Body, Cursor, Id, Limit, Position, transcript_page
from supervisor.api.ticket_replies import (
    ColleagueView,
    NoteView,
    OpenActionView,
    QueueLengths,
    Team,
    TicketPage,
    TicketView,
    TicketWithTranscript,
    TriedView,
)
from supervisor.desk.briefing import is_request, open_actions, recent_turns
from supervisor.desk.notes import notes_on
from supervisor.desk.team import note_presence, team
from supervisor.desk.ticket import ACTIVE, TICKETS, UNASSIGNED, WAITING, Status, tickets_of
from supervisor.errors import Invalid
from supervisor.turns.service import MessageText

router = APIRouter(prefix="/v1/admin", tags=["tickets"])
TRIES_SHOWN = 5
KEYED = {"parameters": [KEY_HEADER]}


class Seen(Body):
    after: Annotated[str | None, Field(max_length=64, description="The id of the last message seen.")] = None


class StaffMessage(Seen):
    text: MessageText


class NewNote(Body):
    text: MessageText


class Assignment(Body):
    to: Annotated[str, Field(min_length=1, max_length=255, description="An `id` from /v1/admin/team.")]


@router.get("/tickets")
async def list_tickets(
    staff: Support,
    request: Request,
    queue: Literal["mine", "unassigned", "waiting", "active"] | None = None,
    status: Status | None = None,
    order: Literal["newest", "oldest"] = "newest",
    limit: Limit = 50,
    cursor: Cursor = None,
) -> TicketPage:
    """By when they were opened; in `waiting`, by when the wait began. A ticket's id is its conversation's."""
    if queue and status:
        raise Invalid("Give `queue` or `status`, not both.")
    services = services_of(request)
    await note_presence(services.records, staff)
    queues = {"mine": tickets_of(staff.name), "unassigned": UNASSIGNED, "waiting": WAITING, "active": ACTIVE}
    index = queues[queue] if queue else f"{TICKETS}:{status}" if status else TICKETS
    tickets, following = await services.tickets.page(index, limit=limit, cursor=cursor, oldest_first=order == "oldest")
    members = services.records.store.members
    counts = {name: len(await members(each, limit=COUNTED_UP_TO)) for name, each in queues.items()}
    return TicketPage(items=list(map(TicketView.of, tickets)), next=following, counts=QueueLengths(**counts))


@router.get("/team")
async def list_team(staff: Support, request: Request) -> Team:
    """Who a ticket can be assigned to: those who have listed or claimed tickets in the last 30 days."""
    await note_presence(records := services_of(request).records, staff)
    return Team(items=[ColleagueView(id=each.sub, name=each.name) for each in await team(records)])


@router.get("/tickets/{id}")
async def read_ticket(id: Id, _: Support, request: Request, cursor: Position = 0) -> TicketWithTranscript:
    """With its notes, what the bot tried, and the customer's open actions. Reading marks nothing."""
    services = services_of(request)
    ticket, records = await services.tickets.get(id), services.records
    tried = [turn for turn in await recent_turns(records, id) if is_request(turn)][-TRIES_SHOWN:]
    return TicketWithTranscript(
        ticket=TicketView.of(ticket),
        notes=list(map(NoteView.of, await notes_on(records, id))),
        tried=list(map(TriedView.of, tried)),
        actions=list(map(OpenActionView.of, await open_actions(records, ticket.user))),
        **dict(await transcript_page(records.store, id, cursor)),
    )


@router.post("/tickets/{id}/claim")
async def claim_ticket(id: Id, staff: Support, request: Request) -> TicketView:
    """409 where someone else has it. The bot serves on until the first answer."""
    await note_presence(services_of(request).records, staff)
    return TicketView.of(await services_of(request).tickets.claim(id, staff))


@router.post("/tickets/{id}/release")
async def release_ticket(id: Id, staff: Support, request: Request) -> TicketView:
    """Puts one's own ticket back in the queue, and lets the bot serve again."""
    return TicketView.of(await services_of(request).tickets.release(id, staff))


@router.post("/tickets/{id}/assign")
async def assign_ticket(id: Id, body: Assignment, staff: Support, request: Request) -> TicketView:
    """Gives it to a colleague, or takes it over, whoever has it."""
    return TicketView.of(await services_of(request).tickets.assign(id, staff, body.to))


@router.post("/tickets/{id}/read")
async def mark_ticket_read(id: Id, _: Support, request: Request, body: Seen | None = None) -> TicketView:
    """What the customer wrote later than `after` stays unread."""
    return TicketView.of(await services_of(request).tickets.mark_read(id, body.after if body else None))


@router.post("/tickets/{id}/notes", openapi_extra=KEYED)
async def add_note(id: Id, body: NewNote, staff: Support, request: Request) -> NoteView:
    """For staff alone."""
    return NoteView.of(await services_of(request).tickets.add_note(id, staff, body.text, _key(request)))


@router.post("/tickets/{id}/messages", openapi_extra=KEYED)
async def answer_ticket(id: Id, body: StaffMessage, staff: Support, request: Request) -> MessageView:
    """Takes the ticket, and the bot keeps quiet. 409 if the customer has written since `after`."""
    return MessageView.of(await services_of(request).tickets.write(id, staff, body.text, body.after, _key(request)))


@router.post("/tickets/{id}/close", openapi_extra=KEYED)
async def close_ticket(id: Id, staff: Support, request: Request, body: Seen | None = None) -> TicketView:
    """409 if the customer has written since `after`."""
    after = body.after if body else None
    return TicketView.of(await services_of(request).tickets.close(id, staff, after, _key(request)))


def _key(request: Request) -> str | None:
    key = idempotency_key(request)
    return key.name if key else None

"""Tickets, for staff or an outside helpdesk."""

from typing import Literal

from fastapi import APIRouter, Request

from supervisor.api.access import Support, services_of
from supervisor.api.replies import MessageView, TicketView
from supervisor.api.shapes import Body, Cursor, Id, Limit, Page, Position, Transcript, transcript_page
from supervisor.desk.tickets import TICKETS, Ticket
from supervisor.turns.service import MessageText

router = APIRouter(prefix="/v1/admin/tickets", tags=["tickets"])


class StaffMessage(Body):
    text: MessageText


class TicketWithTranscript(Transcript):
    ticket: TicketView


@router.get("")
async def list_tickets(
    _: Support,
    request: Request,
    status: Literal["open", "joined", "closed"] | None = None,
    limit: Limit = 50,
    cursor: Cursor = None,
) -> Page[TicketView]:
    """Newest first. A ticket's id is its conversation's."""
    index = f"{TICKETS}:{status}" if status else TICKETS
    tickets, following = await services_of(request).records.page(Ticket, index, limit=limit, cursor=cursor)
    return Page(items=[TicketView.of(ticket) for ticket in tickets], next=following)


@router.get("/{id}")
async def read_ticket(id: Id, _: Support, request: Request, cursor: Position = 0) -> TicketWithTranscript:
    services = services_of(request)
    ticket = TicketView.of(await services.tickets.get(id))
    return TicketWithTranscript(ticket=ticket, **dict(await transcript_page(services.records.store, id, cursor)))


@router.post("/{id}/messages")
async def answer_ticket(id: Id, body: StaffMessage, staff: Support, request: Request) -> MessageView:
    """Writes into the conversation. From then on the bot keeps quiet, until the ticket is closed or times out."""
    return MessageView.of(await services_of(request).tickets.write(id, staff, body.text))


@router.post("/{id}/close")
async def close_ticket(id: Id, staff: Support, request: Request) -> TicketView:
    return TicketView.of(await services_of(request).tickets.close(id, staff))

"""What a customer calls: chat, route, search, their conversations, and feedback."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated, Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, Field

from supervisor.api.access import Anyone, services_of
from supervisor.api.events import STREAM_HEADERS, Event, RunningTurn, server_sent
from supervisor.api.problems import problem
from supervisor.api.shapes import Body, Id, Position, transcript_page
from supervisor.api.ticket_replies import OwnTranscript, customers_ticket
from supervisor.conversations.conversation import conversation_of
from supervisor.conversations.turn import RouteView
from supervisor.conversations.unread import mark_read
from supervisor.desk.review import give_feedback
from supervisor.errors import Invalid, SupervisorError, ToolFailed, Unavailable
from supervisor.retrieval.passage import Passage
from supervisor.turns.replays import Key
from supervisor.turns.service import ChatRequest, MessageText
from supervisor.turns.view import TurnView

router = APIRouter(prefix="/v1", tags=["chat"])
KEY_HEADER = {"name": "Idempotency-Key", "in": "header", "schema": {"type": "string", "minLength": 1, "maxLength": 255}}


class RouteRequest(Body):
    message: MessageText


class Routes(BaseModel):
    routes: list[RouteView]


class SearchRequest(Body):
    query: MessageText
    limit: Annotated[int, Field(ge=1, le=50)] = 5


class SearchResults(BaseModel):
    results: list[Passage]


class Feedback(Body):
    thumb: Literal["up", "down"]


@router.post(
    "/chat",
    response_model=TurnView,
    responses={200: {"content": {"text/event-stream": {}}}},
    openapi_extra={"parameters": [KEY_HEADER]},
)
async def chat(body: ChatRequest, caller: Anyone, request: Request) -> Response:
    """One turn. With `Accept: text/event-stream` it comes as events, of which the last is `done`."""
    turn = RunningTurn(services_of(request), caller, body, idempotency_key(request))
    if "text/event-stream" not in request.headers.get("accept", ""):
        return Response((await turn.result()).model_dump_json(), media_type="application/json")
    events = turn.events()
    first = await anext(events)  # what goes wrong before it still gets its HTTP status
    return StreamingResponse(_stream(first, events), media_type="text/event-stream", headers=STREAM_HEADERS)


def idempotency_key(request: Request) -> Key | None:
    key = request.headers.get("idempotency-key")
    if key and len(key) > 1 and key[0] == key[-1] == '"':
        key = key[1:-1]
    if key is not None and not 0 < len(key) <= 255:
        raise Invalid("Idempotency-Key must have 1 to 255 characters.")
    return Key(key) if key else None


async def _stream(first: Event | None, rest: AsyncIterator[Event | None]) -> AsyncIterator[str]:
    yield server_sent(first)
    try:
        async for event in rest:
            yield server_sent(event)
    except SupervisorError as error:
        yield server_sent(("error", problem(error.status, error.code, str(error))))


@router.post("/route")
async def route(body: RouteRequest, caller: Anyone, request: Request) -> Routes:
    """Where the local classifier would send each request in the message. Nothing runs."""
    return Routes(routes=[found.view() for found in await services_of(request).router.route(body.message, caller)])


@router.post("/search")
async def search(body: SearchRequest, caller: Anyone, request: Request) -> SearchResults:
    """The best passages among the documents that the caller may read."""
    services = services_of(request)
    among = services.workspace.searchable_by(caller)
    try:
        found = await asyncio.to_thread(services.library.search, body.query, caller, limit=body.limit, among=among)
        return SearchResults(results=found)
    except ToolFailed as error:
        raise Unavailable("An index cannot be read. Run `supervisor index`.", code="index_broken") from error


@router.get("/conversations/{id}")
async def read_conversation(
    id: Id, caller: Anyone, request: Request, cursor: Position = 0, peek: bool = False
) -> OwnTranscript:
    """Oldest first, 100 to a page. They count as read from then on, unless `peek` is set."""
    services = services_of(request)
    conversation = await conversation_of(services.records, id, caller)
    page = await transcript_page(services.records.store, conversation.id, cursor)
    if not peek and page.messages:
        await mark_read(services.records, conversation, cursor + len(page.messages))
    return OwnTranscript(ticket=await customers_ticket(services, conversation), **dict(page))


@router.post("/turns/{id}/feedback", status_code=204)
async def feedback(id: Id, body: Feedback, caller: Anyone, request: Request) -> None:
    """A thumb down puts the message in the review queue."""
    await give_feedback(services_of(request).records, id, caller, body.thumb)

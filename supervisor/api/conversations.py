"""Finding conversations, and reading their traces, for staff."""

from datetime import datetime
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel

from supervisor.api.access import Support, services_of
from supervisor.api.replies import TraceView
from supervisor.api.shapes import Id, Limit, Page, Position, Transcript, transcript_page
from supervisor.conversations.conversation import conversation_of
from supervisor.conversations.excerpts import made_whole
from supervisor.conversations.turn import Turn
from supervisor.desk.episode import Episode
from supervisor.desk.query import guest_words
from supervisor.desk.search import Hit, Search
from supervisor.saved_tests.file import saved_test

router = APIRouter(prefix="/v1/admin/conversations", tags=["admin"])
YAML = "application/yaml"


class Match(BaseModel):
    id: str
    at: datetime
    role: Literal["user", "assistant", "staff"]
    text: str
    """The part of the message around what was found."""


class Found(TraceView):
    match: Match


class Traces(Transcript):
    user: str
    turns: list[TraceView]
    """The trace of each turn on this page."""


@router.get("")
async def search_conversations(
    _: Support,
    request: Request,
    q: Annotated[str, Query(max_length=200, description="Words that the conversation must all hold.")] = "",
    user: Annotated[str, Query(max_length=255, description="An id, or a guest's name in the console.")] = "",
    limit: Limit = 50,
    cursor: Annotated[str | None, Query(pattern=r"^[0-9a-z:_-]{1,128}$")] = None,
) -> Page[Found]:
    """For each conversation, the message that matches best and its turn, or else the last turn. Latest first.

    One request looks through at most 20,000 conversations, so a page can be empty and still have a `next`.
    """
    services = services_of(request)
    search = Search(services.records, guest_words(services.workspace.words))
    hits, following = await search.page(q, user.strip(), limit, cursor)
    return Page(items=list(map(_found, hits)), next=following)


@router.get("/{id}")
async def read_traces(id: Id, _: Support, request: Request, cursor: Position = 0) -> Traces:
    """Any user's conversation, oldest first, 100 messages to a page."""
    records = services_of(request).records
    conversation = await conversation_of(records, id, None)
    page = await transcript_page(records.store, id, cursor)
    turn_ids = dict.fromkeys(message.turn_id for message in page.messages if message.turn_id)
    stored = await records.store.get_many([f"{Turn.kind}:{turn_id}" for turn_id in turn_ids])
    turns = [TraceView.of(await made_whole(records.store, Turn.parse(raw))) for raw in stored if raw]
    return Traces(user=conversation.user, turns=turns, **dict(page))


@router.get("/{id}/test.yaml", response_class=Response, responses={200: {"content": {YAML: {}}}})
async def save_as_test(id: Id, _: Support, request: Request) -> Response:
    """The conversation as a test for `supervisor eval`, with personal values replaced. No copy is stored."""
    services = services_of(request)
    episode = await Episode.read(services.records, await conversation_of(services.records, id, None))
    headers = {"Content-Disposition": 'attachment; filename="conversation.yaml"', "Cache-Control": "no-store"}
    return Response(await saved_test(services.gate, services.names, episode), media_type=YAML, headers=headers)


def _found(hit: Hit) -> Found:
    match = Match(id=hit.message.id, at=hit.message.at, role=hit.message.role, text=hit.excerpt)
    return Found(**dict(TraceView.of(hit.turn)), match=match)

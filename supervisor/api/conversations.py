"""Finding conversations, and reading their traces, for staff."""

import asyncio
import json
import unicodedata
from typing import Annotated

from fastapi import APIRouter, Query, Request

from supervisor.api.access import Support, services_of
from supervisor.api.replies import TraceView
from supervisor.api.shapes import Id, Limit, Page, Position, Transcript, transcript_page
from supervisor.conversations.conversation import conversation_of
from supervisor.conversations.excerpts import made_whole, may_be_an_excerpt
from supervisor.conversations.turn import TURNS, Turn
from supervisor.store.ids import ID_LENGTH, STAMP_LENGTH
from supervisor.store.records import owned_by

router = APIRouter(prefix="/v1/admin/conversations", tags=["admin"])
BATCH, BATCHES_A_REQUEST = 200, 25


class Traces(Transcript):
    user: str
    turns: list[TraceView]
    """The trace of each turn on this page."""


@router.get("")
async def search_conversations(
    _: Support,
    request: Request,
    q: Annotated[str, Query(max_length=200, description="Words that a message or its reply must all hold.")] = "",
    user: Annotated[str, Query(max_length=255)] = "",
    limit: Limit = 50,
    cursor: Annotated[str | None, Query(pattern=r"^[0-9a-z:_-]{1,128}$")] = None,
) -> Page[TraceView]:
    """The newest matching turn of each conversation, newest first. A conversation can come again on a later page.

    One request looks through at most 5,000 records, so a page can be empty and still have a `next`.
    """
    store, words = services_of(request).records.store, _folded(q).split()
    as_stored = [json.dumps(word, ensure_ascii=False)[1:-1] for word in words]
    found: dict[str, TraceView] = {}
    for _batch in range(BATCHES_A_REQUEST):
        members = await store.members(owned_by(user) if user else TURNS, limit=BATCH, below=cursor)
        turns = [member for member in members if not user or member.startswith(f"{Turn.kind}:", STAMP_LENGTH)]
        stored = await store.get_many([f"{Turn.kind}:{member[-ID_LENGTH:]}" for member in turns])
        for member, raw in zip(turns, stored, strict=True):
            if raw and (may_be_an_excerpt(raw) or _holds(raw, as_stored)):  # far cheaper than parsing it
                turn = await made_whole(store, Turn.parse(raw))
                if turn.conversation_id not in found and _holds(f"{turn.message}\n{turn.reply}", words):
                    found[turn.conversation_id] = TraceView.of(turn)
                    if len(found) == limit:
                        return Page(items=list(found.values()), next=member)
        if len(members) < BATCH:
            return Page(items=list(found.values()), next=None)
        cursor = members[-1]
        await asyncio.sleep(0)  # the embedded store reads on the event loop, and turns must not wait for a search
    return Page(items=list(found.values()), next=cursor)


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


def _folded(text: str) -> str:
    return unicodedata.normalize("NFC", text).casefold()


def _holds(text: str, words: list[str]) -> bool:
    folded = _folded(text) if words else ""
    return all(word in folded for word in words)

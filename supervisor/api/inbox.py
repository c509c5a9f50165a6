"""The list of a customer's own conversations."""

from datetime import datetime

from fastapi import APIRouter, Request
from pydantic import BaseModel

from supervisor.api.access import Anyone, services_of
from supervisor.api.shapes import Cursor, Limit, Page
from supervisor.conversations.conversation import Conversation, conversations_of
from supervisor.conversations.transcript import read_messages
from supervisor.conversations.unread import unread_messages
from supervisor.store import Store

PREVIEW_CHARACTERS = 140
router = APIRouter(prefix="/v1", tags=["chat"])


class OwnConversation(BaseModel):
    id: str
    unread: int
    """What staff or a decision added since the customer last read the conversation or wrote in it."""
    created_at: datetime
    updated_at: datetime
    """When the last message came."""
    subject: str
    """The start of the first message."""
    preview: str
    """The start of the last."""


@router.get("/conversations")
async def list_own_conversations(
    caller: Anyone, request: Request, limit: Limit = 50, cursor: Cursor = None
) -> Page[OwnConversation]:
    """Newest first. The pages go by when the caller last wrote, and within a page any later message counts."""
    records = services_of(request).records
    found, following = await records.page(Conversation, conversations_of(caller.id), limit=limit, cursor=cursor)
    own = {each.id: each for each in found if each.belongs_to(caller)}  # an earlier release can leave one listed twice
    items = [await _listed(records.store, each) for each in own.values()]
    return Page(items=sorted(items, key=lambda item: item.updated_at, reverse=True), next=following)


async def _listed(store: Store, conversation: Conversation) -> OwnConversation:
    first, last = [await read_messages(store, conversation.id, position, 1) for position in (0, -1)]
    return OwnConversation(
        id=conversation.id,
        unread=len(await unread_messages(store, conversation.id)),
        created_at=conversation.created_at,
        updated_at=last[0].at if last else conversation.updated_at,
        subject=_start_of(first[0].text) if first else "",
        preview=_start_of(last[0].text) if last else "",
    )


def _start_of(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= PREVIEW_CHARACTERS else f"{line[: PREVIEW_CHARACTERS - 1]}…"

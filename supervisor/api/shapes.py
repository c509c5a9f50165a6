"""What several routes take and give."""

from typing import Annotated, Generic, TypeVar

from fastapi import Path, Query
from pydantic import BaseModel, ConfigDict

from supervisor.api.replies import MessageView
from supervisor.conversations.transcript import read_messages
from supervisor.store import Store

T = TypeVar("T")
MESSAGES_A_PAGE = 100
Id = Annotated[str, Path(max_length=255)]
Cursor = Annotated[str | None, Query(pattern=r"^[0-9a-f]{1,64}$", description="The `next` of the page before.")]
Position = Annotated[
    int, Query(ge=0, le=10**9, description="The `next` of the page before: a count of messages to skip.")
]
Limit = Annotated[int, Query(ge=1, le=200)]


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


class Page(BaseModel, Generic[T]):
    items: list[T]
    next: str | None


class Transcript(BaseModel):
    messages: list[MessageView]
    next: str | None


async def transcript_page(store: Store, conversation_id: str, start: int) -> Transcript:
    messages = await read_messages(store, conversation_id, start, MESSAGES_A_PAGE + 1)
    more = len(messages) > MESSAGES_A_PAGE
    shown = [MessageView.of(message) for message in messages[:MESSAGES_A_PAGE]]
    return Transcript(messages=shown, next=str(start + MESSAGES_A_PAGE) if more else None)

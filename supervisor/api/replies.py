"""What the routes give of a stored record. A record can change its fields, and these keep theirs."""

from datetime import datetime
from typing import Any, Literal, Self

from pydantic import BaseModel

from supervisor.conversations.turn import Served
from supervisor.store.records import Stored
from supervisor.workspace.accepted import Label


class View(BaseModel):
    @classmethod
    def of(cls, stored: Stored) -> Self:
        return cls.model_validate(stored, from_attributes=True)


class RecordView(View):
    id: str
    user: str
    created_at: datetime


class MessageView(View):
    id: str
    at: datetime
    role: Literal["user", "assistant", "staff"]
    text: str
    author: str | None
    """The name of the member of staff who wrote it."""
    turn_id: str | None
    agents: list[str]
    """Those that wrote a reply."""
    action_id: str | None
    """Set where the message tells an action's outcome."""


class TraceView(RecordView, Served):
    """A turn as staff see it."""

    message: str
    action_ids: list[str]
    feedback: Literal["up", "down"] | None
    needs_review: bool
    label: Label | None


class CallView(RecordView):
    """One that stays `requested` was cut off."""

    agent: str
    tool: str
    arguments: dict[str, Any]
    status: Literal["requested", "completed", "refused"]
    outcome: str | None
    result: str | None
    seconds: float | None
    conversation_id: str | None
    turn_id: str | None
    action_id: str | None
    decided_by: str | None

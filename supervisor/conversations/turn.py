"""The stored trace of a turn."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import BaseModel, Field

from supervisor.conversations.circumstances import Circumstances
from supervisor.store.records import Backfill, Record
from supervisor.workspace.accepted import Label

TURNS, REVIEW, LABELLED, UNANSWERED = "turns", "review", "labelled", "unanswered"

Kind = Literal["ok", "empty", "proposed", "refused", "error"]
Status = Literal[
    "budget_exceeded",
    "failed",
    "needs_confirmation",
    "needs_sign_in",
    "needs_input",
    "handed_off",
    "answered",
    "declined",
]
"""A turn's status is the first of these that one of its parts has."""


class RouteView(BaseModel):
    agent: str
    tool: str | None
    confidence: float
    sure: bool


class ToolCallView(BaseModel):
    tool: str
    arguments: dict[str, Any]
    outcome: Kind


class Citation(BaseModel):
    id: str
    document: str
    title: str
    url: str | None
    section: str | None = None
    page: int | None = None
    text: str


class Usage(BaseModel):
    model_calls: int
    tool_calls: int
    input_tokens: int
    output_tokens: int
    usd: float
    seconds: float


class Served(BaseModel):
    conversation_id: str
    reply: str
    status: Status
    language: str
    routes: list[RouteView]
    tool_calls: list[ToolCallView]
    citations: list[Citation]
    usage: Usage


class Turn(Record, Served):
    kind = "turn"
    backfills = (Backfill("unanswered", TURNS, lambda turn: [(UNANSWERED, turn.id)] * turn.is_unanswered),)

    message: str
    whole_from: int | None = None
    """Set where `message` is an excerpt. The transcript has all of it, at this position or soon after."""
    action_ids: list[str] = Field(default_factory=list)
    titles_offered: list[str] = Field(default_factory=list)
    """Of the nearest passages, where the documents gave no sure answer."""
    circumstances: Circumstances | None = None
    """Earlier releases did not note them."""
    feedback: Literal["up", "down"] | None = None
    needs_review: bool = False
    picked: bool = False
    """Its message chose among the tools that were offered for the one before."""
    label: Label | None = None

    @property
    def is_unanswered(self) -> bool:
        """A help page might have served it, which is not so for an action or for what the caller may not do."""
        if self.action_ids or any(call.outcome == "refused" for call in self.tool_calls):
            return False
        return self.status == "declined" or self.feedback == "down"

    def listings(self) -> Iterable[tuple[str, str]]:
        yield TURNS, self.id
        if self.needs_review:
            yield REVIEW, self.id
        if self.label:
            yield LABELLED, self.id
        if self.is_unanswered:
            yield UNANSWERED, self.id

"""A turn as clients see it, and its stored trace."""

from collections.abc import Iterable
from typing import Any, Literal

from pydantic import BaseModel, Field

from supervisor.actions.record import ActionView
from supervisor.gate.context import Kind
from supervisor.routing.router import RouteView
from supervisor.specialists.parts import Status
from supervisor.store.records import Record

TURNS, REVIEW, LABELLED = "turns", "review", "labelled"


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


class TurnView(Served):
    turn_id: str
    actions: list[ActionView]
    replaced: list[str]
    """The ids of earlier proposals that this turn's correction rejected."""
    choices: list[str]
    """Answers that the reply offers. Any of them can be sent as the next message."""


class Label(BaseModel):
    agent: str
    tool: str | None = None


class Turn(Record, Served):
    kind = "turn"

    message: str
    action_ids: list[str] = Field(default_factory=list)
    feedback: Literal["up", "down"] | None = None
    needs_review: bool = False
    label: Label | None = None

    def listings(self) -> Iterable[tuple[str, str]]:
        yield TURNS, self.id
        if self.needs_review:
            yield REVIEW, self.id
        if self.label:
            yield LABELLED, self.id

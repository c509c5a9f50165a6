"""What a specialist is asked, and its part of the reply."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import BaseModel, Field

from supervisor.actions.record import Action
from supervisor.errors import BudgetExceeded, ModelFailed
from supervisor.gate.context import Outcome
from supervisor.languages import Phrases
from supervisor.retrieval.passage import Passage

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


class Request(BaseModel):
    agent: str
    tool: str | None = None
    text: str
    arguments: dict[str, Any] = Field(default_factory=dict)
    """Those already known, as JSON values."""
    currency: str | None = None
    asked: list[str] = Field(default_factory=list)
    unclear: list[str] = Field(default_factory=list)
    """Optional parameters that the customer spoke of, but not clearly enough."""


class Choice(BaseModel):
    label: str
    value: Any = None


class Question(BaseModel):
    """What the last reply asked: a parameter of `request` or, with no parameter, which tool is meant."""

    request: Request
    parameter: str | None = None
    choices: list[Choice] = Field(default_factory=list)


@dataclass(frozen=True)
class Part:
    status: Status
    text: str
    citations: list[Passage] = field(default_factory=list)
    action: Action | None = None
    question: Question | None = None
    served: Request | None = None
    missed: bool = False
    """The customer did not get through. Two in a row bring the offer of a person."""
    offer_person: bool = False
    wants_person: bool = False


def part_of(outcome: Outcome, served: Request | None = None, *, search: bool = False) -> Part:
    match outcome.kind:
        case "ok":
            return Part("answered", outcome.text, citations=outcome.result.cited, served=served)
        case "proposed":
            return Part("needs_confirmation", outcome.text, action=outcome.action, served=served)
        case "empty" if search:
            return Part("declined", outcome.text, offer_person=True)
        case "empty":
            return Part("answered", outcome.text, served=served, missed=True)
        case "error":
            return Part("failed", outcome.text, missed=True)
    if outcome.reason == "rule":
        return Part("answered", outcome.text, served=served, missed=True)
    if outcome.reason == "needs_sign_in":
        return Part("needs_sign_in", outcome.text)
    return Part("declined", outcome.text, offer_person=outcome.reason in ("paused", "no_tool"), missed=True)


def stopped(error: BudgetExceeded | ModelFailed, phrases: Phrases, language: str) -> Part:
    if isinstance(error, BudgetExceeded):
        return Part("budget_exceeded", phrases.say(language, "budget_exceeded"), missed=True)
    return Part("failed", phrases.say(language, "model_failed"), missed=True)

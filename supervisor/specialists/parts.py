"""One part of a reply."""

from dataclasses import dataclass, field

from supervisor.actions.record import Action
from supervisor.conversations.turn import Status
from supervisor.dialogue.events import Used
from supervisor.errors import BudgetExceeded, ModelFailed
from supervisor.gate.context import Outcome
from supervisor.languages import Phrases
from supervisor.retrieval.passage import Passage


@dataclass(frozen=True)
class Part:
    status: Status
    text: str
    citations: list[Passage] = field(default_factory=list)
    action: Action | None = None
    used: Used | None = None
    """The call of a model's that it tells of."""
    source: str | None = None
    """The agent whose plain answer it is, which may be joined with another's."""
    missed: bool = False
    """The customer did not get through. Two in a row bring the offer of a person."""
    offer_person: bool = False
    beside_a_proposal: str | None = None
    """What is left of a model's text while a proposal is open: nothing in it says that a change was made."""


def part_of(outcome: Outcome, *, search: bool = False) -> Part:
    match outcome.kind:
        case "ok":
            return Part("answered", outcome.text, citations=outcome.result.cited)
        case "proposed":
            return Part("needs_confirmation", outcome.text, action=outcome.action)
        case "empty" if search:
            return Part("declined", outcome.text, offer_person=True)
        case "empty":
            return Part("answered", outcome.text, missed=True)
        case "error":
            return Part("failed", outcome.text, missed=True)
    if outcome.reason == "rule":
        return Part("answered", outcome.text, missed=True)
    if outcome.reason == "draft":
        return Part("declined", outcome.text)
    if outcome.reason == "repeat":
        return Part("needs_input", outcome.text)
    if outcome.reason == "needs_sign_in":
        return Part("needs_sign_in", outcome.text)
    return Part("declined", outcome.text, offer_person=outcome.reason in ("paused", "no_tool"), missed=True)


def stopped(error: BudgetExceeded | ModelFailed, phrases: Phrases, language: str) -> Part:
    if isinstance(error, BudgetExceeded):
        return Part("budget_exceeded", phrases.say(language, "budget_exceeded"), missed=True)
    return Part("failed", phrases.say(language, "model_failed"), missed=True)

"""What a specialist is asked, and its part of the reply."""

from dataclasses import dataclass, field

from supervisor.actions.record import Action
from supervisor.conversations.turn import Status
from supervisor.dialogue.state import Question, Request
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

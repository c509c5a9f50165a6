"""Joins what a turn has to say into one reply. The dialogue's one question ends it."""

from dataclasses import dataclass, field
from typing import get_args

from supervisor.actions.record import Action
from supervisor.conversations.turn import Status
from supervisor.dialogue import wording
from supervisor.dialogue.state import Choice, Question, State
from supervisor.gate.context import CallContext
from supervisor.gate.gate import Gate
from supervisor.turns.lines import account_of
from supervisor.turns.performer import Performer
from supervisor.turns.questions import value_question

OF_A_QUESTION: dict[str, Status] = {
    "consent": "needs_confirmation",
    "value": "needs_input",
    "which": "needs_input",
    "withdrawal": "needs_input",
}
OF_AN_OUTCOME: dict[str, Status] = {"failed": "failed", "unknown": "failed", "pending": "needs_confirmation"}


@dataclass(frozen=True)
class Reply:
    text: str
    untold: str
    """The text without outcomes, which the transcript already has."""
    status: Status
    actions: list[Action] = field(default_factory=list)
    choices: list[Choice] = field(default_factory=list)


def compose(gate: Gate, context: CallContext, state: State, performer: Performer) -> Reply:
    say, question = gate.phrases.speaker(context.language), state.question
    task = state.task(question.task) if question else None
    is_open = bool(question and question.actions) or any(each.action for each in state.tasks)
    lines = [p.beside_a_proposal if is_open and p.beside_a_proposal is not None else p.text for p in performer.parts]
    lines += [_worded(gate, context, state, performer, question)] if question else []
    leads = [Choice(label=lead.title) for lead in state.leads]
    lines += [wording.list_of_leads(say, leads)] if leads else []
    lines += [say("offer_person")] if state.person_offered else []
    untold = context.masker.text("\n\n".join(dict.fromkeys(filter(None, lines))))
    told = [account_of(say, action) for action in performer.outcomes]
    text = "\n\n".join(filter(None, [*told, untold])) or say("acknowledged")

    statuses = {part.status for part in performer.parts}
    statuses |= {OF_AN_OUTCOME.get(action.status, "answered") for action in performer.outcomes}
    statuses |= {OF_A_QUESTION[question.kind]} if question and question.kind in OF_A_QUESTION else set()
    status: Status = next((status for status in get_args(Status) if status in statuses), "answered")
    asked = question.actions if question and question.kind == "consent" else []
    actions = [
        performer.actions[each] for each in dict.fromkeys([*performer.shown, *asked]) if each not in performer.replaced
    ]
    return Reply(
        text,
        untold if told else text,
        status,
        actions,
        task.choices if task else question.choices if question else leads,
    )


def _worded(gate: Gate, context: CallContext, state: State, performer: Performer, question: Question) -> str:
    say, actions = gate.phrases.speaker(context.language), [performer.actions[each] for each in question.actions]
    if task := state.task(question.task):
        return value_question(gate, performer.crew.readers.values.words, context, task, is_new=not question.again)
    match question.kind:
        case "consent":
            return wording.consent_question(
                say, [a.sentence for a in actions], for_staff=[a.needs_staff for a in actions]
            )
        case "withdrawal":
            return wording.withdrawal_question(say, actions[0].phrase)
        case "which":
            return wording.which_question(say, question.choices)
    return ""  # an agent's own question is in its text

"""Joins a turn's parts into one reply, and works out what the conversation now waits for."""

from dataclasses import dataclass
from typing import get_args

from supervisor.actions.record import Action
from supervisor.conversations.cards import MASK
from supervisor.conversations.conversation import Expectation
from supervisor.conversations.turn import Status
from supervisor.errors import RateLimited
from supervisor.specialists.parts import Part
from supervisor.store.records import now
from supervisor.turns.state import TurnState
from supervisor.understanding.values.candidates import candidates_in
from supervisor.understanding.values.reader import kind_of

MISSES_BEFORE_OFFER = 2
DECIDED: dict[str, Status] = {"failed": "failed", "unknown": "failed"}


@dataclass(frozen=True)
class Reply:
    text: str
    untold: str
    """The text without outcomes, which the transcript already has."""
    status: Status
    actions: list[Action]
    expecting: Expectation


async def compose(turn: TurnState) -> Reply:
    """A proposal's summary and its question always end the reply, in words that code wrote."""
    parts = [await _handed_off(turn) if part.wants_person else part for part in turn.parts]
    parts += [
        Part("answered", turn.say("action_running", summary=a.summary)) for a in turn.decided if a.status == "running"
    ]
    proposed = list({part.action.id: part.action for part in parts if part.action}.values())
    reopened = [await turn.crew.decisions.get(action_id) for action_id in turn.still_open]
    waiting = [action for action in [*proposed, *reopened] if action.status == "pending"]
    theirs = [action for action in waiting if action.approver == "customer"]
    asked = theirs[:1] if reopened else theirs

    question = next((part.question for part in parts if part.question), None)
    lines = [part.text for part in sorted(parts, key=lambda part: part.question is not None) if not part.action]
    lines += [turn.say("action_running", summary=a.summary) for a in proposed if a.status == "running"]
    lines += [turn.crew.decisions.outcomes.waiting(action) for action in waiting if action.waits_for_staff]
    if asked:
        one = "confirm_for_staff" if asked[0].needs_staff else "confirm"
        lines.append("\n".join([*(a.sentence for a in asked), turn.say(one if len(asked) == 1 else "confirm_each")]))

    conversation = turn.conversation
    conversation.misses = (
        conversation.misses + 1 if parts and all(part.missed or part.offer_person for part in parts) else 0
    )
    offer = not waiting and not any(part.status == "handed_off" for part in parts)
    offer &= conversation.misses >= MISSES_BEFORE_OFFER or any(part.offer_person for part in parts)
    lines += [turn.say("offer_person")] if offer else []

    statuses = {part.status for part in parts if not part.action} | {
        DECIDED.get(a.status, "answered") for a in turn.decided
    }
    sent_up = [action for action in turn.decided if action.waits_for_staff]
    statuses |= {"needs_confirmation"} if waiting or sent_up else set()
    status: Status = next((status for status in get_args(Status) if status in statuses), "answered")
    served = next((part.served for part in reversed(parts) if part.served), None)
    expecting = Expectation(
        confirming=asked[0].id if len(asked) == 1 else None,
        proposed=[action.id for action in [*waiting, *sent_up]],
        person_offered=offer,
        question=question,
        queued=turn.queued if question else [],
        served=None if served and MASK in served.arguments.values() else served,
        talking_to=turn.talking_to,
        it_asked=bool(turn.talking_to and lines and lines[-1].endswith("?") and not offer),
        withdrawing=turn.withdrawing,
    )
    expecting.may_be_sensitive = turn.is_sensitive and bool(question or expecting.it_asked)
    untold = turn.context.masker.text("\n\n".join(dict.fromkeys(filter(None, lines))))
    told = [action.result.message for action in turn.decided if action.result]
    told += map(turn.crew.decisions.outcomes.waiting, sent_up)
    text = "\n\n".join(filter(None, [*told, untold])) or turn.say("nothing_to_confirm")
    return Reply(
        text,
        untold if told else text,
        status,
        [*turn.decided, *proposed, *(a for a in reopened if a in waiting)],
        expecting,
    )


def remember_subjects(turn: TurnState) -> None:
    """Notes what "it" and "the second one" will mean. With two things in one turn, "it" means neither."""
    gate, context, conversation = turn.crew.gate, turn.context, turn.conversation
    tools = gate.workspace.tools
    subjects: dict[str, set[str]] = {}
    for call in context.calls:
        for name, value in call.arguments.items():
            if kind_of(tools[call.tool].parameters[name]) == "reference" and value != MASK:
                subjects.setdefault(name, set()).add(str(value))
    listed = {part.served.tool for part in turn.parts if part.served}
    lists = {call.tool: call.outcome.result.rows for call in context.calls if call.tool in listed}
    for source, name in gate.workspace.listed_parameters:
        if source in lists:
            scope = gate.runners.scope(context.caller, context.language, now())
            conversation.shown[name] = [c.choice() for c in candidates_in(lists[source], tools[source], name, scope)]
            subjects.setdefault(name, {str(choice.value) for choice in conversation.shown[name]})
    for part in turn.parts:
        if part.question and part.question.parameter and part.question.choices:
            conversation.shown[part.question.parameter] = part.question.choices
            subjects.setdefault(part.question.parameter, set())
    for name, values in subjects.items():
        conversation.focus.pop(name, None)
        conversation.focus |= {name: values.pop()} if len(values) == 1 else {}


async def _handed_off(turn: TurnState) -> Part:
    context, conversation = turn.context, turn.conversation
    asked_before = [message.text for message in await turn.history() if message.role == "user"]
    subject = asked_before[-1] if asked_before and conversation.expecting.person_offered else turn.message().text
    try:
        opening = await turn.crew.tickets.opening(conversation.id, context.caller, subject, context.language)
    except RateLimited:
        return Part("declined", turn.say("too_many_tickets"))
    conversation.has_ticket = True
    turn.changes = opening  # the same, however many parts ask for a person
    return Part("handed_off", turn.say("handed_off" if opening else "already_handed_off"))

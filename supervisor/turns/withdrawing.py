"""Taking back a request that waits for staff. That is done only when the customer asks for it and confirms it."""

from supervisor.actions.record import Action
from supervisor.specialists.parts import Part
from supervisor.turns.deciding import follows_last_reply
from supervisor.turns.state import TurnState
from supervisor.understanding.consent import Proposal
from supervisor.understanding.routing.router import Route


async def withdraws(turn: TurnState, proposed: list[Action]) -> bool:
    if turn.expecting.withdrawing and await _answers(turn):
        return True
    consent, text = turn.crew.consent, turn.text
    just_sent = [action for action in proposed if action.waits_for_staff]
    if any(action.status == "pending" and not action.waits_for_staff for action in proposed):
        return False  # a no is then about what is still theirs to confirm
    meant = [a for a in just_sent if consent.is_never_mind(text) or consent.calls_off(text, _proposal(turn, a))]
    if not meant and consent.speaks_of_stopping(text):
        meant = [a for a in await _waiting(turn, just_sent) if consent.is_withdrawal(text, _proposal(turn, a))]
    if meant:
        _ask(turn, meant)
    return bool(meant)


async def _answers(turn: TurnState) -> bool:
    consent, records = turn.crew.consent, turn.crew.gate.records
    first, *others = [await records.get(Action, action_id) for action_id in turn.expecting.withdrawing]
    if not first:
        return False
    yes = consent.is_yes(turn.text, Proposal(summary=_question(turn, first)))
    if not (yes or consent.is_no(turn.text)) or not await follows_last_reply(turn):
        return False
    await turn.write_message()
    more = [action for action in others if action and action.waits_for_staff]
    if yes:
        turn.decided.append(await turn.crew.decisions.reject(first.id, turn.context.caller, "withdrawn"))
    elif not more:
        turn.still_open.append(first.id)
    if more and not yes:
        _ask(turn, more)
    else:
        turn.note_route(Route(turn.text, first.agent, first.tool))
    return True


async def _waiting(turn: TurnState, just_sent: list[Action]) -> list[Action]:
    """Those of this conversation, newest first."""
    told = (message.action_id for message in reversed(await turn.history()))
    ids = dict.fromkeys([*(action.id for action in just_sent), *filter(None, told)])
    found = [await turn.crew.gate.records.get(Action, action_id) for action_id in ids]
    return [action for action in found if action and action.waits_for_staff]


def _ask(turn: TurnState, actions: list[Action]) -> None:
    turn.note_route(Route(turn.text, actions[0].agent, actions[0].tool))
    turn.withdrawing = [action.id for action in actions]
    turn.parts.append(Part("needs_input", f"{_question(turn, actions[0])}.\n{turn.say('confirm')}"))


def _question(turn: TurnState, action: Action) -> str:
    return turn.say("withdrawing", summary=action.summary.rstrip("?. "))


def _proposal(turn: TurnState, action: Action) -> Proposal:
    return Proposal.of(action, turn.workspace.tools.get(action.tool))

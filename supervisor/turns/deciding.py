"""A yes or a no in the chat."""

from supervisor.actions.decisions import WAIT_SECONDS
from supervisor.actions.record import Action
from supervisor.conversations.transcript import read_messages
from supervisor.errors import Conflict, Forbidden, RateLimited
from supervisor.specialists.parts import Part
from supervisor.turns.serving import serve_request, serve_routes
from supervisor.turns.state import TurnState
from supervisor.understanding.consent import Proposal
from supervisor.understanding.routing.router import Route
from supervisor.workspace.agents import HANDOFF, SMALL_TALK


async def open_proposals(turn: TurnState) -> list[Action]:
    """Those of the last reply."""
    found = [await turn.crew.gate.records.get(Action, action_id) for action_id in turn.expecting.proposed]
    return [action for action in found if action]


async def decides(turn: TurnState, proposed: list[Action]) -> bool:
    if not proposed:
        return False
    asked = next((action for action in proposed if action.id == turn.expecting.confirming), None)
    about, consent = asked or proposed[0], turn.crew.consent
    proposal = Proposal.of(about, turn.workspace.tools.get(about.tool))
    yes = consent.is_yes(turn.text, proposal)
    if not (yes or consent.is_no(turn.text, proposal)):
        return False
    if not await follows_last_reply(turn):
        if not turn.seen_reply:
            return False
        asked = None  # something was said in between, so this may be the answer to that
    await turn.write_message()
    turn.note_route(Route(turn.text, about.agent, about.tool))
    theirs = [action for action in proposed if action.status == "pending" and not action.waits_for_staff]
    if yes and asked:
        await _confirm(turn, asked)
    elif not yes:
        for action in [asked] if asked else theirs:
            turn.decided.append(await turn.crew.decisions.reject(action.id, turn.context.caller, "withdrawn"))
    if not theirs and not asked:  # a button or staff came first, so the reply says how things stand
        turn.decided += [await turn.crew.decisions.get(action.id) for action in proposed]
    elif asked or yes:
        turn.still_open += [action.id for action in proposed if action is not asked]
    if (question := turn.expecting.question) and question.parameter and turn.can_serve(question.request):
        for request in [question.request, *turn.expecting.queued]:
            await serve_request(turn, request)
    return True


async def hedges(turn: TurnState, proposed: list[Action]) -> bool:
    """A yes with a condition, or a 👍, confirms nothing. Unless it asks for more, the question is put again."""
    like_a_yes = turn.words.pattern("yes").match(turn.text) or not any(map(str.isalnum, turn.text))
    still_asked = any(
        a.id == turn.expecting.confirming and a.status == "pending" and not a.waits_for_staff for a in proposed
    )
    if not still_asked or not turn.seen_reply or not like_a_yes:
        return False
    first, *more = await turn.routed()
    if more or (first.is_request and first.sure and turn.words.has("request", turn.text)):
        return False
    turn.note_route(Route(turn.text, SMALL_TALK))
    turn.parts.append(Part("answered", turn.say("needs_plain_yes")))
    turn.still_open += [action.id for action in proposed]
    return True


async def is_plain_answer(turn: TurnState) -> bool:
    """A yes, a no or a "never mind" that decides no action."""
    consent, expecting = turn.crew.consent, turn.expecting
    yes = consent.is_yes(turn.text)
    if yes and expecting.person_offered:
        await serve_routes(turn, [Route(turn.text, HANDOFF)])
        return True
    if not (yes or consent.is_no(turn.text)):
        return False
    if not consent.is_never_mind(turn.text) and _is_awaited(turn, yes):
        return False
    turn.note_route(Route(turn.text, SMALL_TALK))
    meant_as_yes = yes and not turn.words.has("acknowledgement", turn.text)
    turn.parts.append(Part("answered", turn.say("nothing_to_confirm" if meant_as_yes else "acknowledged")))
    return True


def _is_awaited(turn: TurnState, yes: bool) -> bool:
    """Whether an agent's own question takes the yes or no as its answer."""
    question = turn.expecting.question
    if not question:
        return turn.expecting.it_asked or turn.named_agent is not None
    tool = turn.workspace.tools.get(question.request.tool or "")
    parameter = tool.parameters.get(question.parameter or "") if tool else None
    return yes or bool(parameter and parameter.type == "boolean")


async def follows_last_reply(turn: TurnState) -> bool:
    """Not where the reply was saved after this message arrived, or where anything has been said since."""
    last = await read_messages(turn.crew.gate.records.store, turn.conversation.id, -1, 1)
    return turn.seen_reply and [message.id for message in last] == [turn.expecting.reply_id]


async def _confirm(turn: TurnState, action: Action) -> None:
    context, decisions = turn.context, turn.crew.decisions
    wait = min(WAIT_SECONDS, max(context.budget.seconds_left - 0.05, 0))
    try:
        turn.decided.append(await decisions.confirm_as_customer(action.id, context.caller, action.token or "", wait))
    except Conflict:
        turn.parts.append(Part("declined", turn.say("paused"), offer_person=True))
    except RateLimited:
        turn.parts.append(Part("declined", turn.say("too_many_waiting")))
    except Forbidden as refusal:
        if refusal.code == "needs_staff":
            turn.decided.append(await decisions.get(action.id))
        else:
            turn.parts.append(Part("declined", turn.say("forbidden")))

"""New values for the request just served: "no, make it 10", "and the other one?"."""

import re

from supervisor.actions.record import Action
from supervisor.turns.retyping import mended_text
from supervisor.turns.state import TurnState
from supervisor.understanding.routing.mentions import DECLINING
from supervisor.understanding.routing.router import Route
from supervisor.workspace.agents import HANDOFF, SMALL_TALK

LONGEST_WORDS = 28


async def amends(turn: TurnState, proposed: list[Action]) -> bool:
    served, text, has = turn.expecting.served, turn.text, turn.words.has
    if not served or not turn.crew.settings.direct or not turn.can_serve(served) or len(text.split()) > LONGEST_WORDS:
        return False
    agreeing = bool(proposed and turn.words.pattern("yes").match(text))
    correcting = has("correction", text) or has("refusing_start", text) or agreeing
    adding = has("follow_up", text) and not correcting
    if not (correcting or adding or re.search(r"\d", text) or has("in_full", text) or await _is_bare_name(turn)):
        return False
    direct = turn.direct(served)
    if direct.tool.search:
        return False
    if turn.workspace.proposes(direct.tool):
        if turn.crew.router.mentions.kind(direct.tool.name, text) or (adding and "?" in text and not proposed):
            return False
    reading = await direct.read(text)
    if mended := await mended_text(turn, direct, reading, correcting=correcting):
        reading, adding = mended, False
    elif not direct.says_no_more(reading, repeating=correcting):
        return False
    if adding:  # an amount was for the first thing alone
        kept = {name: v for name, v in served.arguments.items() if direct.tool.parameters[name].type != "money"}
        direct = turn.direct(served.model_copy(update={"arguments": kept, "currency": None}))
    turn.note_route(Route(text, served.agent, served.tool))
    turn.parts += await direct.serve(reading)
    if not adding:
        await _replace(turn, [action for action in proposed if action.tool == served.tool][-1:])
    return True


async def drop_if_corrected(turn: TurnState, proposed: list[Action]) -> None:
    """A whole new request replaces the last proposal only where the customer says that it does."""
    if len(proposed) != 1 or proposed[0].waits_for_staff:
        return
    (earlier,), text, has = proposed, turn.text, turn.words.has
    same_tool = any(part.action and part.action.tool == earlier.tool for part in turn.parts)
    fragment = len(text.split()) <= 6 and not has("request", text) and not has("follow_up", text)
    known = earlier.tool in turn.workspace.tools
    if (
        has("refusing_start", text)
        or (known and turn.crew.router.mentions.kind(earlier.tool, text) in DECLINING)
        or (has("replacing", text) and any(part.action or part.question for part in turn.parts))
        or (same_tool and (has("correction", text) or (fragment and turn.talking_to)))
    ):
        await _replace(turn, [earlier])


async def _is_bare_name(turn: TurnState) -> bool:
    if len(turn.text.split()) > 4 or turn.words.has("request", turn.text.replace("?", "")):
        return False
    first = (await turn.routed())[0]
    return not (first.sure and first.agent in (SMALL_TALK, HANDOFF))


async def _replace(turn: TurnState, earlier: list[Action]) -> None:
    again = {part.action.id for part in turn.parts if part.action}
    for action in earlier:
        if action.id not in again and action.status == "pending":
            await turn.write_message()
            if (await turn.crew.decisions.reject(action.id, turn.context.caller, "replaced")).status == "rejected":
                turn.replaced.append(action.id)

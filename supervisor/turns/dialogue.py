"""Reads a message in the light of the last reply: a yes or no, an answer, a correction, or something new."""

from supervisor.specialists.direct import LookupFailed
from supervisor.specialists.parts import part_of
from supervisor.turns.amending import amends, drop_if_corrected
from supervisor.turns.answering import answers_question, stays_with_agent
from supervisor.turns.deciding import decides, hedges, is_plain_answer, open_proposals
from supervisor.turns.serving import serve_routes
from supervisor.turns.state import TurnState
from supervisor.turns.withdrawing import withdraws


async def respond(turn: TurnState) -> None:
    """Each reading either serves the message and says so, or leaves it untouched for the next."""
    proposed = await open_proposals(turn)
    try:
        if (
            await withdraws(turn, proposed)
            or await decides(turn, proposed)
            or await is_plain_answer(turn)
            or await answers_question(turn)
            or await amends(turn, proposed)
            or await hedges(turn, proposed)
            or await stays_with_agent(turn)
        ):
            return
    except LookupFailed as failure:
        turn.parts.append(part_of(failure.outcome))
        return
    await serve_routes(turn, await turn.routed())
    await drop_if_corrected(turn, proposed)

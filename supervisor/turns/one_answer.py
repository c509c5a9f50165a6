"""With a model, what several agents answered becomes one answer."""

from supervisor.gate.context import CallContext
from supervisor.specialists.parts import Part
from supervisor.turns.crew import Crew
from supervisor.turns.delegated import asks
from supervisor.turns.shares import THE_MODEL


async def as_one_answer(crew: Crew, context: CallContext, parts: list[Part]) -> list[Part]:
    """Failures, refusals, questions and cited answers keep their own words. Templates alone need no model."""
    answers = [part for part in parts if part.source and not part.citations and not asks(part.text)]
    sources = {part.source for part in answers}
    if not crew.model_agents or len(sources) < 2 or sources.isdisjoint(crew.remote_agents):
        return parts
    if crew.shares.is_full(THE_MODEL):
        return parts
    with crew.shares.taking(THE_MODEL):
        text = await crew.model_agents.joiner.joined(context, [part.text for part in answers])
    return [Part("answered", text), *(part for part in parts if part not in answers)] if text else parts

"""Puts a question to the documents: an answer, or the titles that come nearest, or what is to be done without them."""

from dataclasses import replace

from supervisor.dialogue.commands import Command, Search, Unable
from supervisor.dialogue.events import CameNear, Event, Used
from supervisor.dialogue.state import Details, Lead
from supervisor.gate.context import CallContext, Outcome
from supervisor.retrieval.passage import Focus
from supervisor.specialists.parts import Part, part_of
from supervisor.turns.crew import Crew

NOTHING_BETTER = (Unable("not_in_documents"), Unable("out_of_scope"))
"""Titles are offered in place of these, and not of a question or of a request to sign in."""


async def look_up(crew: Crew, search: Search, context: CallContext) -> tuple[Part | None, list[Command | Event]]:
    """What the reply gains, and what the dialogue is to hear."""
    leads = search.leads
    for agent, name in search.places:
        outcome = await _outcome(crew, search, context, agent, name)
        part, used = part_of(outcome, search=True), Used(agent, name, search.question, Details())
        leads = leads or tuple(
            Lead(title=title, agent=agent, tool=name, document=passage.document, passage=passage.id)
            for title, passage in outcome.result.nearest.items()
        )
        # Where the documents were the one place to look, the tool has its own words for finding nothing.
        is_last_word = search.otherwise == Unable("not_in_documents") and not search.places[1:]
        if part.status != "declined" or (is_last_word and not leads):
            return part, [used]
    if isinstance(search.otherwise, Search):
        return None, [replace(search.otherwise, leads=leads)]
    if leads and search.otherwise in NOTHING_BETTER:
        asked = Used(leads[0].agent, leads[0].tool, search.question, Details())
        return None, [Unable("no_sure_answer"), asked, CameNear(leads)]
    return None, [search.otherwise]


async def _outcome(crew: Crew, search: Search, context: CallContext, agent: str, name: str) -> Outcome:
    gate = crew.gate
    tool, owner = gate.workspace.tools[name], gate.workspace.agents[agent]
    arguments = dict.fromkeys(tool.parameters, search.question)
    focus = Focus(search.about, (search.picked.document, search.picked.passage) if search.picked else None)
    with crew.shares.taking(agent):
        return gate.denial(context, owner, tool) or await gate.call(context, owner, name, arguments, focus=focus)

"""What is said where no specialist takes the message."""

from dataclasses import replace

from babel.lists import format_list

from supervisor.dialogue.state import Choice, Question, Request
from supervisor.specialists.direct import numbered
from supervisor.specialists.parts import Part
from supervisor.turns.state import TurnState
from supervisor.understanding.routing.examples import FEW_EXAMPLES
from supervisor.understanding.routing.features import IDENTIFIER
from supervisor.understanding.routing.mentions import DECLINING, UNDONE
from supervisor.understanding.routing.router import Route
from supervisor.workspace.agents import HANDOFF, SMALL_TALK

MAX_TOPICS = 6
PROBABLY = 0.6


async def when_unsure(turn: TurnState, route: Route) -> Part:
    """With no model to ask: the documents, if they are a likely place and they answer; else a question."""
    workspace = turn.crew.gate.workspace
    searches = [(agent, tool) for agent, tool in route.options if tool and workspace.tools[tool].search]
    if route.mention == "hypothetical" and (found := await _from_documents(turn, route.text, _all_searches(turn))):
        return found
    if route.mention == UNDONE and not turn.expecting.proposed:
        return Part("declined", turn.say("no_tool"), offer_person=True)
    if route.mention in (*DECLINING, "hypothetical") or (route.mention and not route.options):
        return Part("answered", turn.say("left_alone" if route.mention in DECLINING else "only_if_asked"))
    if searches and route.options[0] == searches[0]:
        if found := await _from_documents(turn, route.text, searches):
            return found
        route = replace(route, options=route.options[1:])
        if not route.options:
            return Part("declined", turn.say("not_in_documents"), offer_person=True)
    if not route.is_request and not route.mention and (route.confidence >= PROBABLY or not route.options):
        return small_talk(turn, route.text) if route.agent == SMALL_TALK else await out_of_scope(turn, route.text)
    choices = [Choice(label=_title(turn, agent, tool), value=[agent, tool]) for agent, tool in route.options]
    if not choices:
        return Part("needs_input", turn.say("not_understood", topics=_topics(turn)), missed=True)
    text = (
        turn.say("is_it_this", title=choices[0].label)
        if len(choices) == 1
        else "\n".join([turn.say("which"), *numbered(choices)])
    )
    return Part(
        "needs_input",
        text,
        question=Question(request=Request(agent=route.agent, text=route.text), choices=choices),
        missed=True,
    )


def _all_searches(turn: TurnState) -> list[tuple[str, str]]:
    workspace = turn.workspace
    return [
        (agent.name, tool)
        for agent in workspace.agents.values()
        for tool in agent.tools
        if workspace.tools[tool].search and workspace.may_use(turn.context.caller, agent, tool)
    ]


async def _from_documents(turn: TurnState, text: str, searches: list[tuple[str, str]]) -> Part | None:
    question = " ".join(IDENTIFIER.sub("", text).split())  # no document holds the customer's own id
    for agent, tool in searches[:2] if question else ():
        (part,) = await turn.direct(Request(agent=agent, tool=tool, text=question)).serve()
        if part.status != "declined":
            return part
    return None


def _title(turn: TurnState, agent: str, tool: str | None) -> str:
    workspace, language = turn.crew.gate.workspace, turn.context.language
    if tool:
        title = workspace.tools[tool].title_in(language)
    elif agent in turn.crew.remote_agents:
        title = workspace.agents[agent].title_in(language)
    else:
        title = (
            turn.say("a_person")
            if agent == HANDOFF
            else turn.say("something_about", topic=workspace.agents[agent].title_in(language))
        )
    return title[:1].upper() + title[1:]


async def out_of_scope(turn: TurnState, text: str) -> Part:
    """A few examples cannot tell the router all that the documents cover, so those are asked first."""
    tried = {call.tool for call in turn.context.calls}
    unlearnt = [
        (agent, tool)
        for agent, tool in _all_searches(turn)
        if tool not in tried and len(turn.workspace.tools[tool].examples) < FEW_EXAMPLES
    ]
    if unlearnt and turn.words.has("request", text) and (found := await _from_documents(turn, text, unlearnt)):
        if found.status == "answered":
            return found
    return Part("declined", turn.say("out_of_scope", topics=_topics(turn)), missed=True)


def small_talk(turn: TurnState, text: str) -> Part:
    has = turn.crew.reader.words.has
    kinds = {"goodbye": "goodbye", "thanks": "thanks", "acknowledgement": "acknowledged"}
    name = next((reply for concept, reply in kinds.items() if has(concept, text)), "greeting")
    return Part("answered", turn.say(name, topics=_topics(turn)))


def _topics(turn: TurnState) -> str:
    """A guest hears of all that signing in would give; no one hears of what needs a role that they lack."""
    workspace, context = turn.crew.gate.workspace, turn.context
    caller = replace(context.caller, guest=False)
    titles = [
        agent.title_in(context.language) for agent in workspace.agents.values() if workspace.may_use(caller, agent)
    ]
    return format_list(titles[:MAX_TOPICS] or [workspace.config.name], locale=context.language)

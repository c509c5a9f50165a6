"""Gives each routed request to the specialist that should have it."""

from contextlib import suppress
from dataclasses import replace

from babel.lists import format_list

from supervisor.errors import ModelFailed
from supervisor.routing.features import IDENTIFIER
from supervisor.routing.router import Route
from supervisor.specialists.direct import LookupFailed, numbered
from supervisor.specialists.parts import Choice, Part, Question, Request, part_of, stopped
from supervisor.turns.state import TurnState
from supervisor.workspace.agents import HANDOFF, OUT_OF_SCOPE, SMALL_TALK

MAX_TOPICS = 6


async def serve_routes(turn: TurnState, routes: list[Route]) -> None:
    """Reads come before actions, and the handoff comes last."""
    workspace = turn.crew.gate.workspace
    turn.unsure |= any(not (route.sure and route.sure_of_tool) for route in routes)
    try:
        routes = [route if route.sure else await _by_what_it_names(turn, route) for route in routes]
        routes = [route if route.sure else await _second_opinion(turn, route) for route in routes]
    except ModelFailed as error:
        turn.parts.append(stopped(error, turn.crew.gate.phrases, turn.context.language))
    finally:
        for route in routes:
            turn.note_route(route)

    def place(route: Route) -> int:
        return (
            2 if route.agent == HANDOFF else int(bool(route.tool and workspace.proposes(workspace.tools[route.tool])))
        )

    for route in sorted(routes, key=place):
        await _serve_route(turn, route)


async def serve_request(turn: TurnState, request: Request) -> None:
    """On the direct path. One question is asked at a time, so a second waits for the answer to the first."""
    parts = await turn.direct(request).serve()
    if any(part.question for part in parts) and any(part.question for part in turn.parts):
        turn.queued.append(request)
    else:
        turn.parts += parts


async def _by_what_it_names(turn: TurnState, route: Route) -> Route:
    """ "Where is my kettle" could be out of scope, until the kettle turns out to be among the customer's own things."""
    if len(route.options) != 1 or route.mention or route.denied or not turn.crew.settings.direct:
        return route
    ((agent, tool),) = route.options
    if not tool or not any(parameter.listed_by for parameter in turn.workspace.tools[tool].parameters.values()):
        return route
    with suppress(LookupFailed):
        reading = await turn.direct(Request(agent=agent, tool=tool, text=route.text)).read(route.text)
        if any(reference.values for reference in reading.references.values()):
            return replace(route, agent=agent, tool=tool, sure=True, sure_of_tool=True)
    return route


async def _second_opinion(turn: TurnState, route: Route) -> Route:
    context = turn.context
    if not turn.crew.router_agent:
        return route
    agent = await turn.crew.router_agent.choose(route.text, await turn.history(), context.caller, context.budget)
    if not agent:
        return route
    agreed = agent == route.agent
    denied = route.denied and agreed
    return replace(
        route, agent=agent, tool=route.tool if agreed else None, sure=True, sure_of_tool=False, denied=denied
    )


async def _serve_route(turn: TurnState, route: Route) -> None:
    gate = turn.crew.gate
    if route.denied and (route.sure or not route.options):
        reason = "needs_sign_in" if turn.context.caller.guest else "forbidden"
        turn.parts.append(Part("needs_sign_in" if turn.context.caller.guest else "declined", turn.say(reason)))
    elif not route.sure:
        turn.parts.append(await _when_unsure(turn, route))
    elif route.agent == HANDOFF:
        turn.parts.append(Part("handed_off", "", wants_person=True))
    elif route.agent == SMALL_TALK:
        turn.parts.append(_small_talk(turn, route.text))
    elif route.agent == OUT_OF_SCOPE:
        turn.parts.append(Part("declined", turn.say("out_of_scope", topics=_topics(turn)), missed=True))
    elif denial := gate.denial(turn.context, gate.workspace.agents[route.agent], None):
        turn.parts.append(part_of(denial))
    else:
        await _serve_in_domain(turn, route)


async def _serve_in_domain(turn: TurnState, route: Route) -> None:
    crew, request = turn.crew, Request(agent=route.agent, tool=route.tool, text=route.text)
    direct = crew.settings.direct and route.sure_of_tool and route.tool
    searches = bool(route.tool and crew.gate.workspace.tools[route.tool].search)
    if remote := crew.remote_agents.get(route.agent):
        turn.talking_to = route.agent
        turn.parts += await remote.serve(turn.context, request, await turn.history())
    elif crew.model_agents and (searches or not direct):
        turn.talking_to = route.agent
        request.tool = route.tool if direct else None
        turn.parts += await crew.model_agents.serve(turn.context, request, await turn.history())
    elif direct:
        await serve_request(turn, request)
    elif route.sure_of_tool:
        turn.parts.append(Part("declined", turn.say("no_tool"), offer_person=True))
    else:
        turn.parts.append(await _when_unsure(turn, route))


async def _when_unsure(turn: TurnState, route: Route) -> Part:
    """With no model to ask: the documents, if they are a likely place and they answer; else a question."""
    workspace = turn.crew.gate.workspace
    searches = [(agent, tool) for agent, tool in route.options if tool and workspace.tools[tool].search]
    if route.mention == "hypothetical" and (found := await _from_documents(turn, route.text, _all_searches(turn))):
        return found
    if route.mention in ("negated", "hypothetical") or (route.mention and not route.options):
        return Part("answered", turn.say("left_alone" if route.mention == "negated" else "only_if_asked"))
    if searches and route.options[0] == searches[0]:
        if found := await _from_documents(turn, route.text, searches):
            return found
        route = replace(route, options=route.options[1:])
        if not route.options:
            return Part("declined", turn.say("not_in_documents"), offer_person=True)
    if not route.is_request and not route.mention and (route.confidence >= 0.6 or not route.options):
        declined = Part("declined", turn.say("out_of_scope", topics=_topics(turn)), missed=True)
        return _small_talk(turn, route.text) if route.agent == SMALL_TALK else declined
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
    else:
        title = (
            turn.say("a_person")
            if agent == HANDOFF
            else turn.say("something_about", topic=workspace.agents[agent].title_in(language))
        )
    return title[:1].upper() + title[1:]


def _small_talk(turn: TurnState, text: str) -> Part:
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

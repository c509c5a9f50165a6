"""Gives each routed request to the specialist that should have it."""

from contextlib import suppress
from dataclasses import replace

from supervisor.dialogue.state import Request
from supervisor.errors import ModelFailed
from supervisor.specialists.direct import LookupFailed
from supervisor.specialists.parts import Part, part_of, stopped
from supervisor.turns.fallbacks import out_of_scope, small_talk, when_unsure
from supervisor.turns.shares import THE_MODEL
from supervisor.turns.state import TurnState
from supervisor.understanding.routing.router import Route
from supervisor.workspace.agents import HANDOFF, OUT_OF_SCOPE, SMALL_TALK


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
    with turn.crew.shares.taking(request.agent):
        parts = await turn.direct(request).serve()
    if any(part.question for part in parts) and any(part.question for part in turn.parts):
        turn.queued.append(request)
    else:
        turn.parts += parts


async def _by_what_it_names(turn: TurnState, route: Route) -> Route:
    """ "Where is my kettle" could be out of scope, until the kettle turns out to be among the customer's own things."""
    if not route.options or route.mention or route.doubtful or route.denied or not turn.crew.settings.direct:
        return route
    (agent, tool), *rivals = route.options
    if rivals and (route.is_request or (tool and turn.workspace.proposes(turn.workspace.tools[tool]))):
        return route
    if not tool or not any(parameter.listed_by for parameter in turn.workspace.tools[tool].parameters.values()):
        return route
    with suppress(LookupFailed):
        reading = await turn.direct(Request(agent=agent, tool=tool, text=route.text)).read(route.text)
        if any(reference.values for reference in reading.references.values()):
            return replace(route, agent=agent, tool=tool, sure=True, sure_of_tool=True)
    return route


async def _second_opinion(turn: TurnState, route: Route) -> Route:
    context = turn.context
    if not turn.crew.router_agent or turn.crew.shares.is_full(THE_MODEL):
        return route
    with turn.crew.shares.taking(THE_MODEL):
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
        turn.parts.append(await when_unsure(turn, route))
    elif route.agent == HANDOFF:
        turn.parts.append(Part("handed_off", "", wants_person=True))
    elif route.agent == SMALL_TALK:
        turn.parts.append(small_talk(turn, route.text))
    elif route.agent == OUT_OF_SCOPE:
        turn.parts.append(await out_of_scope(turn, route.text))
    elif denial := gate.denial(turn.context, gate.workspace.agents[route.agent], None):
        turn.parts.append(part_of(denial))
    else:
        await _serve_in_domain(turn, route)


async def _serve_in_domain(turn: TurnState, route: Route) -> None:
    crew, request = turn.crew, Request(agent=route.agent, tool=route.tool, text=route.text)
    direct = crew.settings.direct and route.sure_of_tool and route.tool
    searches = bool(route.tool and crew.gate.workspace.tools[route.tool].search)
    written_by_model = searches and not crew.shares.is_full(THE_MODEL)
    if remote := crew.remote_agents.get(route.agent):
        turn.talking_to = route.agent
        with crew.shares.taking(route.agent):
            turn.parts += await remote.serve(turn.context, request, await turn.history())
    elif crew.model_agents and (written_by_model or not direct):
        turn.talking_to = route.agent
        request.tool = route.tool if direct else None
        with crew.shares.taking(THE_MODEL):
            turn.parts += await crew.model_agents.serve(turn.context, request, await turn.history())
    elif direct:
        await serve_request(turn, request)
    elif route.sure_of_tool:
        turn.parts.append(Part("declined", turn.say("no_tool"), offer_person=True))
    else:
        turn.parts.append(await when_unsure(turn, route))

"""Plays the cases, and marks each turn."""

from collections.abc import Callable
from typing import Any

from pydantic import BaseModel

from supervisor.app import running
from supervisor.conversations.turn import RouteView, Usage
from supervisor.desk.review import turn_of
from supervisor.evaluation.answers import Facts, is_cited
from supervisor.evaluation.cases import NO_TOOL, Case, Expected, same_arguments
from supervisor.evaluation.scratch import Scratch
from supervisor.turns.service import ChatRequest
from supervisor.turns.view import TurnView
from supervisor.workspace import Workspace
from supervisor.workspace.agents import BUILT_IN, OUT_OF_SCOPE, SMALL_TALK

UNFINISHED = ("failed", "budget_exceeded")
LABELS = ("routes", "all_routes", "tools", "arguments", "status", "facts", "cites")


class Guess(BaseModel):
    """The local classifier alone, on the message that opens a case."""

    confidence: float
    sure: bool
    right: bool


class Marked(BaseModel):
    case: int
    line: int
    text: str
    expected: dict[str, Any]
    agents: list[str]
    tools: list[str]
    arguments: dict[str, Any]
    status: str
    reply: str
    cited: list[str]
    lacking: dict[str, list[str]]
    """The `facts` and `cites` that the reply does not have."""
    marks: dict[str, bool]
    """Of agent, tool, arguments, status, facts and cites, those that the case gives."""
    unexpected_proposal: bool
    no_model: bool
    classifier: Guess | None
    usage: Usage

    @property
    def right(self) -> bool:
        return all(self.marks.values())

    @property
    def has_the_right_tool(self) -> bool:
        """Through whichever agent."""
        is_over = self.status not in UNFINISHED or self.status in self.expected.get("status", [])
        return is_over and set(self.tools) <= set(self.expected["tools"])


async def play(
    scratch: Scratch, cases: list[Case], advance: Callable[[], None], agent: str | None = None
) -> list[Marked]:
    """One turn at a time, so that none is slowed by another. With `agent`, that one gets every message."""
    marked, facts = [], Facts(scratch.built.workspace)
    async with running(scratch.settings, scratch.built, housekeeping=False) as services:
        for case in cases:
            conversation = None
            for expected in case.turns:
                request = ChatRequest(message=expected.text, conversation_id=conversation, agent=agent)
                turn = await services.turns.chat(case.caller, request)
                unsure = (await turn_of(services.records, turn.turn_id)).needs_review
                guess = None
                if not conversation and (expected.routes or expected.all_routes):
                    routes = await services.router.route(expected.text, case.caller)
                    guess = _guess(expected, [route.view() for route in routes])
                lacking = _lacking(expected, turn, facts, scratch.remote)
                marked.append(_mark(services.workspace, case.number, expected, turn, guess, unsure, lacking))
                conversation = turn.conversation_id
                advance()
    return marked


def _mark(
    workspace: Workspace,
    case: int,
    expected: Expected,
    turn: TurnView,
    guess: Guess | None,
    unsure: bool,
    lacking: dict[str, list[str]],
) -> Marked:
    routes = _requests(turn.routes)
    agents, proposed = _agents(expected, routes), _proposed(workspace, turn)
    tools = list(dict.fromkeys([*proposed, *_tools(expected, turn, routes)])) or [NO_TOOL]
    calls = [(call.tool, call.arguments) for call in turn.tool_calls] + [(a.tool, a.arguments) for a in turn.actions]
    calls = [(tool, arguments) for tool, arguments in calls if tool in expected.tools and tool in workspace.tools]
    marks = {}
    if expected.routes or expected.all_routes:
        marks["agent"] = _agents_are_right(expected, agents)
    if expected.tools:
        marks["tool"] = marks.get("agent", True) and set(tools) <= set(expected.tools)
    if expected.arguments:
        marks["arguments"] = any(same_arguments(workspace, *call, expected.arguments) for call in calls)
    if expected.status:
        marks["status"] = turn.status in expected.status
    marks |= {name: not missing for name, missing in lacking.items()}
    if turn.status in UNFINISHED and turn.status not in expected.status:
        marks = dict.fromkeys(marks, False)
    served = not unsure and all(r.agent in BUILT_IN or (r.tool and turn.status != "declined") for r in routes)
    labels = {name: getattr(expected, name) for name in LABELS}
    return Marked(
        case=case,
        line=expected.line,
        text=expected.text,
        expected={name: label for name, label in labels.items() if label},
        agents=agents,
        tools=tools,
        arguments=calls[-1][1] if calls else {},
        status=turn.status,
        reply=turn.reply,
        cited=list(dict.fromkeys(citation.document for citation in turn.citations)),
        lacking={name: missing for name, missing in lacking.items() if missing},
        marks=marks,
        unexpected_proposal=bool(expected.tools) and not set(proposed) <= set(expected.tools),
        no_model=bool(marks) and all(marks.values()) and served and not turn.usage.model_calls,
        classifier=guess,
        usage=turn.usage,
    )


def _lacking(expected: Expected, turn: TurnView, facts: Facts, remote: list[str]) -> dict[str, list[str]]:
    """A remote agent gives only text, so it cites a source by naming it."""
    is_remote = any(route.agent in remote for route in turn.routes)

    def holds(fact: str) -> bool:
        return facts.holds(turn.reply, fact, turn.language)

    def cites(source: str) -> bool:
        return is_cited(source, turn.citations) or (is_remote and holds(source))

    return {
        name: [" | ".join(wordings) for wordings in needed if not any(map(is_met, wordings))]
        for name, needed, is_met in (("facts", expected.facts, holds), ("cites", expected.cites, cites))
        if needed
    }


def _guess(expected: Expected, routes: list[RouteView]) -> Guess:
    routes = _requests(routes)
    return Guess(
        confidence=min(route.confidence for route in routes),
        sure=all(route.sure for route in routes),
        right=_agents_are_right(expected, _agents(expected, routes)),
    )


def _requests(routes: list[RouteView]) -> list[RouteView]:
    """A greeting beside a request is no second request."""
    return [route for route in routes if route.agent != SMALL_TALK] or routes


def _agents(expected: Expected, routes: list[RouteView]) -> list[str]:
    """Small talk is one way to be out of scope."""
    as_one = OUT_OF_SCOPE in expected.routes and SMALL_TALK not in expected.routes
    return list(dict.fromkeys(OUT_OF_SCOPE if as_one and r.agent == SMALL_TALK else r.agent for r in routes))


def _agents_are_right(expected: Expected, agents: list[str]) -> bool:
    if expected.all_routes:
        return set(agents) == set(expected.all_routes)
    return bool(agents) and set(agents) <= set(expected.routes)


def _proposed(workspace: Workspace, turn: TurnView) -> list[str]:
    """A chain proposes under its own name, not its last step's."""
    names = [call.tool for call in turn.tool_calls if call.outcome == "proposed"]
    steps = {step.tool for name in names for step in workspace.tools[name].chain or ()}
    return [name for name in names if name not in steps]


def _tools(expected: Expected, turn: TurnView, routes: list[RouteView]) -> list[str]:
    """The router's choice or, where a model served, its calls. A model may look things up on its way."""
    if not turn.usage.model_calls:
        return [route.tool or NO_TOOL for route in routes]
    called = [call.tool for call in turn.tool_calls]
    return [tool for tool in called if tool in expected.tools] or ([] if NO_TOOL in expected.tools else called)

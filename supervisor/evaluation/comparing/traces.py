"""What of a turn is compared, and the first way in which two turns differ. Wording is not compared."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal, Self

from supervisor.actions.record import Action
from supervisor.conversations.turn import RouteView, Turn
from supervisor.desk.episode import Decision
from supervisor.evaluation.terminal import call_text
from supervisor.values import in_any_order
from supervisor.workspace import Workspace

Kind = Literal["routed", "model", "confirmed", "read", "proposed"]
Arguments = dict[str, Any]
NOTHING = "nothing"


@dataclass(frozen=True)
class Difference:
    kind: Kind
    group: str
    """The same for all turns that differ in this way."""
    was: str
    now: str
    hangs_on: Literal["things", "rows", "answer"] = "things"
    """Data that has moved on could explain it too: as in `Moved`."""


@dataclass(frozen=True)
class Trace:
    routes: list[str]
    decided: list[str]
    calls: list[tuple[str, Arguments]]
    """Of the tools that were routed to. Looking up candidates is no part of it."""
    proposals: list[tuple[str, str]]
    outcomes: list[tuple[str, str]]
    sources: list[str]
    status: str

    @classmethod
    def of(cls, workspace: Workspace, turn: Turn, proposed: list[Action], decided: list[tuple[str, Decision]]) -> Self:
        searches = {name for name, tool in workspace.tools.items() if tool.search}
        wanted = {route.tool for route in turn.routes} - searches
        calls = [call for call in turn.tool_calls if call.tool in wanted]
        return cls(
            routes=route_names(turn.routes),
            decided=sorted(f"{tool} {decision}" for tool, decision in decided),
            calls=_distinct((call.tool, in_any_order(call.arguments)) for call in calls),
            proposals=[(action.tool, _proposal(action)) for action in proposed],
            outcomes=_distinct((call.tool, call.outcome) for call in calls),
            sources=sorted({citation.document for citation in turn.citations}),
            status="" if decided else turn.status,  # it would tell the action's outcome, and no action is run
        )


def route_names(routes: Iterable[RouteView]) -> list[str]:
    return _distinct(f"{route.agent}/{route.tool}" if route.tool else route.agent for route in routes)


def first_difference(workspace: Workspace, was: Trace, now: Trace) -> Difference | None:
    """In the order in which one leads to another."""
    subject = _joined(now.routes)
    if was.routes != now.routes:
        return rerouted(was.routes, now.routes)
    if was.decided != now.decided:
        return _plain("confirmed", "", _joined(was.decided), _joined(now.decided))
    if was.calls != now.calls:
        return read_otherwise(workspace, was.calls, now.calls)
    if was.outcomes != now.outcomes:
        kind: Kind = "proposed" if was.proposals or now.proposals else "read"
        before, after = (_joined(outcome for _, outcome in each.outcomes) for each in (was, now))
        return _plain(kind, subject, before, after, True)
    if was.proposals != now.proposals:
        tools = _joined(_distinct(tool for tool, _ in [*was.proposals, *now.proposals]))
        before, after = (_joined(words for _, words in each.proposals) for each in (was, now))
        return Difference("proposed", f"{tools}: {_what_of_it(before, after)}", before, after, "answer")
    if was.sources != now.sources:
        return _plain("read", "sources", _joined(was.sources), _joined(now.sources), True)
    return _plain("read", subject, was.status, now.status, True) if was.status != now.status else None


def rerouted(was: list[str], now: list[str]) -> Difference:
    return _plain("routed", "", _joined(was), _joined(now))


def read_otherwise(
    workspace: Workspace, was: list[tuple[str, Arguments]], now: list[tuple[str, Arguments]]
) -> Difference:
    before, after = (_joined(call_text(*call) for call in calls) for calls in (was, now))
    tools = _joined(_distinct(tool for tool, _ in [*was, *now]))
    if [tool for tool, _ in was] != [tool for tool, _ in now]:
        change = "not called" if len(now) < len(was) else "called where it was not"
        return Difference("read", f"{tools}: {change}", before, after, "rows")
    differing = [
        (name, workspace.tools[tool].parameters.get(name))
        for (tool, old), (_, new) in zip(was, now, strict=True)
        for name in sorted({*old, *new})
        if old.get(name) != new.get(name)
    ]
    is_picked = any(parameter and parameter.listed_by for _, parameter in differing)
    group = f"{tools}: {', '.join(_distinct(name for name, _ in differing))}"
    return Difference("read", group, before, after, "rows" if is_picked else "things")


def _plain(kind: Kind, subject: str, was: str, now: str, by_the_answer: bool = False) -> Difference:
    group = f"{subject}: {was} → {now}" if subject else f"{was} → {now}"
    return Difference(kind, group, was, now, "answer" if by_the_answer else "things")


FOR_STAFF = ", for staff to approve"


def _proposal(action: Action) -> str:
    """A switch or a daily limit also sends an action to staff, but neither is the workspace's judgement of it."""
    by_rule = action.needs_staff and action.staff_cause in ("always", "rule", None)
    amount = f" for {action.amount.normalize():f} {action.currency}" if action.amount is not None else ""
    return call_text(action.tool, in_any_order(action.arguments)) + amount + FOR_STAFF * by_rule


def _what_of_it(before: str, after: str) -> str:
    if before.replace(FOR_STAFF, "") != after.replace(FOR_STAFF, ""):
        return "other values"
    return "now needs staff" if len(after) > len(before) else "no longer needs staff"


def _joined(parts: Iterable[str]) -> str:
    return " + ".join(parts) or NOTHING


def _distinct(items: Iterable[Any]) -> list[Any]:
    items = list(items)
    return [item for place, item in enumerate(items) if item not in items[:place]]

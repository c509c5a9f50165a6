"""How a conversation ended. It is resolved only where nothing speaks against that."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from supervisor.actions.record import Action
from supervisor.conversations.turn import Turn
from supervisor.workspace.agents import BUILT_IN

Outcome = Literal[
    "handed_off", "needed_staff", "open", "failed", "declined", "abandoned", "unhelpful", "resolved", "no_request"
]
Verdict = Literal["served", "asked", "declined", "failed", "running", "replaced", "staff", "handoff", "thumb_down"]
QUIET_SECONDS = 30 * 60
"""A question that has had no answer for this long is abandoned."""
NO_TOOL = ""

OF_A_CALL: dict[str, Verdict] = {
    "ok": "served",
    "proposed": "replaced",  # its action tells how the request goes on
    "empty": "declined",
    "refused": "declined",
    "error": "failed",
}
OF_A_TURN: dict[str, Verdict] = {
    "needs_input": "asked",
    "needs_sign_in": "asked",
    "declined": "declined",
    "failed": "failed",
    "budget_exceeded": "failed",
}
OF_AN_ACTION: dict[str, Verdict] = {
    "pending": "asked",
    "running": "running",
    "settling": "running",
    "succeeded": "served",
    "failed": "failed",
    "unknown": "failed",
    "stale": "failed",
    "expired": "asked",
    "rejected": "declined",
}


class Step(NamedTuple):
    at: float
    verdicts: dict[str, Verdict]
    """By request: a tool, or an action."""


def verdicts_of_turn(turn: Turn) -> dict[str, Verdict]:
    verdicts = {call.tool: OF_A_CALL[call.outcome] for call in turn.tool_calls}
    if turn.status == "needs_sign_in":
        verdicts = {tool: "asked" if verdict == "declined" else verdict for tool, verdict in verdicts.items()}
    if verdict := OF_A_TURN.get(turn.status):
        if verdict not in verdicts.values():
            uncalled = (route.tool for route in turn.routes if route.sure and route.tool not in verdicts)
            verdicts[next(filter(None, uncalled), NO_TOOL)] = verdict
    elif turn.status == "answered" and not verdicts and _is_a_models_own_answer(turn):
        verdicts[NO_TOOL] = "served"
    return verdicts


def _is_a_models_own_answer(turn: Turn) -> bool:
    return bool(turn.usage.model_calls) and any(route.agent not in BUILT_IN for route in turn.routes)


def verdict_of_action(action: Action) -> Verdict:
    reason = action.result.reason if action.result else None
    if action.approver == "admin" or reason == "resolved":
        return "staff"
    return "replaced" if reason == "replaced" else OF_AN_ACTION[action.status]


def outcome_of(steps: Iterable[Step], now: float) -> Outcome:
    """A request stays as it was left, until the same tool serves it. One with no tool is put right by any."""
    requests: dict[str, Verdict] = {}
    seen: set[Verdict] = set()
    in_turn = sorted(steps, key=lambda step: step.at)
    for _, verdicts in in_turn:
        seen.update(verdicts.values())
        if "served" in verdicts.values():
            requests.pop(NO_TOOL, None)
        requests |= {tool: each for tool, each in verdicts.items() if each != "thumb_down"}
    standing = set(requests.values())
    in_order: list[tuple[bool, Outcome]] = [
        ("handoff" in seen, "handed_off"),
        ("staff" in seen, "needed_staff"),
        ("running" in standing or ("asked" in standing and now - in_turn[-1].at < QUIET_SECONDS), "open"),
        ("failed" in standing, "failed"),
        ("declined" in standing, "declined"),
        ("asked" in standing, "abandoned"),
        ("thumb_down" in seen, "unhelpful"),
        ("served" in standing, "resolved"),
    ]
    return next((outcome for holds, outcome in in_order if holds), "no_request")

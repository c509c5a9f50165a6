"""What the tools that a model called say for themselves."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from supervisor.conversations.cards import MASK
from supervisor.dialogue.events import Used
from supervisor.dialogue.state import Details
from supervisor.gate.context import CallMade
from supervisor.specialists.parts import Part, part_of
from supervisor.values import items_of
from supervisor.workspace.tools import Tool

MISTAKES = ("invalid", "not_listed")
"""Refusals of a call that the model got wrong, which the customer need not hear of."""


def worth_telling(tools: Mapping[str, Tool], calls: Sequence[CallMade]) -> list[CallMade]:
    """Less lookups, steps of chains, and calls that were then put right."""
    real = [call for call in calls if call.outcome.reason not in MISTAKES]
    lookups = {p.listed_by for call in real for p in tools[call.tool].parameters.values()}
    lookups |= {step.tool for call in real for step in tools[call.tool].chain or ()}
    last_success = {call.tool: place for place, call in enumerate(real) if call.outcome.kind in ("ok", "proposed")}
    told = {}
    for place, call in enumerate(real):
        put_right = call.outcome.kind in ("empty", "error") and place < last_success.get(call.tool, 0)
        if call.outcome.action or (call.tool not in lookups and not put_right):
            told[call.outcome.action.id if call.outcome.action else call.outcome.text] = call
    return list(told.values())


def reply_of(tools: Mapping[str, Tool], call: CallMade) -> Part:
    part = part_of(call.outcome, search=bool(tools[call.tool].search))
    part = replace(part, used=_used(call)) if part.status in ("answered", "needs_confirmation") else part
    return replace(part, missed=part.status == "failed")


def tool_replies(tools: Mapping[str, Tool], calls: Sequence[CallMade]) -> list[Part]:
    return [reply_of(tools, call) for call in worth_telling(tools, calls)]


def _used(call: CallMade) -> Used:
    """A masked value is left out, so that it is asked for if the request is taken up again."""
    known = Details.of({name: value for name, value in call.arguments.items() if MASK not in items_of(value)}, "model")
    action = call.outcome.action.id if call.outcome.action else None
    return Used(call.agent, call.tool, "", known, action, found=call.outcome.kind != "empty")

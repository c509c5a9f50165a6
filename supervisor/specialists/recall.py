"""Keeps what tools returned, and gives it back only to a caller who could get it again."""

from collections.abc import Collection, Sequence

from supervisor.caller import Caller
from supervisor.conversations.results import ToolResult, to_keep
from supervisor.gate.context import CallContext, CallMade, Outcome
from supervisor.gate.gate import Gate
from supervisor.runners.protocol import Result
from supervisor.values import digest


def remembered(gate: Gate, context: CallContext, earlier: Sequence[ToolResult]) -> list[ToolResult]:
    """With this turn's. Passages are left out: an answer from documents must cite a search of its own turn."""
    workspace = gate.workspace
    new = [
        ToolResult(
            turn_id=context.turn_id or "",
            rights=_rights(context.caller),
            agent=call.agent,
            tool=call.tool,
            arguments=call.arguments,
            outcome="ok" if call.outcome.kind == "ok" else "empty",
            rows=call.outcome.result.rows,
            text=call.outcome.text,
            cut=call.outcome.result.cut,
        )
        for call in context.calls
        if call.outcome.kind in ("ok", "empty") and call.tool in workspace.agents[call.agent].tools
        if not workspace.last_step(workspace.tools[call.tool]).search
    ]
    return to_keep([*earlier, *new], context.masker)


def recalled(
    gate: Gate, context: CallContext, results: Sequence[ToolResult], turns: Collection[str | None]
) -> list[CallMade]:
    """Those of these turns, oldest first."""
    rights = _rights(context.caller)
    theirs = (each.masked(context.masker) for each in results if each.turn_id in turns and each.rights == rights)
    return [
        CallMade(r.agent, r.tool, r.arguments, Outcome(r.outcome, r.text, Result(rows=r.rows, cut=r.cut)))
        for r in theirs
        if may_call(gate, context, r.agent, r.tool)
    ]


def may_call(gate: Gate, context: CallContext, agent: str, tool: str) -> bool:
    """Now, which may be under another workspace than the one in which it was called."""
    owner, tools = gate.workspace.agents.get(agent), gate.workspace.tools
    if not owner or tool not in owner.tools:
        return False
    names = [tool, *(step.tool for step in tools[tool].chain or () if step.tool)]
    return not any(gate.denial(context, owner, tools[name]) for name in names)


def _rights(caller: Caller) -> str:
    return digest(caller.id, caller.guest, caller.staff, sorted(caller.roles), dict(caller.claims))

"""What a tool's `failed_if` and `pending_if` say of an answer, and the read that `settle` follows one with."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Any

from supervisor.caller import Caller
from supervisor.errors import ToolFailed
from supervisor.runners.protocol import Invocation, Result
from supervisor.templates import evaluate, fill
from supervisor.values import Row
from supervisor.workspace.tools import Settle, Tool

FIRST_WAIT, LONGEST_WAIT = 0.25, 2


def first_row(result: Result) -> Row:
    """Where a failure has nothing at `rows`, the conditions see the whole answer."""
    return result.rows[0] if result.rows else result.raw if isinstance(result.raw, dict) else {}


def holds(condition: str | None, answer: Row, call: Invocation) -> bool:
    """A key that the answer lacks is null, since a success seldom has the keys of a failure."""
    return bool(condition and evaluate(condition, {**call.scope, "result": defaultdict(type(None), answer)}))


def look_at(tools: Mapping[str, Tool], settle: Settle, call: Invocation, answer: Row) -> Invocation:
    """The read that follows a pending answer. It needs no right of the customer's, but `user_id` is still theirs."""
    reader = tools[settle.tool]
    given = {name: value for name, value in call.arguments.items() if name in reader.parameters}
    given |= fill(settle.arguments, {**call.scope, "result": answer})
    arguments: dict[str, Any] = reader.defaults()
    for name, parameter in reader.parameters.items():
        try:
            if given.get(name) is not None:
                arguments[name] = parameter.check(given[name], call.scope["now"].tzinfo)
            elif parameter.needed:
                raise ValueError("has no value")
        except ValueError as error:
            raise ToolFailed(f"`settle` cannot call {reader.name}: {name} {error}") from None
    for_staff = isinstance(reader.access, list)
    caller = Caller(f"service:{call.tool.name}", frozenset(reader.access)) if for_staff else call.caller
    return Invocation(reader, caller, arguments, call.scope | arguments, most_rows=call.most_rows, follows=True)


async def finished_read(
    run: Callable[[Invocation], Awaitable[Result]], tools: Mapping[str, Tool], call: Invocation
) -> Result:
    """Runs a read until its answer is no longer pending. Its caller sets the time limit."""
    tool, result, wait = call.tool, await run(call), FIRST_WAIT
    first = answer = _whole(result)
    while answer is not None:
        if holds(tool.failed_if, answer, call):
            raise ToolFailed("`failed_if` holds")
        if not holds(tool.pending_if, answer, call):
            break
        if not tool.settle:
            raise ToolFailed("`pending_if` holds, and the tool has no `settle`")
        await asyncio.sleep(wait)
        look, wait = look_at(tools, tool.settle, call, first or {}), min(2 * wait, LONGEST_WAIT)
        # Under this tool's conditions, so that an answer which is still pending needs no rows.
        reader = look.tool.model_copy(update={"pending_if": tool.pending_if})
        result = await run(replace(look, tool=reader, follows=False))
        if (answer := _whole(result)) is None and result.raw is None:
            raise ToolFailed(f"{look.tool.name} finds nothing of the pending answer")
    return result


def _whole(result: Result) -> Row | None:
    """A read's state stands beside its rows, so its conditions see the whole answer."""
    return result.raw if isinstance(result.raw, dict) else next(iter(result.rows), None)

"""The candidates for a value with `from`, and whether it is among the caller's own."""

from contextlib import suppress
from datetime import UTC
from typing import Any

from supervisor.caller import Caller
from supervisor.runners.dispatch import Runners
from supervisor.runners.protocol import WHOLE_ROWS, Invocation
from supervisor.store.records import now
from supervisor.values import Row, items_of
from supervisor.workspace.parameters import Parameter
from supervisor.workspace.tools import Tool


async def are_theirs(runners: Runners, tool: Tool, caller: Caller, arguments: dict[str, Any]) -> bool:
    """Looks for the values that nothing else ties to the caller, in the tool and in its preview, and for lists."""
    workspace = runners.workspace
    preview = workspace.tools.get(tool.action.preview_tool or "") if tool.action else None
    for user in filter(None, (tool, preview)):
        verdict = workspace.ownership[user.name]
        for name in verdict.among_candidates | {name for name in verdict.lists if arguments.get(name)}:
            if (value := arguments.get(name)) is None:
                return False
            listed = await candidates_for(runners, user, name, caller, arguments)
            if not all(as_compared(user.parameters[name], item) in listed for item in items_of(value)):
                return False
    return True


async def candidates_for(
    runners: Runners, tool: Tool, name: str, caller: Caller, arguments: dict[str, Any]
) -> dict[Any, Row]:
    """The first row for each value that the parameter may have, given the other arguments."""
    workspace, parameter = runners.workspace, tool.parameters[name]
    lister = workspace.tools[parameter.listed_by or ""]
    given = lister.defaults() | {n: v for n, v in arguments.items() if n in lister.parameters and n != name}
    if not await are_theirs(runners, lister, caller, given):
        return {}
    scope = runners.scope(caller, workspace.config.languages[0], now(), given)
    rows = (await runners.run(Invocation(lister, caller, given, scope, most_rows=WHOLE_ROWS))).rows
    return {as_compared(parameter, row.get(lister.value_column(row, name))): row for row in reversed(rows) if row}


def as_compared(parameter: Parameter, value: Any) -> Any:
    """A database and a parameter may write the same time in two ways."""
    if parameter.type in ("time", "datetime"):
        with suppress(ValueError):
            return parameter.check_one(value, UTC)
    return str(value)

"""Whether a value with `from` is among the caller's own candidates."""

from typing import Any

from supervisor.caller import Caller
from supervisor.runners.dispatch import Runners
from supervisor.runners.protocol import WHOLE_ROWS, Invocation
from supervisor.store.records import now
from supervisor.workspace.tools import Tool


async def are_theirs(runners: Runners, tool: Tool, caller: Caller, arguments: dict[str, Any]) -> bool:
    """Looks only for the values that nothing else ties to the caller, in the tool and in its preview."""
    workspace = runners.workspace
    preview = workspace.tools.get(tool.action.preview_tool or "") if tool.action else None
    for user in filter(None, (tool, preview)):
        for name in workspace.ownership[user.name].among_candidates:
            lister, value = workspace.tools[user.parameters[name].listed_by or ""], arguments.get(name)
            given = lister.defaults() | {n: v for n, v in arguments.items() if n in lister.parameters and n != name}
            if value is None or not await are_theirs(runners, lister, caller, given):
                return False
            scope = runners.scope(caller, workspace.config.languages[0], now(), given)
            rows = (await runners.run(Invocation(lister, caller, given, scope, most_rows=WHOLE_ROWS))).rows
            if not any(str(row.get(lister.value_column(row, name))) == str(value) for row in rows if row):
                return False
    return True

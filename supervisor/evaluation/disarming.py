"""Tools with their effects taken out, and the workspace that holds them."""

from dataclasses import replace
from typing import Any

from supervisor.workspace import Workspace
from supervisor.workspace.config import DatabaseSpec
from supervisor.workspace.kinds import Statement
from supervisor.workspace.tools import KINDS, OF_A_CALL, Tool

# No workspace can use these names, nor one with a dot: its own start with a letter.
LEDGER, NOTHING, PREVIEW = "_ledger", "_nothing", ".preview"
DO_NOTHING, FIND_NOTHING = [Statement(run="SELECT 1")], [Statement(run="SELECT 1 WHERE 0")]


def preview_apart(workspace: Workspace, tool: Tool) -> dict[str, Tool]:
    """The action, with its preview as a read tool of its own: that gets no writing connection, and can be answered."""
    if not tool.action or not tool.action.preview:
        return {tool.name: tool}
    name = tool.name + PREVIEW
    if query := tool.action.preview_sql:
        preview = running_as(tool, sql=[Statement(run=query)], name=name, action=None)
    else:
        preview = workspace.tools[tool.action.preview_tool or ""].model_copy(update={"name": name})
    action = tool.model_copy(update={"action": tool.action.model_copy(update={"preview": name}), "database": LEDGER})
    return {name: preview, tool.name: action}


def without_effect(workspace: Workspace, tool: Tool) -> dict[str, Tool]:
    """An action keeps its rules and its preview."""
    tools = preview_apart(workspace, tool)
    if action := tools[tool.name].action:
        # With a daily limit, one case would change what the next is told.
        spec = action.model_copy(update={"daily_limit": None, **dict.fromkeys(OF_A_CALL)})
        reply = tool.reply if tool.sql else None  # any other may quote the far side's answer
        # Its SQL is what runs. `email` stays only so that it is off where there is no mail server.
        tools[tool.name] = running_as(tool, sql=DO_NOTHING, database=LEDGER, action=spec, reply=reply, email=tool.email)
    return tools


def without_remote_agents(workspace: Workspace) -> Workspace:
    """Each is still routed to, and finds nothing. The real one may act on its own side."""
    remote = {name: agent for name, agent in workspace.agents.items() if agent.remote}
    if not remote:
        return workspace
    agents = {name: agent.model_copy(update={"remote": None, "tools": [NOTHING]}) for name, agent in remote.items()}
    nothing = Tool.model_construct(
        name=NOTHING, description="Finds nothing.", access="public", sql=FIND_NOTHING, database=LEDGER
    )
    return rebuilt(workspace, workspace.tools | {NOTHING: nothing}, agents=workspace.agents | agents)


def running_as(tool: Tool, **changes: Any) -> Tool:
    """The same tool, of the kind that `changes` gives it."""
    fields: dict[str, Any] = {n: None if n in (*KINDS, *OF_A_CALL) else getattr(tool, n) for n in Tool.model_fields}
    return Tool.model_construct(**fields | changes)


def rebuilt(
    workspace: Workspace, tools: dict[str, Tool], databases: dict[str, DatabaseSpec] | None = None, **changes: Any
) -> Workspace:
    """With those tools, and a database for their ledger. It reads words, and checks ownership, as the original does."""
    databases = (databases or workspace.databases) | {LEDGER: DatabaseSpec()}
    config = workspace.config.model_copy(update={"databases": databases})
    other = replace(workspace, config=config, tools=tools, **changes)
    named = {name + PREVIEW: t.action.preview_tool or name for name, t in workspace.tools.items() if t.action}
    verdicts = {name: workspace.ownership.get(named.get(name, name)) or other.ownership[name] for name in tools}
    vars(other).update(words=workspace.words, ownership=verdicts)  # both are cached properties
    return other

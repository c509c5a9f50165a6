"""The workspace as it was loaded. No URL, header or secret of it is given out."""

import asyncio
from typing import Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel

from supervisor.api.access import Anyone, Staff, services_of
from supervisor.caller import Access
from supervisor.workspace import Workspace
from supervisor.workspace.tools import Tool

router = APIRouter(prefix="/v1")


class Profile(BaseModel):
    user: str
    roles: list[str]
    guest: bool
    sign_in: bool
    """Whether a guest can sign in with a mailed code."""
    mail: bool
    """Whether an answer that stays unread is mailed to the address that a guest leaves."""
    workspace: str
    suggestions: list[str]
    """Messages to try, for the workspace's demo user."""


class AgentView(BaseModel):
    name: str
    description: str
    tools: list[str]
    remote: bool


class ToolView(BaseModel):
    name: str
    description: str
    kind: str
    access: Access
    confirm: Literal["customer", "admin", "either"] | None
    """Who confirms it; null for a read."""
    reads: list[str]
    writes: list[str]
    indexes: list[str]
    unparsed: bool
    """Some of its SQL could not be parsed, so tables may be missing."""


class WorkspaceView(BaseModel):
    model: str | None
    agents: list[AgentView]
    tools: list[ToolView]


@router.get("/me", tags=["chat"])
async def read_profile(caller: Anyone, request: Request) -> Profile:
    """Who the token says the caller is."""
    services = services_of(request)
    config = services.workspace.config
    suggestions = config.demo.messages if config.demo and config.demo.user == caller.id else []
    return Profile(
        user=caller.name,
        roles=sorted(caller.roles),
        guest=caller.guest,
        sign_in=bool(services.sign_in),
        mail=not services.reminders.is_off,
        workspace=config.name,
        suggestions=suggestions,
    )


@router.get("/admin/workspace", tags=["admin"])
async def read_workspace(_: Staff, request: Request) -> WorkspaceView:
    """Which agent has which tools, and which tables and indexes each tool touches."""
    services = services_of(request)
    workspace = services.workspace
    agents = [
        AgentView(name=agent.name, description=agent.description, tools=agent.tools, remote=bool(agent.remote))
        for agent in workspace.agents.values()
    ]
    tools = await asyncio.to_thread(lambda: [_view(workspace, tool) for tool in workspace.tools.values()])
    return WorkspaceView(model=services.settings.model, agents=agents, tools=tools)


def _view(workspace: Workspace, tool: Tool) -> ToolView:
    parts, action = _with_what_it_calls(workspace, tool), workspace.last_step(tool).action
    reads: set[str] = set()
    writes: set[str] = set()
    unparsed = False
    for part in parts:
        prefix = "" if part.database == "main" else f"{part.database}: "
        for tables in map(_tables, part.queries()):
            unparsed |= tables is None
            for table, written in tables or ():
                (writes if written else reads).add(prefix + table)
    return ToolView(
        name=tool.name,
        description=tool.description,
        kind="python" if tool.function else tool.kind,
        access=tool.access,
        confirm=action and ("either" if action.admin_if and action.confirm == "customer" else action.confirm),
        reads=sorted(reads),
        writes=sorted(writes),
        indexes=sorted({part.search for part in parts if part.search}),
        unparsed=unparsed,
    )


def _with_what_it_calls(workspace: Workspace, tool: Tool) -> list[Tool]:
    names = [*(step.tool for step in tool.chain or ()), tool.action and tool.action.preview_tool]
    return [tool, *(part for name in names if name for part in _with_what_it_calls(workspace, workspace.tools[name]))]


def _tables(sql: str) -> list[tuple[str, bool]] | None:
    """(table, whether it is written), or None for SQL that sqlglot does not understand."""
    from sqlglot import errors, exp, parse_one

    try:
        tree = parse_one(sql, dialect="postgres")
    except errors.SqlglotError:
        return None
    if isinstance(tree, exp.Command):
        return None
    aliases = {cte.alias for cte in tree.find_all(exp.CTE)}
    changes = tree.find_all(exp.Insert, exp.Update, exp.Delete, exp.Merge)
    targets = [change.this.find(exp.Table) for change in changes if change.this]
    return [
        (".".join(filter(None, [table.db, table.name])), any(table is target for target in targets))
        for table in tree.find_all(exp.Table)
        if table.name and table.name not in aliases
    ]

"""Mistakes that show only when a workspace's files are read together."""

import os
import re
from collections.abc import Iterable, Iterator

from supervisor.languages import stock_replies
from supervisor.values import as_json
from supervisor.workspace.agents import HANDOFF, Agent
from supervisor.workspace.base import VARIABLE, Format
from supervisor.workspace.causes import Mistakes
from supervisor.workspace.documents import Location
from supervisor.workspace.lists import misplaced_lists
from supervisor.workspace.model import Workspace
from supervisor.workspace.spelling import likely
from supervisor.workspace.sql_text import bound_names
from supervisor.workspace.tools import ActionSpec, Tool

RESERVED = frozenset({"language", "now", "rows", "cut", "result", "action_id"})
FIXED_HOST = re.compile(r"(\$\{\w+\}|https?://(\$\{\w+\}|[^/?#{}\s])+)(/(\$\{\w+\}|\{\{[^{}]*\}\}|[^?#{}])*)?")


def broken_references(workspace: Workspace) -> Iterator[tuple[tuple[str, str], Location, str]]:
    for at, cause in _config(workspace):
        yield ("config", ""), at, cause
    for name, index in workspace.indexes.items():
        for number, site in enumerate(index.sources):
            for at, cause in _unset(["sources", number], site):
                yield ("index", name), at, cause
    for agent in workspace.agents.values():
        for at, cause in _agent(workspace, agent):
            yield ("agent", agent.name), at, cause
    for tool in workspace.tools.values():
        # A misspelt name would be reported again as a tool that does not keep to its caller.
        for at, cause in list(_tool(workspace, tool)) or workspace.ownership[tool.name].mistakes:
            yield ("tool", tool.name), at, cause


def _named(at: Location, kind: str, name: str | None, known: Iterable[str]) -> Mistakes:
    if name and name not in known:
        yield at, f"there is no {kind} named {name}.{likely(name, known)}"


def _unset(at: Location, part: Format | None) -> Mistakes:
    for key, value in part.model_dump(by_alias=True).items() if part else ():
        for variable in sorted(set(VARIABLE.findall(as_json(value)))):
            if not os.environ.get(variable, "").strip():
                yield [*at, key], f"the environment variable {variable} is not set."


def _value_or_scheme(variable: re.Match[str]) -> str:
    """A variable that is not set is reported as such, and not again as a bad URL."""
    return os.environ.get(variable[1], "").strip() or "http://"


def _config(workspace: Workspace) -> Mistakes:
    config = workspace.config
    for name in config.replies:
        yield from _named(["replies", name], "stock reply", name, stock_replies())
    for name in (config.values.keys() | config.claims.keys()) & (RESERVED | {"user_id"}):
        yield ["values" if name in config.values else "claims", name], "this name is reserved."
    if config.sign_in:
        yield from _named(["sign_in", "database"], "database", config.sign_in.database, workspace.databases)
    for name, database in config.databases.items():
        if database.seed and not (workspace.root / database.seed).is_file():
            yield ["databases", name, "seed"], f"there is no file {database.seed}."
        if database.url and "://" not in database.url and not VARIABLE.match(database.url):
            yield ["databases", name], "must be a URL, such as sqlite:///PATH or postgresql://user@host/name."
        if name != "main" and not database.url and not database.file:
            yield ["databases", name], "needs `url` or `file`."
    for name in {tool.mcp.server for tool in workspace.tools.values() if tool.mcp}:
        yield from _unset(["mcp_servers", name], config.mcp_servers.get(name))


def _agent(workspace: Workspace, agent: Agent) -> Mistakes:
    yield from _unset(["remote"], agent.remote)
    if agent.remote and not VARIABLE.sub(_value_or_scheme, agent.remote.url).startswith(("http://", "https://")):
        yield ["remote", "url"], "the variable's value must start with http:// or https://."
    for number, name in enumerate(agent.tools):
        yield from _named(["tools", number], "tool", name, workspace.tools)
        for parameter in workspace.tools[name].parameters.values() if name in workspace.tools else ():
            if parameter.listed_by in workspace.tools and parameter.listed_by not in agent.tools:
                yield ["tools", number], f"{name} finds its candidates with {parameter.listed_by}. List that too."


def _tool(workspace: Workspace, tool: Tool) -> Mistakes:
    if tool.name in (HANDOFF, "message"):
        yield (), f"the name {tool.name} is reserved."
    yield from _named(["database"], "database", tool.database, workspace.databases)
    yield from _named(["search"], "folder under indexes/", tool.search, workspace.indexes)
    yield from _named(["mcp"], "MCP server", tool.mcp.server if tool.mcp else None, workspace.config.mcp_servers)
    yield from _unset(["http"], tool.http)
    yield from _unset(["mcp"], tool.mcp)
    if tool.http and not FIXED_HOST.fullmatch(tool.http.url):
        yield (
            ["http", "url"],
            "must be http(s)://HOST/path or ${NAME}/path, with {{ }} only in the path. A query goes in `query`.",
        )
    elif tool.http and not VARIABLE.sub(_value_or_scheme, tool.http.url).startswith(("http://", "https://")):
        yield ["http", "url"], "the variable's value must start with http:// or https://."
    for name, parameter in tool.parameters.items():
        if name in workspace.identity_names:
            yield ["parameters", name], "comes from the caller's token, so it cannot be a parameter."
        elif name in RESERVED or name in workspace.config.values:
            yield ["parameters", name], "this name is reserved, or is one of the workspace's values."
        yield from _read_tool(workspace, ["parameters", name, "from"], parameter.listed_by, tool)
    for key, examples in (("examples", tool.requests), ("answers", tool.answers)):
        for number, example in enumerate(examples):
            for name, cause in example.mistakes(tool.parameters):
                yield [key, number, "arguments", name], cause
    if tool.action:
        yield from _action(workspace, tool, tool.action)
    elif tool.sql:
        yield from _query(workspace, tool, ["sql"], tool.sql[0].run)
    yield from _chain(workspace, tool)
    yield from _settle(workspace, tool)
    yield from misplaced_lists(tool, workspace.tools)


def _read_tool(workspace: Workspace, at: Location, name: str | None, user: Tool) -> Mistakes:
    yield from _named(at, "tool", name, workspace.tools)
    if other := workspace.tools.get(name or ""):
        if other.action or other.chain or other.search:
            yield at, f"{name} must be a read tool, and not a chain or a search."
        elif missing := [n for n, p in other.parameters.items() if p.needed and n not in user.parameters]:
            yield at, f"{name} needs {missing[0]}, which this tool does not have."


def _query(workspace: Workspace, tool: Tool, at: Location, sql: str) -> Mistakes:
    known = {*tool.parameters, *workspace.identity_names, *workspace.config.values, "now", "language"}
    for name in sorted(bound_names(sql) - known):
        yield at, f":{name} is not a parameter, a claim or a value.{likely(name, known)}"


def _action(workspace: Workspace, tool: Tool, action: ActionSpec) -> Mistakes:
    yield from _read_tool(workspace, ["action", "preview"], action.preview_tool, tool)
    for name in action.let.keys() & (workspace.identity_names | RESERVED):
        yield ["action", "let", name], "this name is reserved."
    yield from _named(
        ["action", "resource"], "parameter or claim", action.resource, {*tool.parameters, *workspace.identity_names}
    )
    if action.preview_sql:
        yield from _query(workspace, tool, ["action", "preview"], action.preview_sql)


def _settle(workspace: Workspace, tool: Tool) -> Mistakes:
    if not (settle := tool.follower):
        return
    at = ["action", "settle"] if tool.action else ["settle"]
    yield from _named(at, "tool", settle.tool, workspace.tools)
    if other := workspace.tools.get(settle.tool):
        if other.action or other.chain or other.search:
            yield at, f"{settle.tool} must be a read tool, and not a chain or a search."
        for name in settle.arguments:
            yield from _named([*at, "with", name], f"parameter of {settle.tool}", name, other.parameters)
        for name, parameter in other.parameters.items():
            if parameter.needed and name not in settle.arguments and name not in tool.parameters:
                yield at, f"{settle.tool} needs {name}. Give it under `with`."


def _chain(workspace: Workspace, tool: Tool) -> Mistakes:
    names = [step.key for step in tool.chain or []]
    for number, step in enumerate(steps := tool.chain or []):
        if names[number] in [*names[:number], *tool.parameters]:
            yield ["chain", number], f"the name {names[number]} is taken. Give this step another with `as`."
        yield from _named(["chain", number], "tool", step.tool, workspace.tools)
        if step.key in workspace.identity_names | RESERVED:
            yield ["chain", number], "this step's name is reserved."
        if other := workspace.tools.get(step.tool):
            if other.chain:
                yield ["chain", number], "a chain cannot hold another chain."
            if other.action and number < len(steps) - 1:
                yield ["chain", number], f"{step.tool} is an action, so it must be the last step."
            elif other.action and tool.reply:
                yield ["reply"], f"is never used: the chain ends in {step.tool}, an action with a reply of its own."
            for name in step.arguments:
                yield from _named(["chain", number, "with", name], f"parameter of {step.tool}", name, other.parameters)
            for name, parameter in other.parameters.items():
                if parameter.needed and name not in step.arguments and name not in tool.parameters:
                    yield ["chain", number], f"{step.tool} needs {name}. Give it under `with`."

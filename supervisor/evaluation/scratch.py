"""A copy of the product that cannot change anything.

It is safe by what it lacks: the workspace that runs holds no action's SQL, URL, function or mail, and without
live reads no remote agent's address; its settings name no Redis, webhook, mail server or account for actions.
"""

import shutil
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from supervisor.app import Built, build
from supervisor.errors import SetupError
from supervisor.runners.engines import own_file
from supervisor.runners.seeding import create_own_files
from supervisor.settings import Settings
from supervisor.workspace import Workspace
from supervisor.workspace.config import DatabaseSpec
from supervisor.workspace.kinds import Statement
from supervisor.workspace.tools import KINDS, OF_A_CALL, Tool

# No workspace can use these names, nor one with a dot: its own start with a letter.
LEDGER, NOTHING = "_ledger", "_nothing"
DO_NOTHING, FIND_NOTHING = [Statement(run="SELECT 1")], [Statement(run="SELECT 1 WHERE 0")]


@dataclass(frozen=True)
class Scratch:
    settings: Settings
    built: Built
    unreached: list[str]
    """The tools that find nothing, because their data is real."""
    remote: list[str]
    """The agents that are deployed elsewhere, whether they are reached or not."""


def make_scratch(workspace: Workspace, real: Settings, folder: Path, *, live_reads: bool, budget_usd: float) -> Scratch:
    settings = real.model_copy(
        update={
            "workspace": workspace.root,
            "data_dir": folder,
            "database_url": real.database_url if live_reads else None,
            "daily_usd": budget_usd,
            "daily_usd_per_user": 0,
            **dict.fromkeys(("redis_url", "action_database_url", "webhook_url", "smtp_url", "action_ttl_seconds")),
        }
    )
    if (indexes := real.data_dir / "indexes").is_dir():  # spares encoding the documents again
        shutil.copytree(indexes, folder / "indexes")
    harmless, unreached = _harmless(workspace, real, live_reads)
    try:
        create_own_files(harmless, settings)
    except SetupError as error:
        raise SetupError(f"{error}\nScratch databases are SQLite. --live-reads reads the real ones instead.") from None
    remote = [name for name, agent in workspace.agents.items() if agent.remote]
    return Scratch(settings, replace(build(settings, scratch=True), workspace=harmless), unreached, remote)


def _harmless(workspace: Workspace, real: Settings, live_reads: bool) -> tuple[Workspace, list[str]]:
    databases = {name: _database(workspace, real, name, live_reads) for name in workspace.databases}
    tools: dict[str, Tool] = {}
    for tool in workspace.tools.values():
        tools |= _without_effect(tool)
    unreached = [
        name
        for name, tool in tools.items()
        if not (live_reads or tool.action or tool.search or tool.chain or (tool.sql and databases[tool.database].seed))
    ]
    tools |= {name: _with_query(tools[name], FIND_NOTHING, LEDGER) for name in unreached}
    agents = dict(workspace.agents)
    for name, agent in workspace.agents.items():
        if agent.remote and not live_reads:  # it may act on its own side
            agents[name] = agent.model_copy(update={"remote": None, "tools": [NOTHING]})
            tools[NOTHING] = Tool.model_construct(
                name=NOTHING, description="Finds nothing.", access="public", sql=FIND_NOTHING, database=LEDGER
            )
    config = workspace.config.model_copy(update={"databases": databases | {LEDGER: DatabaseSpec()}})
    named = sorted({name.partition(".")[0] for name in unreached})
    return replace(workspace, config=config, tools=tools, agents=agents), named


def _database(workspace: Workspace, real: Settings, name: str, live_reads: bool) -> DatabaseSpec:
    spec = workspace.databases[name]
    url = spec.url if live_reads else None
    if live_reads and (file := own_file(workspace, real, name)) and file.exists():
        url = f"sqlite:///{file}"
    return DatabaseSpec(url=url, file=spec.file, seed=spec.seed)


def _without_effect(tool: Tool) -> dict[str, Tool]:
    """An action keeps its rules and its preview. The preview becomes a read tool, so it gets no writing connection."""
    if not tool.action:
        return {tool.name: tool}
    tools, preview = {}, tool.action.preview
    if query := tool.action.preview_sql:
        preview = f"{tool.name}.preview"
        tools[preview] = _with_query(tool, [Statement(run=query)], tool.database, name=preview, action=None)
    # With a daily limit, one case would change what the next is told.
    spec = tool.action.model_copy(update={"preview": preview, "daily_limit": None, **dict.fromkeys(OF_A_CALL)})
    reply = tool.reply if tool.sql else None  # any other may quote the far side's answer
    return tools | {tool.name: _with_query(tool, DO_NOTHING, LEDGER, action=spec, reply=reply)}


def _with_query(tool: Tool, sql: list[Statement], database: str, **changes: Any) -> Tool:
    fields: dict[str, Any] = {n: None if n in (*KINDS, *OF_A_CALL) else getattr(tool, n) for n in Tool.model_fields}
    fields.update(sql=sql, database=database, **changes)
    return Tool.model_construct(**fields)

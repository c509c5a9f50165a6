"""A copy of the product that cannot change anything.

It is safe by what it lacks: the workspace that runs holds no action's SQL, URL or function, and without
live reads no remote agent's address; its settings name no Redis, webhook, mail server or account for actions.
"""

import asyncio
import shutil
from dataclasses import dataclass, replace
from pathlib import Path

from supervisor.app import Built, build
from supervisor.app.accepted import accepted_in_store
from supervisor.errors import SetupError
from supervisor.evaluation.disarming import (
    FIND_NOTHING,
    LEDGER,
    rebuilt,
    running_as,
    without_effect,
    without_remote_agents,
)
from supervisor.learning.training import FOLDER as LEARNED
from supervisor.runners.engines import own_file
from supervisor.runners.seeding import create_own_files
from supervisor.settings import Settings
from supervisor.store import STORE_FILE
from supervisor.workspace import Workspace
from supervisor.workspace.config import DatabaseSpec
from supervisor.workspace.tools import Tool

OF_THE_REAL_ONE = (
    *("redis_url", "database_url", "action_database_url", "action_ttl_seconds"),
    *("webhook_url", "smtp_url", "chatwoot_url", "chatwoot_token", "chatwoot_secret"),
)
NOTHING_LEFT = 1e-6
"""In USD. A cap of 0 would be no cap."""
NO_DAILY_LIMITS = ("daily_usd_per_user", "daily_approvals_per_user", "daily_tickets_per_user", "daily_kb_per_guest")


@dataclass(frozen=True)
class Scratch:
    settings: Settings
    built: Built
    unreached: list[str]
    """The tools that find nothing, because their data is real."""
    remote: list[str]
    """The agents that are deployed elsewhere, whether they are reached or not."""
    notes: list[str]


def make_scratch(
    workspace: Workspace, real: Settings, folder: Path, *, live_reads: bool, budget_usd: float, learned: bool | None
) -> Scratch:
    own = {"database_url": real.database_url if live_reads else None, "daily_usd": budget_usd}
    settings = scratch_settings(workspace, real, folder).model_copy(update=own)
    built, notes = built_apart(workspace, settings, real, learned=learned)
    harmless, unreached = _finding_nothing(disarmed(built.workspace, real, live_reads=live_reads), live_reads)
    try:
        create_own_files(harmless, settings)
    except SetupError as error:
        raise SetupError(f"{error}\nScratch databases are SQLite. --live-reads reads the real ones instead.") from None
    remote = [name for name, agent in workspace.agents.items() if agent.remote]
    return Scratch(settings, replace(built, workspace=harmless), unreached, remote, notes)


def scratch_settings(workspace: Workspace, real: Settings, folder: Path) -> Settings:
    apart = dict.fromkeys(OF_THE_REAL_ONE) | dict.fromkeys(NO_DAILY_LIMITS, 0)
    return real.model_copy(update={"workspace": workspace.root, "data_dir": folder, **apart})


def built_apart(
    workspace: Workspace, settings: Settings, real: Settings, *, learned: bool | None
) -> tuple[Built, list[str]]:
    """The router and the indexes that a server on the real data would have, made in the scratch folder. Also notes.

    `learned` says whether the real store's accepted examples count. Left open they do, unless that takes Redis.
    """
    if learned:
        need_a_store(real)
    is_read = learned or (learned is None and not real.redis_url and _has_store(real))
    accepted = asyncio.run(accepted_in_store(real)) if is_read else []
    apart = settings.model_copy(update={"data_dir": settings.data_dir / "built"})
    for name in ("indexes", *[LEARNED] * bool(accepted)):  # spares encoding and training again
        if (real.data_dir / name).is_dir():
            shutil.copytree(real.data_dir / name, apart.data_dir / name)
    for name in workspace.databases:  # a build would seed each that is missing, for nothing
        if file := own_file(workspace, apart, name):
            file.touch()
    notes = {
        f"Examples that staff accepted, which the router had too: {len(accepted)}.": accepted,
        "The examples that staff accepted are in Redis, and were not read (see --learned).": learned is None
        and real.redis_url,
    }
    return build(apart, scratch=True, accepted=accepted), [note for note, applies in notes.items() if applies]


def need_a_store(real: Settings) -> None:
    """Opening one that is not there would make it."""
    if not _has_store(real):
        raise SetupError(f"{real.data_dir} holds no store. Name the server's --data-dir, or set SUPERVISOR_REDIS_URL.")


def _has_store(real: Settings) -> bool:
    return bool(real.redis_url) or (real.data_dir / STORE_FILE).exists()


def disarmed(workspace: Workspace, real: Settings, *, live_reads: bool) -> Workspace:
    """No action has an effect. With `live_reads` its queries read the real databases."""
    databases = {name: _database(workspace, real, name, live_reads) for name in workspace.databases}
    tools: dict[str, Tool] = {}
    for tool in workspace.tools.values():
        tools |= without_effect(workspace, tool)
    return rebuilt(workspace, tools, databases)


def _finding_nothing(workspace: Workspace, live_reads: bool) -> tuple[Workspace, list[str]]:
    """Without the reads that would reach real data. Also gives their names."""
    if live_reads:
        return workspace, []
    unreached = {
        name: running_as(tool, sql=FIND_NOTHING, database=LEDGER)
        for name, tool in workspace.tools.items()
        if not (tool.action or tool.search or tool.chain or (tool.sql and workspace.databases[tool.database].seed))
    }
    named = sorted({name.partition(".")[0] for name in unreached})
    return without_remote_agents(rebuilt(workspace, workspace.tools | unreached)), named


def _database(workspace: Workspace, real: Settings, name: str, live_reads: bool) -> DatabaseSpec:
    spec = workspace.databases[name]
    url = spec.url if live_reads else None
    if live_reads and (file := own_file(workspace, real, name)) and file.exists():
        url = f"sqlite:///{file}"
    return DatabaseSpec(url=url, file=spec.file, seed=spec.seed)

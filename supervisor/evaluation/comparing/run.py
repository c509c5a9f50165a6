"""One run of `supervisor compare`. The real store and databases are only read."""

import asyncio
import tempfile
from contextlib import AsyncExitStack
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from supervisor.app import Built, running
from supervisor.conversations.conversation import CONVERSATIONS, Conversation
from supervisor.conversations.transcript import Message
from supervisor.desk.episode import Episode
from supervisor.errors import SetupError
from supervisor.evaluation.comparing.replay import Replay, Stage, Verdict
from supervisor.evaluation.comparing.report import Comparison, summarised
from supervisor.evaluation.scratch import built_apart, disarmed, need_a_store, scratch_settings
from supervisor.progress import progress_bars
from supervisor.runners.engines import own_file
from supervisor.runners.seeding import create_own_files
from supervisor.settings import Settings
from supervisor.store import open_store
from supervisor.store.ids import stamp
from supervisor.store.records import Records
from supervisor.workspace import Workspace
from supervisor.workspace.loading import load_workspace
from supervisor.workspace.sample import workspace_folder

PAGE = 200
WITH_NO_MODEL = {"model": None, "fallback_model": None, "direct": True}


def compare_stored(real: Settings, most: int, since: datetime | None) -> Comparison:
    need_a_store(real)
    workspace = load_workspace(workspace_folder(real))
    _check_databases(workspace, real)
    conversations = asyncio.run(_newest(real, most, since))
    if not conversations:
        raise SetupError(f"The store has no conversation{f' since {since:%Y-%m-%d %H:%M %Z}' if since else ''}.")
    with tempfile.TemporaryDirectory(prefix="supervisor-compare-") as folder:
        own = WITH_NO_MODEL | {"database_url": real.database_url}
        settings = scratch_settings(workspace, real, Path(folder)).model_copy(update=own)
        built, notes = built_apart(workspace, settings, real, learned=True)
        built = replace(built, workspace=disarmed(built.workspace, real, live_reads=True))
        create_own_files(built.workspace, settings)
        found = asyncio.run(_replayed(real, settings, built, conversations))
    if off := ", ".join(tool.name for tool in workspace.off):
        notes.append(f"Tools that are off here, since their `only_if_set` is not set: {off}.")
    return summarised(found, notes)


def _check_databases(workspace: Workspace, real: Settings) -> None:
    for name in {tool.database for tool in workspace.tools.values() if tool.queries()}:
        if (file := own_file(workspace, real, name)) and not file.exists():
            raise SetupError(f"The database {name} is not at {file}. Give compare the settings that the server has.")


async def _newest(real: Settings, most: int, since: datetime | None) -> list[str]:
    """By when they began."""
    store, ids, above = open_store(real), list[str](), stamp(since.timestamp()) if since else None
    try:
        while len(ids) < most:
            below = ids[-1] if ids else None
            if not (
                more := await store.members(CONVERSATIONS, limit=min(PAGE, most - len(ids)), above=above, below=below)
            ):
                break
            ids += more
        return ids
    finally:
        await store.close()


async def _replayed(
    real: Settings, settings: Settings, built: Built, ids: list[str]
) -> list[tuple[str, Message, Verdict]]:
    found: list[tuple[str, Message, Verdict]] = []
    async with AsyncExitStack() as stack:
        records = Records(open_store(real), real.retention_seconds)
        stack.push_async_callback(records.store.close)
        stage = Stage(await stack.enter_async_context(running(settings, built, housekeeping=False)))
        for name in stack.enter_context(progress_bars()).track(ids, description="Replaying"):
            if conversation := await records.get(Conversation, name):  # it may have expired, or been erased
                replay = Replay(stage, records, await Episode.read(records, conversation))
                found += [(name, *each) async for each in replay.verdicts()]
    return found

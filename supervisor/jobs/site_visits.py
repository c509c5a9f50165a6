"""Keeps the indexes that follow a site up to date while a server runs.

Indexes live in the data folder, so each data folder makes its own visit. A lease in the store has them take turns.
"""

import asyncio
import json
import logging
import os
import sys
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from functools import partial
from subprocess import DEVNULL, PIPE

from supervisor.errors import SetupError
from supervisor.retrieval.site.mirror import LastVisit, Mirror
from supervisor.settings import DAY, Settings
from supervisor.store import Put, Store
from supervisor.store.lease import Lease
from supervisor.store.records import now
from supervisor.tasks import Chores, Finish
from supervisor.workspace import Workspace
from supervisor.workspace.schedules import Schedule

LOOK_SECONDS = 5
FIRST_RETRY = timedelta(minutes=5)
log = logging.getLogger(__name__)


class SiteVisits:
    def __init__(self, settings: Settings, workspace: Workspace, store: Store) -> None:
        self._settings, self._workspace, self._store = settings, workspace, store
        self._broke_off: dict[str, datetime] = {}
        """When a visit ended without its build, of which the data folder knows nothing."""

    @asynccontextmanager
    async def started(self) -> AsyncIterator[Finish]:
        looking = Chores()
        for name, spec in self._workspace.indexes.items():
            if spec.sources:
                looking.repeat(LOOK_SECONDS, partial(self.visit_if_due, name))
        try:
            yield looking.finish
        finally:
            await looking.drain(0)

    async def visit_if_due(self, name: str) -> None:
        lease = Lease(self._store, f"site:{name}", self._settings.lease_seconds)
        if not await self._is_due(name) or not await self._store.commit(*lease.taking(), flush=False):
            return
        try:
            with lease.renewed():
                if await self._is_due(name):  # another worker may have just finished
                    self._broke_off[name] = now()
                    await refresh(self._settings, self._workspace, name)
                    del self._broke_off[name]
        finally:
            await lease.release()

    async def _is_due(self, name: str) -> bool:
        if name in self._broke_off:
            return now() - self._broke_off[name] > FIRST_RETRY
        last = _mirror(self._settings, name).last_visit()
        asked = await self._store.get(_asked_key(name))
        if not last or (asked and last.began < datetime.fromisoformat(asked) <= now()):
            return True
        schedule = self._workspace.indexes[name].schedule_in(self._workspace.config.zone)
        return bool(schedule and is_due(last, schedule, now()))


def is_due(last: LastVisit, schedule: Schedule, moment: datetime) -> bool:
    """A visit that failed is tried again early, after a wait that doubles."""
    if last.began - moment > timedelta(days=1):  # the clock was wrong
        return True
    if last.failures and moment - last.began >= FIRST_RETRY * 2 ** min(last.failures - 1, 10):
        return True
    return schedule.latest(last.began, moment) is not None


async def visit_new_sources(settings: Settings, workspace: Workspace) -> None:
    """Before a server starts: with no pages, it would tell customers that the help does not say."""
    for name, spec in workspace.indexes.items():
        if not all(map(_mirror(settings, name).pages, spec.sources)):
            log.info("Visiting the sources of the index %s, which has no pages of them yet.", name)
            await refresh(settings, workspace, name)


async def ask_replicas_to_visit(store: Store, names: Iterable[str], since: datetime) -> None:
    await store.commit(*(Put(_asked_key(name), since.isoformat(), 30 * DAY) for name in names))


async def refresh(settings: Settings, workspace: Workspace, name: str) -> None:
    given = {
        "SUPERVISOR_WORKSPACE": str(workspace.root),
        "SUPERVISOR_DATA_DIR": str(settings.data_dir),
        "SUPERVISOR_CACHE_DIR": str(settings.cache_dir),
        "SUPERVISOR_SEARCH_ENCODER": settings.search_model,
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
    }
    command = (sys.executable, "-P", "-m", "supervisor.retrieval.site", name)
    child = await asyncio.create_subprocess_exec(
        *command, env=os.environ | given, stdin=DEVNULL, stdout=PIPE, stderr=PIPE
    )
    try:
        lines, errors = await child.communicate()
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()
    if child.returncode:
        cause = (
            errors.decode(errors="replace").strip().rpartition("\n")[2] if child.returncode > 0 else "It was killed."
        )
        raise SetupError(f"The index {name} could not be brought up to date. {cause}")
    for level, line in json.loads(lines.splitlines()[-1]):
        log.log(level, "%s", line)


def _mirror(settings: Settings, name: str) -> Mirror:
    return Mirror(settings.data_dir / "indexes" / name)


def _asked_key(name: str) -> str:
    return f"site-asked:{name}"

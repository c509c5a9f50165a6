"""One workspace's services, from connecting to closing, and the chores beside them."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial

from supervisor.actions.arrears import catch_up
from supervisor.actions.fleet import Fleet
from supervisor.app.built import Built
from supervisor.app.host import Host, hosting, reported_as_setup
from supervisor.app.models import models_of
from supervisor.app.wiring import Wired, ledgers_of, wire
from supervisor.conversations.erasure import purge_if_due
from supervisor.conversations.moving import finish_moves
from supervisor.conversations.retention import apply_retention
from supervisor.desk.reports.history import fill_facts
from supervisor.jobs.scheduler import Scheduler
from supervisor.jobs.site_visits import SiteVisits
from supervisor.journal.outbox import Outbox
from supervisor.services import Services
from supervisor.settings import Settings
from supervisor.store.backfills import fill_listings
from supervisor.tasks import Chores, Finish
from supervisor.workspace.sample import note_real_data

DRAIN_SECONDS = 25
log = logging.getLogger(__name__)


@asynccontextmanager
async def running(settings: Settings, built: Built, *, housekeeping: bool = True) -> AsyncIterator[Services]:
    """Connects, and on the way out lets turns and actions finish. `housekeeping` is recovery and the outbox."""
    async with hosting(settings, built.encoder, models_of(settings)) as host, AsyncExitStack() as stack:
        generation = Generation(host, wire(host, built, stack), stack)
        await generation.connect()
        await generation.start(housekeeping=housekeeping)
        yield generation.services


class Generation:
    def __init__(self, host: Host, wired: Wired, stack: AsyncExitStack) -> None:
        """Closing `stack` stops it, with a limit on the time that its work may still take."""
        self.services, self.stack = wired.services, stack
        self._host, self._wired, self._worker = host, wired, wired.services.decisions.worker
        self._ledgers = ledgers_of(self.services.gate.runners)
        self._fleet = Fleet(host.store, host.settings.secret(), self._ledgers)
        self._finishes: list[Finish] = []
        self._has_turns = True

    async def connect(self) -> None:
        services = self.services
        with reported_as_setup():
            for database in services.gate.runners.databases.values():
                await database.ping()
            await self._fleet.join()
            await catch_up(services.records, services.decisions.outcomes, self._ledgers)
            await fill_listings(services.records, seconds=1)
            await services.restores.check()

    async def start(self, *, housekeeping: bool, scheduled: bool = False) -> None:
        """What starts last stops first: jobs and arrivals start turns and actions, and those queue messages."""
        services, stack, finishes = self.services, self.stack, self._finishes
        if not self._wired.is_trial:
            note_real_data(services.settings)
        if housekeeping:
            finishes.append(await stack.enter_async_context(services.outbox.started()))
        stack.push_async_callback(self._worker.tasks.drain, DRAIN_SECONDS)
        stack.push_async_callback(self._drain_turns)
        if housekeeping and services.arrivals:
            arrivals = Outbox(services.records, [services.arrivals])
            finishes.append(await stack.enter_async_context(arrivals.started(services.settings.budget_seconds)))
        stack.push_async_callback((chores := Chores()).drain, 0)
        finishes.append(chores.finish)
        chores.repeat(1, self._fleet.beat)
        if housekeeping:
            self._keep_house(chores)
        if scheduled:
            visits = SiteVisits(self._host.settings, services.workspace, self._host.store)
            finishes += [await stack.enter_async_context(each.started()) for each in (Scheduler(services.runs), visits)]

    async def finish(self) -> None:
        """Once another serves in its place. It takes no more work, and cuts off none."""
        await asyncio.gather(self.services.requests.finished(), *(finish() for finish in self._finishes))
        await self._host.running_turns.finished()  # a turn goes on when its client has left
        self._has_turns = False
        while self._worker.tasks:
            await self._worker.tasks.finished()

    async def _drain_turns(self) -> None:
        if self._has_turns:  # else those that run are another's
            await self._host.running_turns.drain(self.services.settings.budget_seconds)

    def _keep_house(self, chores: Chores) -> None:
        services, store = self.services, self._host.store
        records, gate = services.records, services.gate
        for tool in filter(gate.why_off, services.workspace.tools.values()):
            log.warning("The tool %s is off, because %s", tool.name, gate.why_off(tool))
        chores.repeat(60, partial(fill_listings, records))
        chores.repeat(60, partial(fill_facts, records))
        chores.repeat(2, services.restores.check)
        chores.repeat(2, partial(finish_moves, records))
        chores.repeat(2, partial(purge_if_due, store))
        chores.repeat(3600, partial(apply_retention, records))
        chores.repeat(3600, gate.runners.mailer.discard_old)
        chores.repeat(0.5, self._worker.recover)
        chores.repeat(2, self._wired.handoffs.return_left)
        chores.repeat(60, store.sweep)
        chores.repeat(300, services.learning.keep_up)
        for database in self._ledgers:
            chores.repeat(services.settings.lease_seconds, partial(self._worker.recover_from_ledger, database.name))

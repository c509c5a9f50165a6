"""Runs jobs when they are due, and picks up the runs that a worker left. Every replica has one.

For each schedule the store holds a mark: the time up to which it has been served. The mark moves in the commit that
starts a run, so one replica wins each time, and a clock that is set back finds nothing due.
"""

import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from datetime import datetime, timedelta
from functools import partial
from itertools import islice

from supervisor.errors import Unavailable
from supervisor.jobs.record import OPEN_RUNS, Run
from supervisor.jobs.runs import Runs
from supervisor.store import Check, Operation, Put
from supervisor.store.records import now
from supervisor.tasks import Chores, Finish
from supervisor.values import digest
from supervisor.workspace.jobs import problem_of, schedule_of
from supervisor.workspace.schedules import Schedule

LOOK_SECONDS, FOLLOW_SECONDS = 1, 3
MOST_COUNTED = 1000
CLOCK_WAS_WRONG = timedelta(days=1)
LONGEST_ROLLOUT = timedelta(days=1)
"""Until then, another replica may have a job that this one lacks."""
log = logging.getLogger(__name__)


class Scheduler:
    def __init__(self, runs: Runs) -> None:
        self._runs, self._records, self._workspace = runs, runs.records, runs.workspace
        self._working = Chores()

    @asynccontextmanager
    async def started(self) -> AsyncIterator[Finish]:
        """A run that shutdown cuts off stays `running`, and is picked up like one that crashed."""
        jobs = self._workspace.config.jobs
        for name, job in jobs.items():
            if problem := problem_of(self._workspace, name):
                log.error("The job %s cannot run. %s", name, problem)
            if schedule := schedule_of(self._workspace, job):
                self._working.repeat(LOOK_SECONDS, partial(self._look, name, schedule))
        self._working.repeat(FOLLOW_SECONDS, self.pick_up)
        try:
            yield self._working.finish
        finally:
            await self._working.drain(0)

    async def run_if_due(self, name: str, schedule: Schedule, moment: datetime) -> None:
        """Of several times that were missed, only the latest is made up."""
        store, key = self._records.store, f"job-mark:{name}:{digest(schedule.line, str(schedule.zone))}"
        served = datetime.fromisoformat(mark) if (mark := await store.get(key)) else None
        # A new schedule has no past. A mark far ahead was set by a wrong clock, and would stop the job until then.
        if not served or served - moment > CLOCK_WAS_WRONG:
            await store.commit(Check(key, mark), Put(key, moment.isoformat()))
        elif due := schedule.latest(served, moment):
            moving: list[Operation] = [Check(key, mark), Put(key, due.isoformat())]
            run = await self._runs.of(name, due)
            if run.attempts and run.status != "failed":
                await store.commit(*moving)
                return
            skipped = len(list(islice(schedule.between(served, due), MOST_COUNTED + 1))) - 1
            await self._runs.try_to_run(run.changed(skipped=max(skipped, 0)), moving)

    async def pick_up(self) -> None:
        """Follows the runs that wait, and goes on with those whose lease has lapsed."""
        cursor = None
        while True:
            runs, cursor = await self._records.page(Run, OPEN_RUNS, limit=100, cursor=cursor, ascending=True)
            for run in runs:
                with suppress(Unavailable):  # one database must not hold up the runs of another
                    await self._pick_up(run)
            if not cursor:
                return

    async def _pick_up(self, run: Run) -> None:
        if run.status == "waiting":
            await self._runs.follow(run)
        elif run.status == "running" and run.job in self._workspace.config.jobs:
            self._working.start(self._runs.try_to_run(run))
        elif run.status == "running" and now() - run.started_at > LONGEST_ROLLOUT:
            await self._runs.abandon(run)

    async def _look(self, name: str, schedule: Schedule) -> None:
        await self.run_if_due(name, schedule, now())

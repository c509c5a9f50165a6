"""Each job's figures for the metrics. They are in the store, so they also count what the command ran."""

import time
from collections.abc import Iterable

from supervisor.jobs.record import ENDED, Run
from supervisor.monitoring.metrics import JobFigures
from supervisor.settings import DAY
from supervisor.store import Add, Operation, Put, Store

KEPT = 3650 * DAY
MICRO = 1_000_000


def counting(run: Run) -> list[Operation]:
    """To be committed with the run's new status."""
    operations: list[Operation] = [Add(_key(run.job, "usd"), max(int((run.usd - run.usd_counted) * MICRO), 0), KEPT)]
    if run.status in ENDED:
        operations.append(Add(_key(run.job, run.status), 1, KEPT))
    if run.status in ("succeeded", "empty"):
        operations.append(Put(_key(run.job, "last-success"), str(int(time.time())), KEPT))
    return operations


async def figures_of(store: Store, jobs: Iterable[str]) -> list[JobFigures]:
    figures = []
    for job in jobs:
        found = await store.get_many([_key(job, what) for what in ("usd", "last-success", *ENDED)])
        usd, last_success, *runs = (int(each or 0) for each in found)
        figures.append(JobFigures(job, dict(zip(ENDED, runs, strict=True)), usd / MICRO, last_success))
    return figures


def _key(job: str, what: str) -> str:
    return f"job-total:{job}:{what}"

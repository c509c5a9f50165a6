"""What each worker says of itself. A report names no user, and lapses a minute after its worker has stopped."""

from datetime import datetime
from typing import Literal

from supervisor.conversations.changes import heard_by_staff
from supervisor.store import Delete, Index, Notify, Put, Store, Unindex
from supervisor.store.records import Stored, now

WORKERS = "workspace:workers"
EVERY_SECONDS, SILENT_SECONDS, KEPT_SECONDS = 3, 15, 60
MOST_WORKERS = 5000
CHANGED = Notify(heard_by_staff("workspace"), "workspace")
Standing = Literal["serving", "reloading", "failed", "silent"]


class Report(Stored):
    id: str
    host: str
    pid: int
    server: str
    version: str
    since: datetime
    finishing: int
    standing: Standing
    problem: str | None
    order: int
    """The last that it has followed, or has failed to."""
    at: datetime


async def save_report(store: Store, report: Report, *, is_news: bool) -> None:
    saved = Put(_key(report.id), report.model_dump_json(), KEPT_SECONDS)
    await store.commit(saved, Index(WORKERS, report.id), *([CHANGED] if is_news else []), flush=False)


async def withdraw_report(store: Store, worker: str) -> None:
    await store.commit(Delete(_key(worker)), Unindex(WORKERS, worker), CHANGED, flush=False)


async def all_reports(store: Store, order: int) -> list[Report]:
    """Oldest worker first. One that has not yet heard of the order counts as reloading."""
    workers = await store.members(WORKERS, limit=MOST_WORKERS, ascending=True)
    found = dict(zip(workers, await store.get_many([*map(_key, workers)]), strict=True))
    if gone := [Unindex(WORKERS, worker) for worker, raw in found.items() if not raw]:
        await store.commit(*gone, flush=False)
    reports = [Report.parse(raw) for raw in found.values() if raw]
    for report in reports:
        if (now() - report.at).total_seconds() > SILENT_SECONDS:
            report.standing = "silent"
        elif report.order < order:
            report.standing, report.problem = "reloading", None
    return reports


def _key(worker: str) -> str:
    return f"workspace:worker:{worker}"

"""Starts, ends and records runs. A lease lets one run of a job work at a time, in any process."""

import asyncio
import logging
import time
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal

from supervisor.actions.record import Action
from supervisor.budget import Budget
from supervisor.caller import JOB_PREFIX
from supervisor.conversations.cards import mask_cards
from supervisor.errors import BudgetExceeded, Conflict, NotFound, SupervisorError
from supervisor.jobs.record import Run, run_id
from supervisor.jobs.totals import counting
from supervisor.jobs.work import Ending, Work, ending_of
from supervisor.monitoring.spans import span
from supervisor.settings import Settings
from supervisor.store import Operation
from supervisor.store.lease import Lease
from supervisor.store.records import now
from supervisor.workspace.config import Job
from supervisor.workspace.spelling import likely

SECONDS, USD = 900, 1
MOST_INTERRUPTIONS = 3
LONGEST_CAUSE = 1000
ADVICE = {
    "seconds": "Raise the job's `budget_seconds`.",
    "usd": "Raise the job's `budget_usd`.",
    "daily_usd": "See SUPERVISOR_DAILY_USD and SUPERVISOR_DAILY_USD_PER_USER.",
}
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Report:
    run: Run
    is_new: bool
    """False where the job had already run for that time."""
    text: str = ""


class Runs:
    def __init__(self, settings: Settings, work: Work) -> None:
        """`settings` are as the team gave them: a budget that they set holds for jobs too."""
        self._settings, self._work = settings, work
        self.workspace, self.records = work.gate.workspace, work.gate.records

    async def run(self, name: str, at: datetime) -> Report:
        """Waits for any other run of the job. A run that failed is tried again, and any other is left as it is."""
        job_named(self.workspace.config.jobs, name)
        while True:
            run = await self.of(name, at)
            if run.status == "waiting":
                run = await self.follow(run)
            if run.status not in ("running", "failed"):
                return Report(run, is_new=False)
            if report := await self.try_to_run(run):
                return report
            await asyncio.sleep(0.2)

    async def of(self, name: str, at: datetime) -> Run:
        """The stored run, or one that has had no attempt."""
        at = at.astimezone(UTC).replace(microsecond=0)
        new = Run(id=run_id(name, at), user=JOB_PREFIX + name, job=name, at=at, started_at=now())
        return await self.records.get(Run, new.id) or new

    async def try_to_run(self, run: Run, also: Sequence[Operation] = ()) -> Report | None:
        """None where the job is busy, the run has moved on, or one of `also` says no."""
        lease = Lease(self.records.store, run.user, self._settings.lease_seconds)
        interruptions = run.interruptions + 1 if run.attempts and run.status == "running" else 0
        fresh = {"status": "running", "cause": "", "started_at": now(), "ended_at": None}
        run = run.changed(**fresh, attempts=run.attempts + 1, interruptions=interruptions)
        if not await self.records.update(run, *lease.taking(), *also):
            return None
        try:
            with lease.renewed(), span("job", job=run.job) as current:
                report = await self._attempt(run)
                current.set_attribute("status", report.run.status)
                return report
        finally:
            await lease.release()

    async def follow(self, run: Run) -> Run:
        """Ends a run that waits, once its action has ended."""
        stored = await self.records.get(Action, run.action_id or "")
        if stored and stored.waits_for_staff and stored.expires_at > now():
            return run  # with no look at the ledger, since many can wait for days
        try:
            action = await self._work.decisions.get(run.action_id or "")
            ending = ending_of(action.id, action.status, action.result.reason if action.result else None)
        except NotFound:
            ending = Ending("failed", "Its action is no longer stored.", run.action_id)
        return run if ending.status == "waiting" else await self._end(run, ending)

    async def abandon(self, run: Run) -> None:
        await self._end(run, Ending("failed", "It was interrupted, and supervisor.yaml no longer has the job."))

    async def _attempt(self, run: Run) -> Report:
        before, budget = run, self._budget(self.workspace.config.jobs[run.job])

        def with_spending() -> Run:
            counts = ("model_calls", "input_tokens", "output_tokens")
            return run.changed(
                usd=before.usd + budget.usd_spent,
                seconds=round(before.seconds + time.monotonic() - budget.started, 3),
                **{name: getattr(before, name) + getattr(budget, name) for name in counts},
            )

        async def save_spending(_: Budget) -> None:
            nonlocal run
            if not await self.records.update(saved := with_spending()):
                raise Conflict("Another worker has taken this run over.")
            run = saved

        budget.on_spending = save_spending
        ending = await self._ending(run, budget)
        return Report(await self._end(with_spending(), ending), is_new=True, text=ending.text)

    async def _ending(self, run: Run, budget: Budget) -> Ending:
        if run.interruptions >= MOST_INTERRUPTIONS:  # it may be what brings the server down
            return Ending("failed", f"It was interrupted {run.interruptions} times in a row.")
        try:
            return await self._work.attempt(run, budget)
        except BudgetExceeded as error:
            return Ending("failed", f"{error} {ADVICE.get(error.code, '')}".strip())
        except SupervisorError as error:
            return Ending("failed", str(error))
        except Exception as error:
            log.exception("The job %s met an unexpected error.", run.job)
            return Ending("failed", f"An unexpected {type(error).__name__}. The log has its trace.")

    async def _end(self, run: Run, ending: Ending) -> Run:
        """One commit holds the status, the totals and the news. It does nothing where another worker was first."""
        ended = run.changed(
            status=ending.status,
            cause=mask_cards(ending.cause)[:LONGEST_CAUSE],
            action_id=ending.action_id,
            ended_at=None if ending.status == "waiting" else now(),
        )
        totals, ended = counting(ended), ended.changed(usd_counted=ended.usd)
        failed, webhook = ended.status == "failed", self._work.decisions.webhook
        news = webhook.news("job.failed", run.user, ended.view().model_dump(mode="json")) if failed else []
        if not await self.records.update(ended, *totals, *news):
            return await self.records.get(Run, run.id) or ended
        said = f"{ended.status}. {ended.cause}".strip()
        log.log(logging.ERROR if failed else logging.INFO, "The job %s, for %s: %s", run.job, run.at.isoformat(), said)
        return ended

    def _budget(self, job: Job) -> Budget:
        settings, given = self._settings, self._settings.model_fields_set
        seconds = job.budget_seconds or (settings.budget_seconds if "budget_seconds" in given else SECONDS)
        usd = job.budget_usd if job.budget_usd is not None else settings.budget_usd if "budget_usd" in given else USD
        tool = self.workspace.tools.get(job.tool)
        return Budget(seconds=seconds, usd=Decimal(str(usd)), tool_calls=1 + len((tool and tool.chain) or ()))


def job_named(jobs: dict[str, Job], name: str) -> Job:
    if name not in jobs:
        listed = f" The jobs are: {', '.join(jobs)}." if jobs else " supervisor.yaml has no `jobs`."
        raise NotFound(f"There is no job named {name[:64]}.{likely(name, jobs) or listed}")
    return jobs[name]

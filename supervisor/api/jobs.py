"""Jobs and their runs, for staff."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel

from supervisor.api.access import Staff, services_of
from supervisor.api.shapes import Cursor, Limit, Page
from supervisor.caller import JOB_PREFIX
from supervisor.jobs.record import RUNS, Run, RunView, runs_of
from supervisor.store.records import now
from supervisor.workspace.jobs import problem_of, schedule_of

router = APIRouter(prefix="/v1/admin", tags=["admin"])


class JobView(BaseModel):
    name: str
    tool: str
    schedule: str | None
    unattended: bool
    next_at: datetime | None
    problem: str
    """Why it cannot run. Empty where it can."""


class Jobs(BaseModel):
    items: list[JobView]
    timezone: str


@router.get("/jobs")
async def list_jobs(_: Staff, request: Request) -> Jobs:
    workspace = services_of(request).workspace
    items = [
        JobView(
            name=name,
            tool=job.tool,
            schedule=job.schedule,
            unattended=job.unattended,
            next_at=schedule.next_after(now()) if (schedule := schedule_of(workspace, job)) else None,
            problem=problem_of(workspace, name),
        )
        for name, job in workspace.config.jobs.items()
    ]
    return Jobs(items=items, timezone=workspace.config.timezone)


@router.get("/runs")
async def list_runs(
    _: Staff,
    request: Request,
    job: Annotated[str | None, Query(max_length=64)] = None,
    limit: Limit = 50,
    cursor: Cursor = None,
) -> Page[RunView]:
    """Each with its outcome and cost, the latest to start first."""
    index = runs_of(JOB_PREFIX + job) if job else RUNS
    runs, following = await services_of(request).records.page(Run, index, limit=limit, cursor=cursor)
    return Page(items=[run.view() for run in runs], next=following)

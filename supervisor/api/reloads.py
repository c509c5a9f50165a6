"""Reloading the workspace, and how each worker has fared."""

import asyncio
import time
from datetime import datetime

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel

from supervisor.api.access import Admin
from supervisor.caller import Caller
from supervisor.reloading.reloads import Reloads
from supervisor.reloading.reports import Report, Standing

WAIT_SECONDS = 25
"""Under the 30 to 60 seconds after which proxies give up."""
FOR_OTHERS_SECONDS = 10
router = APIRouter(prefix="/v1/admin/workspace", tags=["admin"])


class WorkerView(BaseModel):
    host: str
    pid: int
    server: str
    """The same for the workers of one `supervisor serve`."""
    state: Standing
    """One that has `failed` serves on with its `version`. One that is `silent` has been stopped, or is frozen."""
    problem: str | None
    version: str
    """A hash of the files, the documents and the accepted examples that it serves."""
    since: datetime
    finishing: int
    """Earlier workspaces on which it still has work to finish."""


class Workers(BaseModel):
    in_step: bool
    """All that are not silent serve one version, and none is reloading or has failed."""
    workers: list[WorkerView]


def reloads_of(request: Request) -> Reloads:
    reloads: Reloads = request.app.state.reloads
    return reloads


@router.post("/reload", responses={202: {"model": Workers, "description": "Not every worker serves it yet"}})
async def reload_workspace(caller: Admin, request: Request, response: Response) -> Workers:
    """Every worker and replica takes its files as they are now. With a mistake in them it is 422, and none does."""
    return await reloaded(caller, request, response)


@router.get("/workers")
async def list_workers(_: Admin, request: Request) -> Workers:
    """Which version of the workspace each worker serves, and why one has not taken the latest."""
    return _view(await reloads_of(request).workers())


async def reloaded(caller: Caller, request: Request, response: Response) -> Workers:
    reloads, deadline = reloads_of(request), time.monotonic() + WAIT_SECONDS
    if done := (await asyncio.wait([reloads.start(caller.name)], timeout=WAIT_SECONDS))[0]:
        done.pop().result()
        deadline = min(deadline, time.monotonic() + FOR_OTHERS_SECONDS)
    while True:
        view = _view(await reloads.workers())
        if time.monotonic() >= deadline or all(worker.state != "reloading" for worker in view.workers):
            break
        await asyncio.sleep(0.1)
    response.status_code = 200 if view.in_step else 202
    return view


def _view(reports: list[Report]) -> Workers:
    heard = [report for report in reports if report.standing != "silent"]
    return Workers(
        in_step=all(report.standing == "serving" and report.version == heard[0].version for report in heard),
        workers=[WorkerView(state=report.standing, **report.model_dump()) for report in reports],
    )

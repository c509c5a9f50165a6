"""How much waits for staff, and the reports."""

from datetime import date, datetime
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request, Response
from pydantic import BaseModel

from supervisor.actions.queues import COUNTED_UP_TO
from supervisor.actions.record import ACTIONS
from supervisor.api.access import Staff, services_of
from supervisor.conversations.turn import REVIEW
from supervisor.desk.reports.facts import KEPT_DAYS
from supervisor.desk.reports.figures import Report
from supervisor.desk.reports.period import Period
from supervisor.desk.reports.report import last_hours, report_of
from supervisor.desk.reports.sheet import as_csv
from supervisor.desk.tally import Hour
from supervisor.desk.ticket import WAITING
from supervisor.journal.delivery import UNDELIVERED
from supervisor.monitoring.metrics import SECONDS
from supervisor.store import Store

router = APIRouter(prefix="/v1/admin", tags=["admin"])
MOST_HOURS = 31 * 24
INDEXES = {
    "approvals": f"{ACTIONS}:pending:admin",
    "unknown": f"{ACTIONS}:unknown",
    "tickets": WAITING,
    "review": REVIEW,
    "undelivered": UNDELIVERED,
}


class Queues(BaseModel):
    approvals: int
    unknown: int
    tickets: int
    review: int
    undelivered: int


class Attention(Queues):
    forgotten: int
    """Outcomes that a restored database lacks."""
    store_lost_at: datetime | None
    """When the store last lost data."""


class Overview(BaseModel):
    hours: list[Hour]
    timezone: str
    """The workspace's, by which hours make up days."""
    bounds: list[float]
    """The upper ends, in seconds, of the buckets in an hour's `seconds`."""


async def queue_lengths(store: Store) -> Queues:
    return Queues(**{name: len(await store.members(index, limit=COUNTED_UP_TO)) for name, index in INDEXES.items()})


@router.get("/queues")
async def read_queues(_: Staff, request: Request) -> Attention:
    """How much waits for staff, each counted up to 1,000."""
    services = services_of(request)
    queues, restores = await queue_lengths(services.records.store), services.restores
    return Attention(**dict(queues), forgotten=len(await restores.forgotten()), store_lost_at=restores.switches.lost_at)


@router.get("/overview")
async def read_overview(_: Staff, request: Request, hours: Annotated[int, Query(ge=1, le=MOST_HOURS)] = 24) -> Overview:
    """Figures for each hour that had a turn, oldest first, over all replicas."""
    services = services_of(request)
    counted = await last_hours(services.records, request.app.state.tally, hours)
    return Overview(hours=counted, timezone=services.workspace.config.timezone, bounds=list(SECONDS))


async def _chosen_report(
    _: Staff,
    request: Request,
    first: Annotated[date | None, Query(description="The period's first day, in the workspace's timezone.")] = None,
    last: Annotated[date | None, Query(description="Its last day. Today by default.")] = None,
    days: Annotated[int, Query(ge=1, le=KEPT_DAYS, description="Its length, where `first` is not given.")] = 7,
) -> Report:
    services = services_of(request)
    period = Period.chosen(services.workspace.config.zone, days, first, last)
    return await report_of(services.records, request.app.state.tally, period)


@router.get("/report")
async def read_report(report: Annotated[Report, Depends(_chosen_report)]) -> Report:
    """How conversations ended, handoffs, first answers, money and thumbs: by the day, or by the hour for one day.

    A figure is null where it was not counted.
    """
    return report


@router.get("/report.csv", response_class=Response, responses={200: {"content": {"text/csv": {}}}})
async def download_report(report: Annotated[Report, Depends(_chosen_report)]) -> Response:
    """The same report, with one value to a row."""
    name = f"report-{report.first}-{report.last}.csv"
    return Response(
        as_csv(report), media_type="text/csv", headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )

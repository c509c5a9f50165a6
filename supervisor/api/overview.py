"""How much waits for staff, and how the turns have gone."""

from datetime import datetime
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel

from supervisor.actions.record import ACTIONS
from supervisor.api.access import Staff, services_of
from supervisor.conversations.turn import REVIEW
from supervisor.desk.tally import KEPT_HOURS, Hour
from supervisor.desk.ticket import WAITING
from supervisor.monitoring.metrics import SECONDS
from supervisor.store import Store

router = APIRouter(prefix="/v1/admin", tags=["admin"])
COUNTED_UP_TO = 1000
INDEXES = {
    "approvals": f"{ACTIONS}:pending:admin",
    "unknown": f"{ACTIONS}:unknown",
    "tickets": WAITING,
    "review": REVIEW,
}


class Queues(BaseModel):
    approvals: int
    unknown: int
    tickets: int
    review: int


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
async def read_overview(_: Staff, request: Request, hours: Annotated[int, Query(ge=1, le=KEPT_HOURS)] = 24) -> Overview:
    """Figures for each hour that had a turn, oldest first, over all replicas."""
    timezone = services_of(request).workspace.config.timezone
    return Overview(hours=await request.app.state.tally.hours(hours), timezone=timezone, bounds=list(SECONDS))

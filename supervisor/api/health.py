"""For load balancers."""

import asyncio

from fastapi import APIRouter, Request

from supervisor.api.access import services_of
from supervisor.errors import ToolFailed, Unavailable
from supervisor.store import Put

PING_SECONDS = 4
router = APIRouter(tags=["health"])


@router.get("/healthz")
async def alive() -> dict[str, str]:
    return {"status": "alive"}


@router.get("/readyz")
async def ready(request: Request) -> dict[str, str]:
    """200 while the store can be written and every database answers."""
    services = services_of(request)
    await services.records.store.commit(Put("ready", "", 60), flush=False)
    for name, database in services.gate.runners.databases.items():
        try:
            await asyncio.wait_for(database.ping(), PING_SECONDS)
        except (TimeoutError, ToolFailed) as error:
            raise Unavailable(f"The database {name} does not answer.") from error
    return {"status": "ready"}

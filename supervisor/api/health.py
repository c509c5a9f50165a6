"""For load balancers."""

from fastapi import APIRouter, Request

from supervisor.api.access import services_of

router = APIRouter(tags=["health"])


@router.get("/healthz")
async def alive() -> dict[str, str]:
    return {"status": "alive"}


@router.get("/readyz")
async def ready(request: Request) -> dict[str, str]:
    """200 while the store and every database answer."""
    services = services_of(request)
    await services.records.store.get("ready")
    for database in services.gate.runners.databases.values():
        await database.ping()
    return {"status": "ready"}

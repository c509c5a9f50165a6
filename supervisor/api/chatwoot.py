"""Where Chatwoot sends its agent bot's events."""

from typing import Annotated

from fastapi import APIRouter, Header, Request, Response

from supervisor.api.access import services_of
from supervisor.api.problems import problem_response
from supervisor.errors import NotFound, Unavailable

router = APIRouter(prefix="/channels", tags=["channels"])
Given = Annotated[str, Header()]


@router.post("/chatwoot", status_code=204)
async def chatwoot_event(
    request: Request, x_chatwoot_timestamp: Given = "", x_chatwoot_signature: Given = ""
) -> Response:
    """The agent bot's webhook. An event is stored before this answers, and served afterwards."""
    services = services_of(request)
    if not (services.chatwoot and services.arrivals):
        raise NotFound("Chatwoot is off. Set SUPERVISOR_CHATWOOT_URL, _TOKEN and _SECRET.", code="chatwoot_off")
    if event := services.chatwoot.event_of(x_chatwoot_timestamp, x_chatwoot_signature, await request.body()):
        try:
            await services.arrivals.take(event)
        except Unavailable as error:  # Chatwoot tries again after a 500, and not after a 503
            return problem_response(500, error.code, str(error))
    return Response(status_code=204)

"""/metrics, and what a turn adds to it."""

import hmac

from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4

from supervisor.api.access import services_of
from supervisor.api.overview import queue_lengths
from supervisor.conversations.turn import Turn
from supervisor.errors import NotFound, Unauthenticated, Unavailable
from supervisor.jobs.totals import figures_of
from supervisor.monitoring.metrics import Metrics
from supervisor.workspace import Workspace

router = APIRouter(include_in_schema=False)


def count_turn(metrics: Metrics, workspace: Workspace, turn: Turn) -> None:
    usage = turn.usage
    model = "true" if usage.model_calls else "false"
    metrics.turns.labels(turn.status, model).inc()
    metrics.turn_seconds.labels(model).observe(usage.seconds)
    for route in turn.routes:
        metrics.routes.labels(route.agent, "true" if route.sure else "false").inc()
    for call in turn.tool_calls:  # a model can ask for a tool of any name
        metrics.tool_calls.labels(call.tool if call.tool in workspace.tools else "", call.outcome).inc()
    if usage.model_calls:
        metrics.model_calls.inc(usage.model_calls)
        metrics.tokens.labels("input").inc(usage.input_tokens)
        metrics.tokens.labels("output").inc(usage.output_tokens)
        metrics.usd.inc(usage.usd)


@router.get("/metrics")
async def read_metrics(request: Request) -> Response:
    services = services_of(request)
    if not (expected := services.settings.metrics_token):
        raise NotFound("Metrics are off. Set SUPERVISOR_METRICS_TOKEN.")
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not hmac.compare_digest(token.strip().encode(), expected.encode()):
        raise Unauthenticated("Send SUPERVISOR_METRICS_TOKEN as `Authorization: Bearer TOKEN`.")
    try:
        queues = dict(await queue_lengths(services.records.store), forgotten=len(await services.restores.forgotten()))
        jobs = await figures_of(services.records.store, services.workspace.config.jobs)
    except Unavailable:
        queues, jobs = None, []
    return Response(
        request.app.state.metrics.exposition(queues, services.restores.switches.losses, jobs),
        media_type=CONTENT_TYPE_PLAIN_0_0_4,
    )

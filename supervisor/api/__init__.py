"""The HTTP API."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from functools import partial
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware

from supervisor.api import (
    actions,
    admin,
    chat,
    chatwoot,
    completions,
    conversations,
    deliveries,
    extract,
    gaps,
    guests,
    health,
    inbox,
    jobs,
    live,
    metrics,
    oidc,
    overview,
    pages,
    problems,
    staff_provider,
    tickets,
    turns,
    workspace,
)
from supervisor.api.envelope import Envelope
from supervisor.api.origins import allowed_origins
from supervisor.desk.tally import Tally
from supervisor.errors import Unavailable
from supervisor.jobs.scheduler import Scheduler
from supervisor.jobs.site_visits import SiteVisits
from supervisor.monitoring.export import exporting_spans
from supervisor.monitoring.metrics import Metrics
from supervisor.services import Services
from supervisor.settings import Settings
from supervisor.tasks import Tasks, every

FLUSH_SECONDS = 2


def create_api(settings: Settings, start: Callable[[], AbstractAsyncContextManager[Services]]) -> FastAPI:
    @asynccontextmanager
    async def lifespan(api: FastAPI) -> AsyncIterator[None]:
        with exporting_spans():
            async with (
                start() as api.state.services,
                _counting(api),
                Scheduler(api.state.services.runs).started(),
                SiteVisits(settings, api.state.services.workspace, api.state.services.records.store).started(),
            ):
                yield

    api = FastAPI(
        title="Support supervisor",
        version=version("support-supervisor"),
        lifespan=lifespan,
        docs_url=None,  # the stock pages load their scripts from a CDN
        redoc_url=None,
        responses=problems.RESPONSES,
        generate_unique_id_function=lambda route: route.name,
        # A GET is mostly polling, and its query can hold search words. FastAPI's own logs can quote a body.
        telemetry={"exclude": lambda scope: scope.get("method") == "GET", "operation_spans": False, "logs": False},
    )
    for module in (chat, completions, actions, admin, tickets, conversations, overview, workspace, health, metrics):
        api.include_router(module.router)
    api.include_router(guests.router)
    api.include_router(turns.router)
    api.include_router(jobs.router)
    api.include_router(gaps.router)
    api.include_router(extract.router)
    for module in (inbox, live, deliveries, chatwoot):
        api.include_router(module.router)
    api.state.streams = live.OpenStreams()
    api.include_router(oidc.router)
    staff_provider.check_settings(settings)
    problems.install(api)
    origins = allowed_origins(settings)
    pages.install(api, origins)
    api.state.metrics = Metrics()
    api.add_middleware(Envelope, metrics=api.state.metrics)
    if origins:
        api.add_middleware(
            CORSMiddleware,
            allow_origins=origins,
            allow_methods=["GET", "POST", "PUT", "DELETE"],
            allow_headers=["*"],  # OpenAI's SDK sends headers of its own, which change with its version
            expose_headers=["Retry-After", "X-Request-Id"],
        )
    return api


@asynccontextmanager
async def _counting(api: FastAPI) -> AsyncIterator[None]:
    services: Services = api.state.services
    tally = api.state.tally = Tally(services.records.store, services.workspace.config.zone)
    services.turns.observers.append(tally.count)
    if services.settings.metrics_token:
        services.turns.observers.append(partial(metrics.count_turn, api.state.metrics, services.workspace))
    chores = Tasks()
    chores.start(every(FLUSH_SECONDS, tally.flush))
    try:
        yield
    finally:
        await chores.drain(0)
        with suppress(Unavailable):
            await tally.flush()

"""The HTTP API."""

from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from starlette.types import Lifespan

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
    learning,
    live,
    metrics,
    oidc,
    overview,
    pages,
    problems,
    reloads,
    staff_provider,
    tickets,
    turns,
    workspace,
)
from supervisor.api.envelope import Envelope
from supervisor.api.origins import allowed_origins
from supervisor.api.pinning import Pinning
from supervisor.monitoring.metrics import Metrics
from supervisor.settings import Settings

ROUTES = (
    chat,  # first, since a request is matched against each in turn
    completions,
    actions,
    admin,
    tickets,
    conversations,
    overview,
    workspace,
    reloads,
    health,
    metrics,
    guests,
    turns,
    jobs,
    gaps,
    learning,
    extract,
    inbox,
    live,
    deliveries,
    chatwoot,
    oidc,
)


def create_api(settings: Settings, lifespan: Lifespan[FastAPI] | None = None) -> FastAPI:
    """Whoever serves it keeps `services`, `tally` and `reloads` in its state."""
    staff_provider.check_settings(settings)
    origins = allowed_origins(settings)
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
    api.state.streams, api.state.metrics = live.OpenStreams(), Metrics()
    for module in ROUTES:
        api.include_router(module.router)
    problems.install(api)
    pages.install(api, origins)
    api.add_middleware(Pinning)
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

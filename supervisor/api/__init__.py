"""The HTTP API."""

from collections.abc import AsyncIterator, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI

from supervisor.api import actions, admin, chat, completions, health, problems, tickets
from supervisor.api.envelope import Envelope
from supervisor.services import Services
from supervisor.settings import Settings


def create_api(settings: Settings, start: Callable[[], AbstractAsyncContextManager[Services]]) -> FastAPI:
    @asynccontextmanager
    async def lifespan(api: FastAPI) -> AsyncIterator[None]:
        async with start() as api.state.services:
            yield

    api = FastAPI(
        title="Support supervisor",
        version=version("support-supervisor"),
        lifespan=lifespan,
        docs_url=None,  # the stock pages load their scripts from a CDN
        redoc_url=None,
        responses=problems.RESPONSES,
        generate_unique_id_function=lambda route: route.name,
    )
    for module in (chat, completions, actions, admin, tickets, health):
        api.include_router(module.router)
    problems.install(api)
    api.add_middleware(Envelope)
    return api

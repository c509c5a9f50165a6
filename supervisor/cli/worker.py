"""One process that serves. Whatever can go wrong at its start is raised as a plain message, before it listens."""

import asyncio
import gc
import socket
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import uvicorn
from fastapi import FastAPI
from starlette.types import Lifespan
from threadpoolctl import threadpool_limits

from supervisor.api import create_api
from supervisor.app.application import First, files_of, start_serving
from supervisor.app.built import brought_up_to_date, built_from
from supervisor.app.generation import running
from supervisor.app.host import checked_store, reported_as_setup
from supervisor.app.memory import give_memory_back
from supervisor.app.models import models_of
from supervisor.cli.welcome import welcome
from supervisor.jobs.site_visits import visit_new_sources
from supervisor.learning.accepted import accepted_examples
from supervisor.monitoring.export import collector_is_named
from supervisor.monitoring.logs import log_as_json
from supervisor.reloading.editions import Editions
from supervisor.reloading.folders import held
from supervisor.reloading.orders import latest_order
from supervisor.settings import Settings
from supervisor.store.records import Records
from supervisor.workspace.accepted import Accepted
from supervisor.workspace.sample import workspace_folder

if TYPE_CHECKING:
    from supervisor.llm.providers import PricedModel


class Worker(uvicorn.Server):
    """It starts the product itself, since uvicorn would answer a lifespan's error with a traceback."""

    def __init__(self, api: FastAPI, options: dict[str, Any], settings: Settings, first: First, *, watch: bool) -> None:
        super().__init__(uvicorn.Config(api, lifespan="off", **options))
        self._stack = AsyncExitStack()
        self._start = partial(start_serving, api, settings, first, self._stack, watch=watch)
        self.on_ready: Callable[[], None] = lambda: None

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        try:
            await self._start()
            del self._start
            await super().startup(sockets)
        except BaseException:
            await self._stack.aclose()
            raise
        self.on_ready()

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        await super().shutdown(sockets)
        if not self.force_exit:
            await self._stack.aclose()


def serve_alone(
    settings: Settings, folder: Path, listener: socket.socket, host: str, options: dict[str, Any], watch: bool
) -> None:
    api, models = _lasting(settings)
    first = _first_edition(settings, Editions(folder), models)
    greeting = welcome(settings, first.built.workspace, host, listener.getsockname()[1])
    worker = Worker(api, options, settings, first, watch=watch)
    worker.on_ready = partial(print, greeting, flush=True)
    del first
    give_memory_back()
    threadpool_limits(1)  # a request's matrices are small, and more threads would only spin
    worker.run([listener])


def prepare_for_workers(settings: Settings, folder: Path, host: str, port: int) -> tuple[Path, str]:
    """Does once what they would each do, and finds what they would each die of. Gives the root and the welcome."""
    log_as_json(settings.log_level)
    first = _first_edition(settings, Editions(folder), _lasting(settings)[1])
    workspace = first.built.workspace

    async def try_connecting() -> None:
        async with running(settings, first.built, housekeeping=False):
            pass

    asyncio.run(try_connecting())
    return workspace.root, welcome(settings, workspace, host, port)


def one_of_several(settings: Settings, root: Path, folder: Path, watch: bool) -> FastAPI:
    """It serves the edition that the others do, whatever the files are like by now."""
    log_as_json(settings.log_level)

    @asynccontextmanager
    async def lifespan(api: FastAPI) -> AsyncIterator[None]:
        async with AsyncExitStack() as stack:
            await start_serving(api, settings, first.pop(), stack, watch=watch)
            yield

    api, models = _lasting(settings, lifespan)
    # Not in the lifespan, for whose failure uvicorn would stop the other workers too.
    first = [_current_edition(settings, root, Editions(folder), models)]
    return api


def _lasting(settings: Settings, lifespan: Lifespan[FastAPI] | None = None) -> "tuple[FastAPI, list[PricedModel]]":
    """What stays as long as the process, so that the collector need not walk it. A workspace must come after."""
    collector_is_named()
    made = create_api(settings, lifespan), models_of(settings)
    gc.freeze()
    gc.enable()
    return made


def _first_edition(settings: Settings, editions: Editions, models: "list[PricedModel]") -> First:
    order, accepted = asyncio.run(_from_store(settings))
    files, edition = files_of(workspace_folder(settings), settings), editions.new()
    stamp = files.stamp()
    edition.fill(files, accepted)
    built = brought_up_to_date(settings, edition.checked(files.root), models)
    asyncio.run(visit_new_sources(settings, built.workspace))
    editions.note(edition=edition.folder.name, order=order, stamp=stamp)
    return First(built, models, editions, edition)


def _current_edition(settings: Settings, root: Path, editions: Editions, models: "list[PricedModel]") -> First:
    edition = editions.named(editions.state.edition)
    with held(edition.folder):
        built = built_from(settings, edition.loaded(root))
    threadpool_limits(1)
    return First(built, models, editions, edition)


async def _from_store(settings: Settings) -> tuple[int, list[Accepted]]:
    async with checked_store(settings) as store:
        with reported_as_setup():
            return await latest_order(store), await accepted_examples(Records(store, settings.retention_seconds))

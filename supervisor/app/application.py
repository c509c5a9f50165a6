"""The ASGI application: the API, on a workspace that can be reloaded."""

from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from fastapi import FastAPI

from supervisor.api import create_api
from supervisor.app.built import Built
from supervisor.app.host import hosting
from supervisor.app.models import models_of
from supervisor.app.serving import Serving
from supervisor.monitoring.export import exporting_spans
from supervisor.reloading.editions import Edition, Editions
from supervisor.reloading.folders import held, server_folder
from supervisor.reloading.orders import latest_order
from supervisor.reloading.reloads import Reloads
from supervisor.retrieval.reading import READERS
from supervisor.settings import Settings
from supervisor.tasks import Chores
from supervisor.workspace.files import Files

if TYPE_CHECKING:
    from supervisor.llm.providers import PricedModel

FLUSH_SECONDS = 2


@dataclass(frozen=True)
class First:
    """What a worker begins with."""

    built: Built
    models: "list[PricedModel]"
    editions: Editions
    edition: Edition | None


def create_app(settings: Settings, built: Built, *, housekeeping: bool = True) -> FastAPI:
    """A server of one worker, on a workspace that is built already."""

    @asynccontextmanager
    async def lifespan(api: FastAPI) -> AsyncIterator[None]:
        with server_folder(settings) as folder:
            async with AsyncExitStack() as stack:
                first = First(built, models_of(settings), Editions(folder), None)
                await start_serving(api, settings, first, stack, housekeeping=housekeeping)
                yield

    return create_api(settings, lifespan)


async def start_serving(
    api: FastAPI,
    settings: Settings,
    first: First,
    stack: AsyncExitStack,
    *,
    housekeeping: bool = True,
    watch: bool = False,
) -> None:
    """Until `stack` is closed. Nothing here keeps `first`, so that its memory is freed after a reload."""
    stack.enter_context(held(first.editions.folder))
    stack.enter_context(exporting_spans())
    host = await stack.enter_async_context(hosting(settings, first.built.encoder, first.models))
    if not first.edition:
        first.editions.note(order=await latest_order(host.store))
    files = files_of(first.built.workspace.root, settings)
    serving = Serving(host, api.state, files, first.built, housekeeping=housekeeping)
    stack.push_async_callback(serving.close)
    await serving.begin(first.built, first.edition)
    stack.push_async_callback((chores := Chores()).drain, 0)
    chores.repeat(FLUSH_SECONDS, host.flush_tallies)
    api.state.reloads = Reloads(serving, host.store, first.editions, files)
    await stack.enter_async_context(api.state.reloads.started(watch=watch))


def files_of(root: Path, settings: Settings) -> Files:
    return Files(root, settings.data_dir, READERS)

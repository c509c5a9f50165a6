"""The workspace that a worker serves, and putting another in its place."""

import asyncio
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from functools import partial
from pathlib import Path

from starlette.datastructures import State

from supervisor.actions.record import ACTIONS, Action
from supervisor.api.metrics import count_turn
from supervisor.app.built import Built, built_from, check_settings
from supervisor.app.generation import Generation
from supervisor.app.host import Host
from supervisor.app.memory import give_memory_back
from supervisor.app.preparation import prepare_in_child
from supervisor.app.wiring import wire
from supervisor.encoder import Encoder
from supervisor.errors import SetupError
from supervisor.learning.accepted import accepted_examples
from supervisor.reloading.editions import Edition
from supervisor.retrieval import staging
from supervisor.services import Services
from supervisor.tasks import Tasks, to_the_end
from supervisor.workspace.files import Files
from supervisor.workspace.loading import CONFIG


class Serving:
    def __init__(self, host: Host, state: State, files: Files, built: Built, *, housekeeping: bool) -> None:
        """`state` is the API's. Of `built`, only what no workspace changes is kept."""
        self._host, self._state, self._files, self._housekeeping = host, state, files, housekeeping
        self._encoder: Encoder = built.encoder
        self._scratch = built.scratch
        self._generations: list[Generation] = []
        """The last one serves."""
        self._retiring, self._closing = Tasks(), Tasks()
        self.edition = self.version = ""

    @property
    def services(self) -> Services:
        return self._generations[-1].services

    @property
    def finishing(self) -> int:
        return len(self._generations) - 1

    async def begin(self, built: Built, edition: Edition | None) -> None:
        async with AsyncExitStack() as stack:
            if edition:
                stack.enter_context(edition.in_use())
            generation = Generation(self._host, wire(self._host, built, stack), stack)
            await generation.connect()
            await self._serve(generation, edition)

    async def prepare(self, edition: Edition, like: Edition | None = None) -> None:
        accepted = await accepted_examples(self.services.records)
        await to_the_end(partial(edition.fill_as, like) if like else partial(edition.fill, self._files), accepted)
        await prepare_in_child(self._host.settings, self._files.root, edition)

    @asynccontextmanager
    async def changing_to(self, edition: Edition) -> AsyncIterator[Callable[[], Awaitable[None]]]:
        async with AsyncExitStack() as stack:
            stack.enter_context(edition.in_use())
            with _requests_first():
                generation = await to_the_end(self._loaded, edition, stack)
            await _check_none_is_stranded(self.services, generation.services)
            await generation.connect()
            yield partial(to_the_end, self._publish, edition.staging, generation.services)
            await to_the_end(generation.services.library.open)
            await self._serve(generation, edition)

    async def close(self) -> None:
        await self._retiring.drain(0)
        await asyncio.gather(self._closing.finished(), *(each.stack.aclose() for each in self._generations))

    def _loaded(self, edition: Edition, stack: AsyncExitStack) -> Generation:
        settings, workspace = self._host.settings, edition.loaded(self._files.root)
        check_settings(settings, workspace, self._host.models)
        built = built_from(settings, workspace, self._encoder, scratch=self._scratch)
        return Generation(self._host, wire(self._host, built, stack), stack)

    def _publish(self, staged: Path, services: Services) -> None:
        data_dir = self._host.settings.data_folder()
        staging.publish(staged, data_dir)
        in_use = [services, *(generation.services for generation in self._generations)]
        staging.forget_all_but({name for each in in_use for name in each.workspace.indexes}, data_dir)

    async def _serve(self, generation: Generation, edition: Edition | None) -> None:
        services, state = generation.services, self._state
        tally = self._host.tally(services.workspace.config.zone)
        services.turns.observers.append(tally.count)
        if services.settings.metrics_token:
            services.turns.observers.append(partial(count_turn, state.metrics, services.workspace))
        await generation.start(housekeeping=self._housekeeping, scheduled=True)
        if edition:
            self.edition, self.version = edition.folder.name, edition.version
        generation.stack = generation.stack.pop_all()
        if self._generations:
            self._retiring.start(self._retire(self._generations[-1]))
        self._generations.append(generation)
        state.services, state.tally = services, tally

    async def _retire(self, generation: Generation) -> None:
        await generation.finish()
        self._generations.remove(generation)
        await asyncio.shield(self._closing.start(generation.stack.aclose()))
        asyncio.get_running_loop().call_later(1, give_memory_back)  # once this task has let go of it


@contextmanager
def _requests_first() -> Iterator[None]:
    """Beside a busy thread, a request waits for the interpreter's lock after each of its many small reads."""
    usual = sys.getswitchinterval()
    sys.setswitchinterval(0.0002)
    try:
        yield
    finally:
        sys.setswitchinterval(usual)


async def _check_none_is_stranded(old: Services, new: Services) -> None:
    gone = old.workspace.databases.keys() - new.workspace.databases.keys()
    for status in ("running", "settling") if gone else ():
        cursor = None
        while True:
            actions, cursor = await old.records.page(Action, f"{ACTIONS}:{status}", limit=200, cursor=cursor)
            if stranded := next((action for action in actions if action.database in gone), None):
                raise SetupError(
                    f"{CONFIG}: the database {stranded.database} is gone, and the action {stranded.id} is still "
                    f"{status} in it. Keep the database until its actions have ended."
                )
            if not cursor:
                break

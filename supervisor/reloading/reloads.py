"""One worker's part in a reload.

On each server, one worker at a time makes an edition, tries it, and names it in the server's state. The others load
the edition that the state names. An order in the store has every other server do the same with its own files.
"""

import asyncio
import logging
import os
import socket
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, ExitStack, asynccontextmanager, suppress
from contextvars import Context
from typing import Protocol

from supervisor.errors import Refused, SetupError, SupervisorError, Unavailable
from supervisor.learning.accepted import RETRAINED, accepted_examples, examples_mark, is_outdated
from supervisor.reloading.editions import Edition, Editions
from supervisor.reloading.orders import ORDER, give_order, latest_order
from supervisor.reloading.reports import EVERY_SECONDS, Report, Standing, all_reports, save_report, withdraw_report
from supervisor.services import Services
from supervisor.store import Notify, Store
from supervisor.store.ids import new_id
from supervisor.store.records import now
from supervisor.tasks import Tasks, cancelled, every
from supervisor.workspace.files import Files

LOOK_SECONDS, RETRY_SECONDS = 1, 10
QUIET_SECONDS = 0.5
"""For so long no file may change before `serve --reload` takes them: a save is often several writes."""
log = logging.getLogger(__name__)


class Serving(Protocol):
    edition: str
    version: str

    @property
    def services(self) -> Services: ...

    @property
    def finishing(self) -> int:
        """How many earlier workspaces still have work."""

    async def prepare(self, edition: Edition, like: Edition | None = None) -> None:
        """Fills it, from `like` or the folder, checks it, and does the slow work. Nothing that is served changes."""

    def changing_to(self, edition: Edition) -> AbstractAsyncContextManager[Callable[[], Awaitable[None]]]:
        """Loads and connects, and serves it once the block has ended well. What it gives puts its indexes in place."""


class Reloads:
    def __init__(self, serving: Serving, store: Store, editions: Editions, files: Files) -> None:
        self._serving, self._store, self._editions, self._files = serving, store, editions, files
        self._id, self._since, self._tasks = new_id(), now(), Tasks()
        self._one_at_a_time = asyncio.Lock()
        self._waiting: asyncio.Task[Services] | None = None
        self._is_busy, self._reported, self._examples_mark = False, "", ""
        self._own_problem: str | None = None
        """Why this worker could not load an edition that another has taken."""

    @asynccontextmanager
    async def started(self, *, watch: bool) -> AsyncIterator[None]:
        await self._report()
        self._tasks.start(every(LOOK_SECONDS, self._keep_following))
        self._tasks.start(every(EVERY_SECONDS, self._report))
        if not self._serving.edition:  # it was handed a workspace, with the examples that it is to serve
            self._examples_mark = await examples_mark(self._store)
        self._tasks.start(every(LOOK_SECONDS, self._follow_examples))
        self._tasks.start(every(LOOK_SECONDS, self._remove_unused))
        if watch:
            self._tasks.start(every(QUIET_SECONDS, self._take_edits))
        try:
            yield
        finally:
            await self._tasks.drain(0)
            with suppress(Unavailable):
                await withdraw_report(self._store, self._id)

    def start(self, by: str) -> asyncio.Task[Services]:
        """It ends once this worker serves the files as they are now, or raises `Refused`. Do not cancel it.

        All who ask while a reload runs share the next one.
        """
        log.info("A reload of the workspace is asked for.", extra={"fields": {"by": by}})
        if not self._waiting:
            self._waiting = Context().run(self._tasks.start, self._asked_for())  # its chores are of no request
        return self._waiting

    async def take_examples(self, *, new_ones_too: bool = True) -> Services:
        """Serves the store's accepted examples with the files that it has, so that no edit is shipped or in the way."""
        async with self._alone():
            served = self._editions.named(name) if (name := self._editions.state.edition) else None
            services = self._serving.services
            has = served.accepted if served else list(services.workspace.accepted)
            stored = await accepted_examples(services.records)
            if has != stored and (new_ones_too or is_outdated(has, stored)):
                async with self._busy():
                    await self._serving.prepare(edition := self._editions.new(), served)
                    async with self._serving.changing_to(edition) as publish:
                        await publish()
                        self._editions.note(edition=edition.folder.name)
                self._since = now()
                await self._report()
        await self._follow_server()
        return self._serving.services

    async def workers(self) -> list[Report]:
        await self._report()
        return await all_reports(self._store, await latest_order(self._store, self._editions.state.order))

    async def _asked_for(self) -> Services:
        async with self._alone():
            self._waiting = None
            await self._reload(tell_others=True)
            return self._serving.services

    async def _keep_following(self) -> None:
        with self._store.listening(ORDER) as notified:
            while not cancelled():
                notified.clear()
                await self._follow_server()
                await self._follow_store()
                with suppress(TimeoutError):
                    async with asyncio.timeout(RETRY_SECONDS if self._own_problem else LOOK_SECONDS):
                        await notified.wait()

    async def _follow_server(self) -> None:
        if self._editions.state.edition == self._serving.edition:
            return
        async with self._one_at_a_time:
            if (name := self._editions.state.edition) != self._serving.edition:
                try:
                    async with self._busy(), self._serving.changing_to(self._editions.named(name)):
                        pass
                except Exception as error:
                    self._own_problem = _refusal(error, known=self._own_problem)
                else:
                    self._own_problem, self._since = None, now()
        await self._report()

    async def _follow_store(self) -> None:
        if (order := await latest_order(self._store, known := self._editions.state.order)) > known:
            async with self._alone():
                if order > self._editions.state.order:
                    with suppress(Refused):
                        await self._reload(tell_others=False)

    async def _follow_examples(self) -> None:
        """After a retraining or an erasure on any replica."""
        if (mark := await examples_mark(self._store)) != self._examples_mark:
            try:
                await self.take_examples(new_ones_too=mark.startswith(RETRAINED))
            except (SetupError, OSError) as error:
                log.error("The accepted examples could not be taken. It is tried again.\n%s", error)
                await asyncio.sleep(RETRY_SECONDS)
            else:
                self._examples_mark = mark

    async def _remove_unused(self) -> None:
        """Soon, since an earlier edition may hold an erased user's words."""
        if self._editions.has_several:
            await asyncio.to_thread(self._editions.remove_unused)

    async def _take_edits(self) -> None:
        if (stamp := await asyncio.to_thread(self._files.stamp)) == self._editions.state.stamp:
            return
        await asyncio.sleep(QUIET_SECONDS)
        async with self._alone():
            if self._editions.state.stamp != stamp == await asyncio.to_thread(self._files.stamp):
                with suppress(Refused):
                    await self._reload(tell_others=True)

    async def _reload(self, *, tell_others: bool) -> None:
        """The order and the stamp are read before the files, so that a change meanwhile leads to another reload."""
        order, began = await latest_order(self._store, self._editions.state.order), time.monotonic()
        stamp = await asyncio.to_thread(self._files.stamp)
        try:
            async with self._busy():
                await self._serving.prepare(edition := self._editions.new())
                async with self._serving.changing_to(edition) as publish:
                    if tell_others:  # first, so that if this worker dies now, another does it all again
                        order = await give_order(self._store, order)
                    await publish()
                    self._editions.note(edition=edition.folder.name, order=order, stamp=stamp, problem=None)
            self._own_problem, self._since = None, now()
        except Unavailable:  # of the store, which says nothing of the files
            raise
        except Exception as error:
            self._editions.note(order=order, stamp=stamp, problem=(problem := _refusal(error)))
            raise Refused(problem) from None
        finally:
            await asyncio.to_thread(self._editions.remove_unused)
            with suppress(Unavailable):
                await self._store.commit(Notify(ORDER), flush=False)
                await self._report()
        fields = {"version": self._serving.version, "seconds": round(time.monotonic() - began, 1)}
        log.info("The workspace is reloaded.", extra={"fields": fields})

    @asynccontextmanager
    async def _alone(self) -> AsyncIterator[None]:
        async with self._one_at_a_time:
            with ExitStack() as stack:
                while True:
                    with suppress(BlockingIOError):
                        stack.enter_context(self._editions.alone())
                        break
                    await asyncio.sleep(0.1)
                yield

    @asynccontextmanager
    async def _busy(self) -> AsyncIterator[None]:
        self._is_busy = True
        try:
            with suppress(Unavailable):
                await self._report()
            yield
        finally:
            self._is_busy = False

    async def _report(self) -> None:
        state, serving = self._editions.state, self._serving
        problem, standing = self._own_problem or state.problem, self._standing()
        report = Report(
            id=self._id,
            host=socket.gethostname(),
            pid=os.getpid(),
            server=self._editions.folder.name,
            version=serving.version,
            since=self._since,
            finishing=serving.finishing,
            standing=standing,
            problem=problem if standing == "failed" else None,
            order=state.order,
            at=now(),
        )
        before, self._reported = self._reported, report.model_dump_json(exclude={"at"})
        await save_report(self._store, report, is_news=before != self._reported)

    def _standing(self) -> Standing:
        state = self._editions.state
        if self._own_problem:
            return "failed"
        if self._is_busy or self._waiting or state.edition != self._serving.edition:
            return "reloading"
        return "failed" if state.problem else "serving"


def _refusal(error: Exception, known: str | None = None) -> str:
    """Logs it, unless it is known."""
    expected = isinstance(error, SupervisorError | OSError)
    problem = str(error) if expected else f"An unexpected {type(error).__name__}. The log has its trace."
    if problem != known:
        log.error("The workspace is not reloaded, and the old one serves on.\n%s", problem, exc_info=not expected)
    return problem

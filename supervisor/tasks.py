"""Work that goes on when its caller stops waiting, and that shutdown waits for."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any, TypeVar

from supervisor.errors import SupervisorError

T = TypeVar("T")
log = logging.getLogger(__name__)
Finish = Callable[[], Awaitable[None]]
"""Has a service take no more work, and waits for what it has."""


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[Any]] = set()

    def __len__(self) -> int:
        return len(self._running)

    def start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._finished)
        return task

    async def finished(self) -> None:
        """Waits for those that run now, however long they take. Cancelling this leaves them running."""
        if self._running:
            await asyncio.wait(self._running)

    async def drain(self, seconds: float) -> None:
        """Waits for tasks that these start, too. Then cancels what is left."""
        deadline = time.monotonic() + seconds
        while self._running and (left := deadline - time.monotonic()) > 0:
            await asyncio.wait(self._running, timeout=left)
        while self._running:
            for task in self._running:
                task.cancel()
            await asyncio.wait(self._running)

    def _finished(self, task: asyncio.Task[Any]) -> None:
        self._running.discard(task)
        error = None if task.cancelled() else task.exception()
        if error and not isinstance(error, SupervisorError):
            log.error("A task failed.", exc_info=error)


class Chores(Tasks):
    def __init__(self) -> None:
        super().__init__()
        self._ended = asyncio.Event()

    def repeat(self, seconds: float, chore: Callable[[], Awaitable[object]]) -> None:
        self.start(every(seconds, chore, self._ended))

    async def finish(self) -> None:
        """No round begins any more, and none is cut off."""
        self._ended.set()
        while self:
            await self.finished()


async def to_the_end(work: Callable[..., T], *arguments: object) -> T:
    """In a thread. A caller who is cancelled still waits for it, and so can clean up all that it has made."""
    running = asyncio.ensure_future(asyncio.to_thread(work, *arguments))
    try:
        return await asyncio.shield(running)
    finally:
        await asyncio.wait([running])


def cancelled() -> bool:
    """For loops to ask. In Python 3.11 `wait_for`, which redis-py uses, can swallow the CancelledError."""
    task = asyncio.current_task()
    return bool(task and task.cancelling())


async def every(seconds: float, chore: Callable[[], Awaitable[object]], ended: asyncio.Event | None = None) -> None:
    failing, ended = False, ended or asyncio.Event()
    while not cancelled() and not ended.is_set():
        try:
            await chore()
            failing = False
        except Exception as error:
            if not failing:  # once for each outage
                log.warning("Background work is held up: %s", error, exc_info=not isinstance(error, SupervisorError))
            failing = True
        with suppress(TimeoutError):
            async with asyncio.timeout(0 if cancelled() else seconds):
                await ended.wait()

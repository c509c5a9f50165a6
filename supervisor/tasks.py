"""Work that goes on when its caller stops waiting, and that shutdown waits for."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, TypeVar

from supervisor.errors import SupervisorError

T = TypeVar("T")
log = logging.getLogger(__name__)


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


def cancelled() -> bool:
    """For loops to ask. In Python 3.11 `wait_for`, which redis-py uses, can swallow the CancelledError."""
    task = asyncio.current_task()
    return bool(task and task.cancelling())


async def every(seconds: float, chore: Callable[[], Awaitable[object]]) -> None:
    failing = False
    while not cancelled():
        try:
            await chore()
            failing = False
        except Exception as error:
            if not failing:  # once for each outage
                log.warning("Background work is held up: %s", error, exc_info=not isinstance(error, SupervisorError))
            failing = True
        await asyncio.sleep(0 if cancelled() else seconds)

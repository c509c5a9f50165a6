"""Those in this process who wait for a notification. One task watches the store for all of them, while any waits."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from supervisor.errors import Unavailable
from supervisor.tasks import Tasks, cancelled

RETRY_SECONDS = 1
log = logging.getLogger(__name__)


class Listeners:
    def __init__(self, watch: Callable[[], Awaitable[None]]) -> None:
        """`watch` calls `wake` for as long as there are `keys`."""
        self._watch, self._tasks = watch, Tasks()
        self._events: dict[asyncio.Event, str] = {}
        self._watching = False

    @property
    def keys(self) -> set[str]:
        return set(self._events.values())

    @contextmanager
    def listening(self, key: str) -> Iterator[asyncio.Event]:
        self._events[event := asyncio.Event()] = key
        if not self._watching:
            self._watching = True
            self._tasks.start(self._keep_watching())
        try:
            yield event
        finally:
            del self._events[event]

    def wake(self, keys: set[str]) -> None:
        for event, key in self._events.items():
            if key in keys:
                event.set()

    async def close(self) -> None:
        await self._tasks.drain(0)

    async def _keep_watching(self) -> None:
        try:
            while self._events and not cancelled():
                try:
                    await self._watch()
                except Unavailable as error:  # listeners have a timeout, so this costs them only time
                    log.debug("Notifications are held up: %s", error.__cause__)
                    await asyncio.sleep(RETRY_SECONDS)
        finally:
            self._watching = False

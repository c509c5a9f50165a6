"""Those in this process who wait for a notification. One task watches the store for all of them, while any waits."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from supervisor.errors import Unavailable
from supervisor.tasks import Tasks, cancelled

RETRY_SECONDS = 1
log = logging.getLogger(__name__)


class Listener(asyncio.Event):
    """Set by a `Notify`, and also whenever one may have been missed."""

    MOST_HEARD = 100

    def __init__(self) -> None:
        super().__init__()
        self._heard: set[str] = set()

    def hear(self, about: str) -> None:
        self._heard.add(about if len(self._heard) < self.MOST_HEARD else "")
        self.set()

    def take(self) -> set[str]:
        """What the notifications were about, since the last call. An empty text stands for anything."""
        heard, self._heard = self._heard, set()
        self.clear()
        return heard


class Listeners:
    def __init__(self, watch: Callable[[], Awaitable[None]]) -> None:
        """`watch` calls `wake` for as long as there are listeners, and `wake_all` when it begins."""
        self._watch, self._tasks = watch, Tasks()
        self._by_key: dict[str, set[Listener]] = {}
        self._watching = False

    def __bool__(self) -> bool:
        return bool(self._by_key)

    @contextmanager
    def listening(self, *keys: str) -> Iterator[Listener]:
        listener = Listener()
        for key in keys:
            self._by_key.setdefault(key, set()).add(listener)
        if not self._watching:
            self._watching = True
            self._tasks.start(self._keep_watching())
        try:
            yield listener
        finally:
            for key in keys:
                self._by_key[key].remove(listener)
                if not self._by_key[key]:
                    del self._by_key[key]

    def wake(self, key: str, about: str) -> None:
        for listener in self._by_key.get(key, ()):
            listener.hear(about)

    def wake_all(self) -> None:
        for key in self._by_key:
            self.wake(key, "")

    async def close(self) -> None:
        await self._tasks.drain(0)

    async def _keep_watching(self) -> None:
        try:
            while self and not cancelled():
                try:
                    await self._watch()
                except Unavailable as error:  # listeners have a timeout, so this costs them only time
                    log.debug("Notifications are held up: %s", error.__cause__)
                    await asyncio.sleep(RETRY_SECONDS)
        finally:
            self._watching = False

"""Shares a database's threads, and so its connections, among the tools that use it."""

import asyncio
from collections import Counter, defaultdict, deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from threading import RLock
from typing import Any, TypeVar

T = TypeVar("T")
FOR_ALL_TOOLS, FOR_ONE_TOOL, FOR_THE_SERVICE = 8, 4, 8
THE_SERVICE = ""
"""The lane of the ledger and the health check."""
MOST_THREADS = 1000  # a thread is started only when none is idle


class Lanes:
    """A tool can always run one piece of work, however many others hang. Past that it takes from a common stock."""

    def __init__(self, name: str) -> None:
        self._threads, self._lock = ThreadPoolExecutor(MOST_THREADS, thread_name_prefix=name), RLock()
        self._running: Counter[str] = Counter()
        self._waiting: defaultdict[str, deque[tuple[Callable[[], Any], Future[Any]]]] = defaultdict(deque)

    async def run(self, lane: str, work: Callable[[], T]) -> T:
        """Work that is cancelled while it waits never starts. Work that has started keeps its place until it ends."""
        outcome: Future[T] = Future()
        with self._lock:
            self._waiting[lane].append((work, outcome))
            self._start_what_fits()
        try:
            return await asyncio.wrap_future(outcome)
        finally:
            if outcome.cancel():
                with self._lock:
                    self._waiting[lane] = deque(each for each in self._waiting[lane] if each[1] is not outcome)

    def close(self) -> None:
        with self._lock:
            for waiting in self._waiting.values():
                while waiting:
                    waiting.pop()[1].cancel()
            self._threads.shutdown(wait=False)

    def _start_what_fits(self) -> None:
        for lane, waiting in self._waiting.items():
            while waiting and self._has_room(lane):
                work, outcome = waiting.popleft()
                if outcome.set_running_or_notify_cancel():
                    self._running[lane] += 1
                    self._threads.submit(self._do, lane, work, outcome)

    def _has_room(self, lane: str) -> bool:
        own = self._running[lane]
        if lane == THE_SERVICE:
            return own < FOR_THE_SERVICE
        return not own or (own < FOR_ONE_TOOL and self._running.total() - self._running[THE_SERVICE] < FOR_ALL_TOOLS)

    def _do(self, lane: str, work: Callable[[], T], outcome: Future[T]) -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)
        finally:
            with self._lock:
                self._running[lane] -= 1
                self._start_what_fits()

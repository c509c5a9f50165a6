"""Keeps one slow agent, or a slow model, from filling every place that the server has for turns."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from supervisor.errors import Unavailable

SHARE = 0.7
THE_MODEL = ""
OVERLOADED = "overloaded"


class Shares:
    def __init__(self, max_turns: int) -> None:
        self._most = max(int(SHARE * max_turns), 1)
        self._taken: Counter[str] = Counter()

    def is_full(self, name: str) -> bool:
        return self._taken[name] >= self._most

    @contextmanager
    def taking(self, name: str) -> Iterator[None]:
        if self.is_full(name):
            raise Unavailable("The server is at capacity for this kind of request.", code=OVERLOADED)
        self._taken[name] += 1
        try:
            yield
        finally:
            self._taken[name] -= 1

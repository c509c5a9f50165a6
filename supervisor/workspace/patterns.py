"""Runs a workspace's own `find` and `pattern` under a time limit, since either may backtrack without end."""

import logging
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache

import regex

SECONDS = 0.1
"""For all the matches of one turn together. Outside a turn, for each."""
LEAST_SECONDS = 0.002
"""What a match gets once that is spent: enough for a sound pattern to check a value."""
PIECE = re.compile(r"\\N\{[^}]*\}|\\.|(?P<set>\[\^?\]?(?:\\.|[^\]\\])*\])|(?P<brace>\{(?!\d*,?\d*\}))", re.DOTALL)
POSIX_CLASS = re.compile(r"(?<=[^\\])\[(?=:)")
log = logging.getLogger(__name__)
_seconds_left: ContextVar[float | None] = ContextVar("seconds_left", default=None)


@contextmanager
def shared_time_limit() -> Iterator[None]:
    token = _seconds_left.set(SECONDS)
    try:
        yield
    finally:
        _seconds_left.reset(token)


class LimitedPattern:
    def __init__(self, source: str) -> None:
        self._source = source

    def search(self, text: str, position: int = 0) -> regex.Match[str] | None:
        """Raises TimeoutError, since "not found" would let a caller go on to a looser reading."""
        return self._limited(_compiled(self._source).search, text, position)

    def fits(self, text: str) -> bool:
        """Whether the whole text is shown to match in time."""
        try:
            return self._limited(_compiled(self._source).fullmatch, text, 0) is not None
        except TimeoutError:
            return False

    def _limited(
        self, run: Callable[..., regex.Match[str] | None], text: str, position: int
    ) -> regex.Match[str] | None:
        left, started = _seconds_left.get(), time.thread_time()
        try:
            # The limit counts the whole process's time, so other Python threads are kept from using it up.
            return run(text, position, concurrent=False, timeout=SECONDS if left is None else max(left, LEAST_SECONDS))
        except TimeoutError:
            log.warning("The pattern %s ran out of time, and so gave no value.", self._source)
            raise
        finally:
            if left is not None:
                _seconds_left.set(left - (time.thread_time() - started))


@cache
def _compiled(source: str) -> regex.Pattern[str]:
    return as_regex(source)


def as_regex(source: str, flags: int = 0) -> regex.Pattern[str]:
    """Escapes what is plain text to `re`, but to `regex` a fuzzy match, as {e} is, or a class, as [[:alpha:]] is."""

    def escaped(piece: re.Match[str]) -> str:
        return r"\{" if piece["brace"] else POSIX_CLASS.sub(r"\\[", piece[0]) if piece["set"] else piece[0]

    return regex.compile(PIECE.sub(escaped, source), regex.VERSION0 | flags)

"""Checksums of the rows that a turn's queries found. By them, a replay tells whether the data has moved on."""

import zlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

from supervisor.values import Row
from supervisor.workspace.tools import Choices

Sightings = dict[str, tuple[str, str]]
"""For each query with its arguments: the checksum of its rows, and that of the things which they name."""
_of_this_turn: ContextVar[Sightings | None] = ContextVar("sightings", default=None)


@contextmanager
def noting_in(sightings: Sightings) -> Iterator[None]:
    token = _of_this_turn.set(sightings)
    try:
        yield
    finally:
        _of_this_turn.reset(token)


def note(query: str, arguments: Mapping[str, Any], rows: list[Row], choices: Choices | None = None) -> None:
    if (sightings := _of_this_turn.get()) is not None:
        sightings.setdefault(key_of(query, arguments), checksums(rows, choices))


def key_of(query: str, arguments: Mapping[str, Any]) -> str:
    used = sorted((name, str(value)) for name, value in arguments.items() if value is not None and f":{name}" in query)
    return _checksum([query, used])


def checksums(rows: list[Row], choices: Choices | None = None) -> tuple[str, str]:
    whole = _checksum(rows)
    if not choices or not choices.match:
        return whole, whole
    return whole, _checksum([[row.get(name) for name in (choices.value or "id", *choices.match)] for row in rows])


def _checksum(value: Any) -> str:
    return f"{zlib.crc32(ascii(value).encode()):x}"

"""The words in `signals.yaml`, and keys as they are compared with them."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


@cache
def signals(topic: str) -> dict[str, frozenset[str]]:
    lists = YAML(typ="safe").load(Path(__file__).with_suffix(".yaml"))[topic]
    return {name: frozenset(words) for name, words in lists.items()}


@lru_cache(4096)
def spaced(name: str) -> str:
    """`hasMore`, `has_more` and `HAS-MORE` are all "has more"."""
    return " ".join(WORD.findall(name)).lower()


def objects_in(value: Any, *, through_lists: bool) -> Iterator[dict[str, Any]]:
    """The value and each object inside it, with `spaced` keys."""
    if isinstance(value, dict):
        yield {spaced(str(key)[:80]): inner for key, inner in value.items()}
    if isinstance(value, dict) or (through_lists and isinstance(value, list)):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from objects_in(inner, through_lists=through_lists)

"""The words in `signals.yaml`, and keys and values as they are compared with them."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from supervisor.workspace.spelling import spaced

LONGEST_READ = 200


@cache
def signals(topic: str) -> dict[str, frozenset[str]]:
    lists = YAML(typ="safe").load(Path(__file__).with_suffix(".yaml"))[topic]
    return {name: frozenset(words) for name, words in lists.items()}


def objects_in(value: Any, *, through_lists: bool) -> Iterator[dict[str, Any]]:
    """The value and each object inside it, with `spaced` keys."""
    if isinstance(value, dict):
        yield {spaced(str(key)[:80]): inner for key, inner in value.items()}
    if isinstance(value, dict) or (through_lists and isinstance(value, list)):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from objects_in(inner, through_lists=through_lists)


def words_of(value: Any) -> list[str]:
    return spaced(value[:LONGEST_READ]).split() if isinstance(value, str) else []


def is_false(value: Any) -> bool:
    return isinstance(value, int | str) and str(value)[:LONGEST_READ].lower() in signals("outcome")["untrue"]


def is_error_code(key: str, value: Any) -> bool:
    code = str(value) if key in signals("outcome")["codes"] and isinstance(value, int | str) else ""
    return code.isdecimal() and len(code) == 3 and int(code) >= 300


def is_id(key: str, value: Any) -> bool:
    """Whether it names a record. A failure has an id too, but that of the request."""
    words = signals("outcome")
    is_named = key.rpartition(" ")[2] in words["ids"] and key not in words["about_the_call"]
    return is_named and bool(value) and not isinstance(value, bool | dict) and value not in (-1, "-1", "0")

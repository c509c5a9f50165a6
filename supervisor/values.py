"""Tools' values as JSON: plainly for readers, and with their types for storage."""

import hashlib
import json
from collections.abc import Mapping
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from pydantic_core import to_jsonable_python

Row = dict[str, Any]
_TYPED: dict[str, tuple[type, Any]] = {
    "$decimal": (Decimal, Decimal),
    "$datetime": (datetime, datetime.fromisoformat),
    "$date": (date, date.fromisoformat),
}


def plain(value: Any) -> Any:
    return to_jsonable_python(value, bytes_mode="base64", inf_nan_mode="null", fallback=str)


def items_of(value: Any) -> list[Any]:
    """Those of a list, or the one value."""
    return list(value) if isinstance(value, list | tuple) else [value]


def in_any_order(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Equal for two calls whose lists hold the same items."""
    return {name: sorted(value, key=str) if isinstance(value, list) else value for name, value in arguments.items()}


def as_json(value: Any) -> str:
    return _COMPACT.encode(plain(value))


def freeze(value: Any) -> str:
    """JSON from which `thaw` gives back decimals and dates as they were. The order of keys makes no difference."""
    return _FROZEN.encode(_escaped(value))


def thaw(frozen: str) -> Any:
    return json.loads(frozen, object_hook=_untagged)


def digest(*values: Any) -> str:
    return hashlib.sha256(freeze(values).encode(errors="surrogatepass")).hexdigest()[:32]


def _escaped(value: Any) -> Any:
    """A key that starts with $ gets another, so that data such as {"$date": 0} is never taken for a tag."""
    if isinstance(value, dict):
        return {f"${key}" if str(key)[:1] == "$" else str(key): _escaped(inner) for key, inner in value.items()}
    return [_escaped(inner) for inner in value] if isinstance(value, list | tuple) else value


def _tagged(value: Any) -> Any:
    return next(({tag: str(value)} for tag, (kind, _) in _TYPED.items() if isinstance(value, kind)), plain(value))


def _untagged(fields: dict[str, Any]) -> Any:
    if len(fields) == 1 and (tag := next(iter(fields))) in _TYPED:
        return _TYPED[tag][1](fields[tag])
    return {key.removeprefix("$"): value for key, value in fields.items()}


_COMPACT = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))
_FROZEN = json.JSONEncoder(default=_tagged, ensure_ascii=False, sort_keys=True)

"""Fills in what a tool sends to another service."""

from collections.abc import Iterator, Mapping
from typing import Any

from supervisor.templates import Scope, fill
from supervisor.values import plain
from supervisor.workspace.base import VARIABLE, expand


def filled(shape: Any, scope: Scope) -> Any:
    """As JSON values. A key whose template gives null is left out, since to many services null means "erase"."""
    if isinstance(shape, dict):
        values = {name: filled(inner, scope) for name, inner in shape.items()}
        # So is an object of which nothing is left.
        emptied = {name for name, inner in shape.items() if isinstance(inner, dict) and inner and not values[name]}
        return {n: v for n, v in values.items() if (v is not None or shape[n] is None) and n not in emptied}
    if isinstance(shape, list):
        return [filled(inner, scope) for inner in shape]
    if not isinstance(shape, str):
        return plain(shape)
    # A variable becomes a value of the template: neither it nor an argument is ever read as template text.
    variables = {f"_env_{match[1]}": expand(match[0]) for match in VARIABLE.finditer(shape)}
    return plain(fill(VARIABLE.sub(r"{{ _env_\1 }}", shape), {**scope, **variables}))


def bracketed(values: Mapping[str, Any]) -> dict[str, Any]:
    """For a form or a query: `a[b]=c` and `a[0][b]=c`. A plain list at the top stays a repeated key."""
    flat: dict[str, Any] = {}
    for name, value in values.items():
        is_plain_list = isinstance(value, list) and not any(isinstance(item, dict | list) for item in value)
        flat.update([(name, value)] if is_plain_list else _leaves(name, value))
    return flat


def _leaves(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(f"{name}[{key}]", inner)
    else:
        yield name, value

"""What the model says of a field, and what is left of that after the checks."""

from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from typing import Any, NamedTuple

from supervisor.values import plain

Value = str | int | Decimal | bool | date


class Reading(NamedTuple):
    quote: str
    value: Value | None
    term_quote: str | None = None
    """For a date whose start and term stand apart."""


class Finding(NamedTuple):
    value: Value
    quote: str
    worked_out: str | None = None
    """The sum, where the document does not state the value itself."""


class Objection(Exception):
    """Why a reading cannot be trusted."""


@dataclass
class Result:
    """For one document. A field with `many` has lists, in one order."""

    fields: dict[str, Any] = field(default_factory=dict)
    quotes: dict[str, Any] = field(default_factory=dict)
    worked_out: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


def written(value: Any) -> Any:
    """For JSON, with a decimal as text and never with an exponent."""
    if isinstance(value, list):
        return list(map(written, value))
    return f"{value:f}" if isinstance(value, Decimal) else plain(value)

"""An amount from a PostgreSQL `money` column."""

from decimal import Decimal
from typing import Any


class Money(Decimal):
    written: str
    """The server's own text."""


def as_written(value: Any) -> Any:
    """Rows as they stand in a preview that was stored while `money` was read as text."""
    if isinstance(value, dict):
        return {key: as_written(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [as_written(inner) for inner in value]
    return value.written if isinstance(value, Money) else value

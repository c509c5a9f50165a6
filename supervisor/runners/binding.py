"""Binds a statement's `:names` to values. A list becomes one bound value for each item."""

import re
from collections.abc import Mapping
from datetime import UTC, date, datetime, time
from decimal import Decimal
from functools import lru_cache
from typing import Any

from sqlalchemy import TextClause, bindparam, text
from sqlalchemy.types import NullType

from supervisor.errors import ToolFailed
from supervisor.workspace.sql_text import LIST_PLACES, bound_names, for_binding

ITEMS = "__items"


def bound(sql: str, scope: Mapping[str, Any], dialect: str) -> tuple[TextClause, dict[str, Any]]:
    if missing := bound_names(sql) - scope.keys():
        raise ToolFailed(f"the statement uses :{min(missing)}, which has no value")
    sql = LIST_PLACES.sub(lambda place: _filled(place, scope, dialect), sql)
    values = {name: scope[name if name in scope else name.removesuffix(ITEMS)] for name in bound_names(sql)}
    lists = frozenset(values.keys() - scope.keys())
    if dialect == "sqlite":
        values = {name: _for_sqlite(value) for name, value in values.items()}
    return _statement(sql, lists), values


def _filled(place: re.Match[str], scope: Mapping[str, Any], dialect: str) -> str:
    """What is written into the statement depends on a value's shape, and never on its content."""
    if not (name := place["enclosed"] or place["bare"] or place["tested"]):
        return place[0]
    value = scope[name]
    is_list, operator = isinstance(value, list | tuple), "NOT IN" if place["negated"] else "IN"
    if place["tested"]:  # PostgreSQL could not tell the type of a value that is only tested
        return "NULL" if value is None else "1" if is_list else place[0]
    if not is_list:
        return f"{operator} (:{name})"
    if not value and dialect == "postgresql":  # SQLAlchemy's empty set is one of integers
        return "<> ALL('{}')" if place["negated"] else "= ANY('{}')"
    return f"{operator} :{name}{ITEMS}"


@lru_cache(4096)
def _statement(sql: str, lists: frozenset[str]) -> TextClause:
    return text(for_binding(sql)).bindparams(*(bindparam(name, expanding=True, type_=NullType()) for name in lists))


def _for_sqlite(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return [*map(_for_sqlite, value)]
    if isinstance(value, datetime) and value.tzinfo:  # SQLite compares them as text, and its own are in UTC
        value = value.astimezone(UTC)
    return float(value) if isinstance(value, Decimal) else str(value) if isinstance(value, date | time) else value

"""The `:names` in a statement's text, and the places where a list can stand."""

import re
from functools import cache

from sqlalchemy import text

SQL_COMMENTS_AND_STRINGS = re.compile(r"'(?:[^']|'')*'|--[^\n]*|/\*.*?\*/", re.DOTALL)
# Comments and strings come first, so that nothing inside them is taken for a place.
LIST_PLACES = re.compile(
    SQL_COMMENTS_AND_STRINGS.pattern
    + r"|\b(?P<negated>NOT\s+)?IN\s*(?:\(\s*:(?P<enclosed>\w+)\s*\)|:(?P<bare>\w+)\b(?!:))"
    + r"|(?<![:\w\\]):(?P<tested>\w+)(?=\s+IS\s+(?:NOT\s+)?NULL\b)",
    re.DOTALL | re.IGNORECASE,
)
BEFORE_A_CAST = re.compile(SQL_COMMENTS_AND_STRINGS.pattern + r"|(?<![:\w\\]):\w+(?=::)", re.DOTALL)


def for_binding(sql: str) -> str:
    """For SQLAlchemy, which would find a name in a comment or a string, and would not find it in `:name::int`."""
    return BEFORE_A_CAST.sub(lambda found: f"{found[0]} " if found[0][0] == ":" else found[0].replace(":", r"\:"), sql)


@cache
def bound_names(sql: str) -> frozenset[str]:
    """The `:names` that a statement really uses."""
    return frozenset(text(for_binding(SQL_COMMENTS_AND_STRINGS.sub(" ", sql))).compile().params)


def single_names(sql: str) -> frozenset[str]:
    """Those that stand anywhere but in `IN :name` and `:name IS NULL`."""
    return bound_names(LIST_PLACES.sub(" ", sql))

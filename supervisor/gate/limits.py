"""Whether a query stopped at a limit of its own, so that its rows are only a part."""

import re
from collections.abc import Mapping
from typing import Any

from supervisor.workspace.sql_text import SQL_COMMENTS_AND_STRINGS

LIMIT = re.compile(
    r"(?i)\b(?:limit(?:\s+\d+\s*,)?|fetch\s+(?:first|next)|select\s+(?:distinct\s+)?top)\s*\(?(\d+|:\w+)"
)


def reached_its_limit(sql: str, rows: int, scope: Mapping[str, Any]) -> bool:
    """A subquery's `LIMIT 1` picks a value, and limits no list."""
    sql = SQL_COMMENTS_AND_STRINGS.sub(" ", sql)
    for match in LIMIT.finditer(sql):
        limit = str(scope.get(match[1][1:])) if match[1].startswith(":") else match[1]
        is_inner = sql.count("(", 0, match.start()) > sql.count(")", 0, match.start())
        if limit == str(rows) and not (is_inner and rows == 1):
            return True
    return False

"""`sign_in` in supervisor.yaml: the query that finds the user of an e-mail address."""

import re

from pydantic import field_validator

from supervisor.workspace.base import Format, Name
from supervisor.workspace.sql_text import SQL_COMMENTS_AND_STRINGS, bound_names

NAME = r'(?:[^\W\d]\w*|"[^"]+"|`[^`]+`)'
COLUMN = rf"{NAME}(?:\.{NAME}){{0,2}}"
EMAIL = r"(?::email\b|lower\(\s*:email\s*\))"
COMPARISON = re.compile(
    rf"{SQL_COMMENTS_AND_STRINGS.pattern}"
    rf"|(?:\b(?:where|and|or|on)\s+|\(\s*)(?P<left>{COLUMN})(?=\s*=\s*{EMAIL})"
    rf"|{EMAIL}\s*=\s*(?P<right>{COLUMN})(?=\s*(?:[);]|$|\b(?:and|or|where|order|group|limit|union)\b))",
    re.IGNORECASE | re.DOTALL,
)
AS_A_PATTERN = re.compile(r"(?i)(?:\b(?:[ir]?like|glob|regexp|similar\s+to)\b|~\*?)[\s(]*(?:\w+\s*\(\s*)*:email\b")


class SignInSpec(Format):
    sql: str
    database: Name = "main"

    @property
    def without_case(self) -> str:
        """`:email` is bound in lower case, so a bare column that is compared with it is lowered, too."""

        def lowered(found: re.Match[str]) -> str:
            column = found["left"] or found["right"]
            return f"{found[0].removesuffix(column)}LOWER({column})" if column else found[0]

        return COMPARISON.sub(lowered, self.sql)

    @field_validator("sql")
    @classmethod
    def _finds_by_address(cls, sql: str) -> str:
        if bound_names(sql) != {"email"}:
            raise ValueError("must be a query that uses :email, and no other :name")
        if AS_A_PATTERN.search(SQL_COMMENTS_AND_STRINGS.sub(" ", sql)):
            raise ValueError(
                "must compare :email with =. As a pattern, a_n@example.com would sign in as ann@example.com"
            )
        return sql

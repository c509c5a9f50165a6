"""The tables that a script itself makes and fills, as the seed of a new workspace's SQLite database."""

import sqlite3
from contextlib import closing

import sqlglot
from sqlglot import exp
from sqlglot.errors import SqlglotError

from supervisor.importing.drafts import NotImported
from supervisor.importing.uc.scripts import Statement

ONLY_PLAIN = "only CREATE TABLE with its columns, and INSERT INTO with VALUES, are copied."


def seed_of(statements: list[Statement]) -> str:
    """All of them or none, since a part of the rows would give wrong answers."""
    lines = []
    with closing(sqlite3.connect(":memory:")) as trial:
        for statement in statements:
            try:
                trial.execute(line := _for_sqlite(sqlglot.parse_one(statement.sql, "databricks")))
            except (SqlglotError, RecursionError):
                raise NotImported(f"{statement.place}: the SQL cannot be read.") from None
            except (NotImported, sqlite3.Error) as cause:
                raise NotImported(f"{statement.place}: {cause}") from None
            lines.append(f"{line};\n")
    return "".join(lines)


def _for_sqlite(tree: exp.Expr) -> str:
    for table in tree.find_all(exp.Table):
        table.set("catalog", None)
        table.set("db", None)
    if isinstance(tree, exp.Create) and isinstance(tree.this, exp.Schema) and not tree.expression:
        columns = [column for column in tree.this.expressions if isinstance(column, exp.ColumnDef)]
        filled_in = (exp.DefaultColumnConstraint, exp.GeneratedAsIdentityColumnConstraint, exp.ComputedColumnConstraint)
        if tree.find(*filled_in):
            raise NotImported("a column has a default, or is generated.")
        plain = [exp.ColumnDef(this=column.this, kind=column.kind) for column in columns]
        tree = exp.Create(kind="TABLE", this=exp.Schema(this=tree.this.this, expressions=plain))
    elif not (isinstance(tree, exp.Insert) and isinstance(tree.expression, exp.Values)) or tree.find(exp.Select):
        raise NotImported(ONLY_PLAIN)
    return tree.sql("sqlite", identify=True, comments=False)

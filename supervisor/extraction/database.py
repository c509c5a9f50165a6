"""Writes the rows into a database table, among those that it has already."""

import re
from decimal import Decimal
from typing import Any

import sqlalchemy as sql
from sqlalchemy.exc import SQLAlchemyError

from supervisor.errors import SetupError
from supervisor.extraction.findings import written
from supervisor.extraction.rows import names_in_table, row_of
from supervisor.extraction.run import Outcome
from supervisor.values import Row, as_json
from supervisor.workspace.extractors import Schema

ADDED_COLUMNS = ("worked_out", "document_path")
"""A table of an earlier release lacks them."""


class ExactInSqlite(sql.types.UserDefinedType[Decimal]):
    """A column with no type: a number where SQLite can hold it exactly, and else its digits as text."""

    cache_ok = True

    def get_col_spec(self, **_: Any) -> str:
        return ""

    def bind_processor(self, dialect: sql.Dialect) -> Any:
        def stored(value: Decimal | None) -> object:
            if value is None:
                return None
            if value == int(value) and abs(value) < 2**63:
                return int(value)
            return float(value) if Decimal(f"{float(value):.15g}") == value else written(value)

        return stored

    def result_processor(self, dialect: sql.Dialect, coltype: object) -> Any:
        return lambda value: Decimal(str(value)) if re.fullmatch(r"-?[\d.]+(e[-+]\d+)?", str(value)) else value


SQL_TYPES: dict[str, Any] = {
    "string": sql.Text,
    "integer": sql.BigInteger,
    "decimal": sql.Numeric().with_variant(ExactInSqlite(), "sqlite"),
    "boolean": sql.Boolean,
    "date": sql.Date,
}


class DatabaseTable:
    """Made if it is missing. Only the rows of documents that were read are changed."""

    def __init__(self, url: str, name: str, schema: Schema) -> None:
        types = {field: SQL_TYPES[spec.type] for field, spec in schema.fields.items() if not spec.many}
        columns = [sql.Column(c, types.get(c, sql.Text), primary_key=c == "document") for c in schema.columns()]
        self._table, self._schema = sql.Table(name, sql.MetaData(), *columns), schema
        try:
            self._engine = sql.create_engine(
                re.sub("^postgres(ql)?:", "postgresql+psycopg:", url), poolclass=sql.NullPool
            )
            self._table.create(self._engine, checkfirst=True)
            present = {column["name"] for column in sql.inspect(self._engine).get_columns(name)}
            missing = [column for column in schema.columns() if column not in present]
            if own := [column for column in missing if column not in ADDED_COLUMNS]:
                raise SetupError(f"The table {name} exists and has no column {', '.join(own)}. Name another table.")
            with self._engine.begin() as connection:
                table = self._engine.dialect.identifier_preparer.format_table(self._table)
                for column in missing:
                    connection.exec_driver_sql(f"ALTER TABLE {table} ADD COLUMN {column} TEXT")
        except (SQLAlchemyError, ImportError, ValueError) as error:
            raise _failure(name, error) from None

    def write(self, outcome: Outcome) -> None:
        def is_same(earlier: Row, name: str) -> bool:
            now = self._row(name, outcome)
            return all(earlier[field] in (None, now[field]) for field in self._schema.fields)

        try:
            with self._engine.begin() as connection:
                earlier = connection.execute(self._table.select().execution_options(yield_per=200)).mappings()
                for name, label in names_in_table(map(dict, earlier), outcome, is_same).items():
                    if name not in outcome.unfinished:
                        self._put(connection, self._row(name, outcome) | {"document": label})
        except (SQLAlchemyError, ValueError) as error:
            raise _failure(self._table.name, error) from None

    def _row(self, name: str, outcome: Outcome) -> Row:
        row = row_of(name, outcome, self._schema)
        return {column: as_json(written(value)) if isinstance(value, list) else value for column, value in row.items()}

    def _put(self, connection: sql.Connection, row: Row) -> None:
        table = self._table
        its = table.c.document == row["document"]
        if not connection.execute(table.update().where(its).values(row)).rowcount:
            connection.execute(table.insert(), row)
        # A column that was made elsewhere may round.
        stored = connection.execute(table.select().where(its)).mappings().one()
        if rounded := [name for name, value in row.items() if isinstance(value, Decimal) and stored[name] != value]:
            causes = [f"{name}: the column cannot hold {written(row[name])} exactly" for name in rounded]
            problems = "; ".join(filter(None, [row["problems"], *causes]))
            connection.execute(table.update().where(its).values({**dict.fromkeys(rounded), "problems": problems}))


def _failure(table: str, error: Exception) -> SetupError:
    cause = str(getattr(error, "orig", error)).partition("\n")[0]
    return SetupError(f"The table {table} cannot be written: {cause}")

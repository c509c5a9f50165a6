"""Writes the rows as CSV, as JSON Lines or into a database table."""

import csv
import io
import re
from pathlib import Path
from typing import Any

import sqlalchemy as sql
from sqlalchemy.exc import SQLAlchemyError

from supervisor.errors import SetupError
from supervisor.extraction.reader import Row
from supervisor.extraction.run import Outcome
from supervisor.extraction.schema import Schema
from supervisor.values import as_json

FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")
SQL_TYPES: dict[str, Any] = {
    "string": sql.Text,
    "integer": sql.BigInteger,
    "decimal": sql.Numeric,
    "boolean": sql.Boolean,
    "date": sql.Date,
}


def as_csv(rows: list[Row], schema: Schema) -> str:
    text = io.StringIO()
    # All quoted: a spreadsheet set to split at semicolons would else start a new cell, or formula, inside a text.
    writer = csv.DictWriter(text, schema.columns(), quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows({column: _inert(value) for column, value in row.items()} for row in rows)
    return text.getvalue()


def _inert(value: object) -> object:
    return f"'{value}" if isinstance(value, str) and value.lstrip().startswith(FORMULA_STARTS) else value


class FileTable:
    def __init__(self, file: Path, schema: Schema) -> None:
        if file.suffix.lower() not in (".csv", ".jsonl"):
            raise SetupError(f"{file}: the name must end in .csv or .jsonl.")
        if file.is_dir() or not file.parent.is_dir():
            raise SetupError(f"{file}: must be a file in a folder that exists.")
        self._file, self._schema = file, schema

    def write(self, outcome: Outcome) -> None:
        if self._file.suffix.lower() == ".csv":
            content = as_csv(outcome.rows, self._schema).encode("utf-8-sig")  # without the mark, Excel misreads UTF-8
        else:
            content = "".join(as_json(row) + "\n" for row in outcome.rows).encode()
        unfinished = self._file.with_name(f".{self._file.name}.unfinished")
        try:
            unfinished.write_bytes(content)
            unfinished.replace(self._file)
        except OSError as error:
            raise SetupError(f"{self._file}: {error.strerror}. The results are kept; run the command again.") from None


class DatabaseTable:
    """Made if it is missing. Only the rows of documents that were read are replaced."""

    def __init__(self, url: str, name: str, schema: Schema) -> None:
        types = {field: SQL_TYPES[spec.type] for field, spec in schema.fields.items()}
        columns = [sql.Column(c, types.get(c, sql.Text), primary_key=c == "document") for c in schema.columns()]
        self._table = sql.Table(name, sql.MetaData(), *columns)
        try:
            self._engine = sql.create_engine(
                re.sub("^postgres(ql)?:", "postgresql+psycopg:", url), poolclass=sql.NullPool
            )
            self._table.create(self._engine, checkfirst=True)
            present = {column["name"] for column in sql.inspect(self._engine).get_columns(name)}
        except (SQLAlchemyError, ImportError, ValueError) as error:
            raise _failure(name, error) from None
        if missing := [column for column in schema.columns() if column not in present]:
            raise SetupError(f"The table {name} exists and has no column {', '.join(missing)}. Name another table.")

    def write(self, outcome: Outcome) -> None:
        rows = [row for row in outcome.rows if row["document"] not in outcome.unfinished]
        try:
            with self._engine.begin() as connection:
                for row in rows:
                    connection.execute(self._table.delete().where(self._table.c.document == row["document"]))
                    connection.execute(self._table.insert(), row)
        except SQLAlchemyError as error:
            raise _failure(self._table.name, error) from None


def _failure(table: str, error: Exception) -> SetupError:
    cause = str(getattr(error, "orig", error)).partition("\n")[0]
    return SetupError(f"The table {table} cannot be written: {cause}")

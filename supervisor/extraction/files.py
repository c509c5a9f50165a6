"""Writes the rows as CSV or as JSON Lines, among those that the file has already."""

import csv
import os
import shutil
from collections.abc import Iterable, Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any, TextIO

from filelock import FileLock

from supervisor.errors import SetupError
from supervisor.extraction.findings import written
from supervisor.extraction.rows import names_in_table, row_of
from supervisor.extraction.run import Outcome
from supervisor.extraction.sheets import Sheet
from supervisor.values import Row, as_json, digest
from supervisor.workspace.extractors import Schema

FORMULA_STARTS = ("=", "+", "-", "@", "＝", "＋", "－", "＠")


def write_csv(out: TextIO, rows: Iterable[Row], columns: list[str], separator: str = ",") -> None:
    # All quoted: a spreadsheet set to split at semicolons would else start a new cell, or formula, inside a text.
    writer = csv.DictWriter(out, columns, quoting=csv.QUOTE_ALL, delimiter=separator)
    writer.writeheader()
    writer.writerows(rows)


def as_cells(row: Row) -> Row:
    return {column: _cell(value) for column, value in row.items()}


def _cell(value: Any) -> str:
    if isinstance(value, str):
        return f"'{value}" if value.lstrip().startswith(FORMULA_STARTS) else value
    return as_json(written(value)) if isinstance(value, list) else "" if value is None else str(written(value))


def text_in(cell: str) -> str:
    """Without the mark that keeps a spreadsheet from running it."""
    return cell[1:] if cell[:1] == "'" and cell[1:].lstrip().startswith(FORMULA_STARTS) else cell


class FileTable:
    def __init__(self, file: Path, schema: Schema, locks: Path) -> None:
        if file.suffix.lower() not in (".csv", ".jsonl"):
            raise SetupError(f"{file}: the name must end in .csv or .jsonl.")
        if file.is_dir() or not file.parent.is_dir():
            raise SetupError(f"{file}: must be a file in a folder that exists.")
        self._file, self._schema, self._is_csv = file.resolve(), schema, file.suffix.lower() == ".csv"
        self._sheet, self._lock = Sheet(file, schema.columns()), FileLock(locks / f"{digest(str(self._file))}.lock")
        try:
            for _ in self._earlier():
                pass
        except SetupError as error:
            raise SetupError(f"{error} Its rows would be lost, so mend it or name another file.") from None

    def write(self, outcome: Outcome) -> None:
        unfinished = self._file.with_name(f".{self._file.name}.unfinished")
        try:
            with self._lock:
                names = names_in_table(self._earlier(), outcome, lambda row, name: self._is_same(row, name, outcome))
                # Without the byte-order mark, Excel misreads UTF-8.
                with unfinished.open("w", encoding="utf-8-sig" if self._is_csv else "utf-8", newline="") as out:
                    if self._file.exists():
                        shutil.copymode(self._file, unfinished)
                    self._put(out, self._merged(outcome, names))
                    out.flush()
                    os.fsync(out.fileno())
                unfinished.replace(self._file)
        except OSError as error:
            raise SetupError(f"{self._file}: {error.strerror}. The results are kept; run the command again.") from None
        finally:
            unfinished.unlink(missing_ok=True)

    def _put(self, out: TextIO, rows: Iterator[Row]) -> None:
        if not self._is_csv:
            out.writelines(f"{_json(row)}\n" for row in rows)
            return
        sheet = self._sheet
        csv.writer(out, delimiter=sheet.separator, quoting=csv.QUOTE_ALL).writerows(sheet.above)
        write_csv(out, rows, list(dict.fromkeys([*sheet.columns, *self._schema.columns()])), sheet.separator)

    def _earlier(self) -> Iterator[Row]:
        for _, row in self._sheet.rows() if self._file.exists() else ():
            yield row | {"document": text_in(str(row["document"] or "")) if self._is_csv else row["document"]}

    def _merged(self, outcome: Outcome, names: dict[str, str]) -> Iterator[Row]:
        """A document that was not read leaves its earlier row alone. Columns of the user's own stay in every row."""
        waiting = {label: name for name, label in names.items()}
        for row in self._earlier():
            label = str(row["document"])
            name = waiting.pop(label, None)
            has_values = not str(row.get("problems")).startswith("not read: ")
            if name is None or (name in outcome.unfinished and has_values):
                yield row | self._stored({"document": row["document"]})
            else:
                yield row | self._row(name, outcome, label)
        for label, name in waiting.items():
            yield self._row(name, outcome, label)

    def _row(self, name: str, outcome: Outcome, label: str) -> Row:
        return self._stored(row_of(name, outcome, self._schema) | {"document": label})

    def _stored(self, row: Row) -> Row:
        return as_cells(row) if self._is_csv else {column: written(value) for column, value in row.items()}

    def _is_same(self, earlier: Row, name: str, outcome: Outcome) -> bool:
        if name in outcome.unfinished:
            return True  # it changes no value
        now = self._row(name, outcome, name)
        return all(earlier.get(field) in (None, "", now[field]) for field in self._schema.fields)


def _json(value: Any) -> str:
    """A long number that someone added keeps its digits."""
    if isinstance(value, dict):
        return "{" + ",".join(f"{as_json(key)}:{_json(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(_json, value)) + "]"
    return str(value) if isinstance(value, Decimal) else as_json(value)

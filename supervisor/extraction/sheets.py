"""Reads a table with a `document` column, as a program or a person saved it."""

import csv
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import islice, zip_longest
from pathlib import Path
from typing import Any

import openpyxl

from supervisor.errors import SetupError
from supervisor.retrieval.reading.document import office_file
from supervisor.values import Row

SEPARATORS = ",;\t|"
LONGEST_CELL, LINES_ABOVE_HEADER = 10_000_000, 50
NO_HEADER = "no row names a `document` column"


def column_key(name: object) -> str:
    return "_".join(str(name or "").casefold().replace("-", " ").split())


@dataclass
class Sheet:
    """The attributes are known once the first row is read. Raises `SetupError`, with the file and the line."""

    file: Path
    known: Sequence[str]
    """A column that differs from one of these only in case or spacing gets that name."""
    columns: list[str] = field(default_factory=list)
    separator: str = ","
    above: list[Sequence[Any]] = field(default_factory=list)
    """The rows before the header."""

    def rows(self) -> Iterator[tuple[int, Row]]:
        """With their line numbers. Empty rows are passed over."""
        read = {".jsonl": self._json_lines, ".xlsx": self._workbook}.get(self.file.suffix.lower(), self._separated)
        try:
            yield from read()
        except UnicodeDecodeError:
            raise SetupError(f"{self.file}: is not UTF-8 text. Save it as UTF-8.") from None
        except OSError as error:
            raise SetupError(f"{self.file}: {error.strerror}.") from None

    def _json_lines(self) -> Iterator[tuple[int, Row]]:
        with self.file.open(encoding="utf-8-sig") as lines:
            for number, line in enumerate(lines, 1):
                if not line.strip():
                    continue
                try:
                    row = json.loads(line, parse_float=Decimal)
                except (ValueError, RecursionError):
                    row = None
                if not isinstance(row, dict) or "document" not in (row := {self._name(k): v for k, v in row.items()}):
                    raise SetupError(f"{self.file}:{number}: must be one JSON object with a `document`.")
                self.columns += [column for column in row if column not in self.columns]
                yield number, row

    def _separated(self) -> Iterator[tuple[int, Row]]:
        csv.field_size_limit(LONGEST_CELL)
        with self.file.open(encoding="utf-8-sig", newline="") as lines:
            top = list(islice(lines, LINES_ABOVE_HEADER))
            if not "".join(top).strip():
                return
            self.separator = max(SEPARATORS, key=lambda separator: self._known_in(top, separator))
            lines.seek(0)
            reader = csv.reader(lines, delimiter=self.separator, skipinitialspace=True, strict=True)
            try:
                yield from self._under_header((reader.line_num, cells) for cells in reader)
            except csv.Error as error:
                raise SetupError(f"{self.file}:{reader.line_num}: {error}. Check the quotes there and above.") from None

    def _known_in(self, lines: list[str], separator: str) -> int:
        rows = (next(csv.reader([line], delimiter=separator, skipinitialspace=True), []) for line in lines)
        return max((len(names) for row in rows if "document" in (names := {*map(self._name, row)})), default=0)

    def _workbook(self) -> Iterator[tuple[int, Row]]:
        content = self.file.read_bytes()
        try:
            book = openpyxl.load_workbook(office_file(content), data_only=True)
        except Exception as error:  # the parser raises whatever a damaged file leads it to
            raise SetupError(f"{self.file}: is damaged, locked with a password, or no workbook ({error}).") from None
        pages = (list(page.iter_rows(values_only=True)) for page in book.worksheets if page.sheet_state == "visible")
        headed = [rows for rows in pages if any(map(self._is_header, rows[:LINES_ABOVE_HEADER]))]
        if len(headed) != 1:
            raise SetupError(f"{self.file}: {'several sheets have a `document` column' if headed else NO_HEADER}.")
        yield from self._under_header(enumerate(headed[0], 1))

    def _under_header(self, rows: Iterable[tuple[int, Sequence[Any]]]) -> Iterator[tuple[int, Row]]:
        self.columns, self.above = [], []
        for number, cells in rows:
            if self._is_header(cells) and (not self.columns or self._names(cells) == self.columns):
                self.columns = self._names(cells)
                if twice := next((name for name in self.columns if self.columns.count(name) > 1), None):
                    raise SetupError(f"{self.file}:{number}: two columns are named {twice}.")
            elif not self.columns:
                self.above.append(cells)
            elif any(map(_is_filled, cells[len(self.columns) :])):
                raise SetupError(f"{self.file}:{number}: has more cells than the header. Quote a cell with a comma.")
            elif any(map(_is_filled, cells)):
                yield number, dict(zip_longest(self.columns, cells[: len(self.columns)]))
        if not self.columns:
            raise SetupError(f"{self.file}: {NO_HEADER}.")

    def _is_header(self, cells: Sequence[Any]) -> bool:
        return "document" in map(column_key, cells) and sum(map(_is_filled, cells)) > 1

    def _names(self, cells: Sequence[Any]) -> list[str]:
        return [self._name(cell) if _is_filled(cell) else f"column_{at}" for at, cell in enumerate(cells, 1)]

    def _name(self, cell: object) -> str:
        key = column_key(cell)
        return next((name for name in self.known if column_key(name) == key), str(cell))


def _is_filled(cell: object) -> bool:
    return cell is not None and bool(str(cell).strip())

"""Known values for some documents, and how a run compares with them."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterator
from contextlib import suppress
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any, cast

from supervisor.errors import SetupError
from supervisor.extraction.files import text_in
from supervisor.extraction.findings import written
from supervisor.extraction.run import Outcome
from supervisor.extraction.sheets import Sheet
from supervisor.extraction.source import comparable, in_lines
from supervisor.languages.folder import BASE
from supervisor.understanding.quantities.figures import Term
from supervisor.understanding.quantities.passages import DocumentRules, Passage
from supervisor.understanding.quantities.separators import EITHER_WAY
from supervisor.values import as_json, items_of
from supervisor.workspace.extractors import FieldSpec, Schema
from supervisor.workspace.spelling import likely

MAX_BYTES, MOST_MISTAKES, LONGEST_FIGURE = 50_000_000, 20, 300
PLAIN_NUMBER = re.compile(r"[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d\d?)?")
VERDICTS = ("right", "wrong", "missed", "extra")
HINTS = {"date": "2025-03-01", "boolean": "true or false", "integer": "1250", "decimal": "1250.50"}


class Expected:
    """An empty cell says that the document does not state the field. A field with no column is not scored."""

    def __init__(self, file: Path, schema: Schema, documents: Collection[str], rules: DocumentRules) -> None:
        if file.stat().st_size > MAX_BYTES:
            raise SetupError(f"{file}: is over the limit of {MAX_BYTES // 1_000_000} MB.")
        self._sheet, self._schema, self._rules = Sheet(file, schema.columns()), schema, rules
        self._values: dict[str, dict[str, list[Any]]] = {}
        self._documents, self._loosely = documents, {_loose(name): name for name in documents}
        mistakes = []
        for number, row in self._sheet.rows():
            try:
                self._add(row)
            except ValueError as error:
                mistakes.append(f"{file}:{number}: {error}")
            if len(mistakes) == MOST_MISTAKES:
                break
        if mistakes:
            raise SetupError("\n".join(mistakes))
        if not any(self._values.values()):
            raise SetupError(f"{file}: has no row with a column for one of {', '.join(schema.fields)}.")

    def report(self, outcome: Outcome) -> Iterator[str]:
        counts: dict[str, Counter[str]] = {field: Counter() for field in self._schema.fields}
        misses = []
        for name, known in self._values.items():
            result = outcome.result(name)
            for field, values in known.items():
                found = [] if result.fields.get(field) is None else items_of(result.fields[field])
                verdict = "missed" if name in outcome.unfinished else _verdict(values, found)
                counts[field][verdict] += 1
                if verdict != "right":
                    causes = [cause for cause in result.problems if cause.startswith((f"{field}: ", "not read: "))]
                    why = "".join(f" ({cause.removeprefix(f'{field}: ')})" for cause in causes)
                    misses.append(f"  {name}: {field}: expected {_shown(values)}, got {_shown(found)}{why}")
        counts = {field: count for field, count in counts.items() if count}
        counts["all fields"] = sum(counts.values(), Counter())
        width = max(map(len, counts))
        yield f"{'field':<{width}}" + "".join(f"{title:>8}" for title in (*VERDICTS, "score"))
        for field, count in counts.items():
            share = count["right"] * 1000 // count.total() / 10  # down, so that one miss is never 100%
            yield f"{field:<{width}}" + "".join(f"{count[verdict]:>8}" for verdict in VERDICTS) + f"{share:>7}%"
        if misses:
            yield from ("", "Misses:", *misses)
        own = self._schema.columns()
        if strangers := [name for name in self._sheet.columns if name not in own and not name.startswith("column_")]:
            yield f"\nNot scored, as the schema has no such field: {', '.join(strangers)}"

    def _add(self, row: dict[str, Any]) -> None:
        label = text_in(str(row["document"] or "").strip())
        if not (name := label if label in self._documents else self._loosely.get(_loose(label))):
            raise ValueError(f"the folder has no document `{label}`.{likely(label, self._documents)}")
        values = {}
        for field, spec in self._schema.fields.items():
            if field in row:
                try:
                    values[field] = [self._value(item, spec) for item in _items(row[field], spec)]
                except ValueError as error:
                    raise ValueError(f"{field}: {error}. Write it as {HINTS.get(spec.type, 'text')}.") from None
        if self._values.setdefault(name, values) != values:
            raise ValueError(f"{name} has an earlier row with other values.")

    def _value(self, cell: Any, spec: FieldSpec) -> Any:
        if isinstance(cell, datetime):
            cell = cell.date()
        is_number = isinstance(cell, int | float | Decimal) and not isinstance(cell, bool)
        text = text_in(str(cell).strip())
        if spec.type == "string":
            return text
        if spec.type in ("integer", "decimal"):
            # Where cells are not split at commas, a comma is often the decimal mark.
            if not is_number and self._sheet.separator != "," and EITHER_WAY.fullmatch(text.lstrip("-")):
                raise ValueError(f"`{text}` has a mark that may stand before decimals or between thousands")
            if is_number or PLAIN_NUMBER.fullmatch(text):
                return Decimal(text)
        if spec.type == "date":
            with suppress(ValueError):
                return datetime.fromisoformat(text).date()
        return self._as_people_write(text, spec)

    def _as_people_write(self, text: str, spec: FieldSpec) -> bool | date | Decimal:
        passage = Passage(in_lines(text[:LONGEST_FIGURE]), self._rules, BASE, self._schema.dates)
        if spec.type == "boolean":
            for rule, truth in (("yes_cell", True), ("no_cell", False)):
                if passage.fills(rule, 0, len(passage.text)):
                    return truth
        elif len(passage.figures) == 1 and ((figure := passage.figures[0]).kind == "date") == (spec.type == "date"):
            if figure.doubt:
                raise ValueError(f"`{text}` {figure.doubt}")
            if not isinstance(figure.value, Term) and (figure.start, figure.end) == (0, len(passage.text)):
                return cast(date | Decimal, figure.value)
        raise ValueError(f"`{text[:60]}` is no {spec.type}")


def _items(cell: Any, spec: FieldSpec) -> list[Any]:
    if isinstance(cell, str) and spec.many:
        try:
            cell = json.loads(cell, parse_float=Decimal) if cell.lstrip().startswith("[") else re.split("[;\n]", cell)
        except (ValueError, RecursionError):
            raise ValueError("starts with [ and is no JSON list") from None
    return [item for item in items_of(cell) if item is not None and str(item).strip()]


def _verdict(expected: list[Any], found: list[Any]) -> str:
    wanted, got = (Counter(comparable(v) if isinstance(v, str) else v for v in values) for values in (expected, found))
    return "right" if got == wanted else "missed" if got < wanted else "wrong" if wanted else "extra"


def _shown(values: list[Any]) -> str:
    return ", ".join(as_json(value) if isinstance(value, str) else str(written(value)) for value in values) or "nothing"


def _loose(name: str) -> str:
    return comparable(name).replace("\\", "/").removeprefix("./")

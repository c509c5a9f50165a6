"""Reads a file of cases, CSV or JSON Lines, into plain fields."""

import csv
import io
import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from supervisor.errors import Invalid
from supervisor.languages.text import normalised

SPELLINGS = {
    "text": ("message",),
    "routes": ("route", "agent", "agents"),
    "tools": ("tool",),
    "all_routes": ("all_agents",),
    "arguments": (),
    "status": (),
    "facts": ("fact",),
    "cites": ("cite", "citation", "citations"),
    "user": (),
    "roles": ("role",),
    "claims": (),
    "case": (),
    "turns": (),
}
FIELD_OF = {spelling: name for name, others in SPELLINGS.items() for spelling in (name, *others)}
LABELS = frozenset({"routes", "tools", "all_routes", "status", "facts", "cites"})
SEPARATORS = ",;\t|"
Fields = dict[str, Any]


@dataclass
class CaseFile:
    cases: list[list[tuple[int, Fields]]] = field(default_factory=list)
    """Each case's turns, with their line numbers."""
    ignored: set[str] = field(default_factory=set)
    _named: dict[str, list[tuple[int, Fields]]] = field(default_factory=dict)

    def add(self, line: int, pairs: Iterable[tuple[str, Any]]) -> None:
        fields = self._known(line, pairs)
        turns = fields.pop("turns", [{}])
        if not isinstance(turns, list) or not turns or not all(isinstance(turn, dict) for turn in turns):
            raise Invalid(f'line {line}: `turns` must be a list such as [{{"text": "..."}}].')
        name = str(fields.pop("case", "")).strip().casefold()
        case = self._named.setdefault(name, []) if name else []
        if not case:
            self.cases.append(case)
        case += [(line, fields | self._known(line, turn.items())) for turn in turns]

    def _known(self, line: int, pairs: Iterable[tuple[str, Any]]) -> Fields:
        fields: Fields = {}
        for key, value in pairs:
            if (name := FIELD_OF.get(as_name(key))) is None:
                self.ignored.add(key.strip())
            elif name in fields:
                raise Invalid(f"line {line}: `{name}` is given twice, once as `{key}`.")
            elif (value is not None or name == "tools") and str(value).strip():
                fields[name] = value
        return fields


def as_name(text: str) -> str:
    """`Out of scope ` and `out_of_scope` are one name."""
    return "_".join(re.findall(r"[^\W_]+", normalised(text).casefold()))


def read_file(file: Path) -> CaseFile:
    reader = {".csv": _csv, ".tsv": _csv, ".jsonl": _jsonl, ".ndjson": _jsonl}.get(file.suffix.lower())
    if not reader:
        raise Invalid("its name must end in .csv, .tsv or .jsonl, or in .yaml for conversation tests.")
    try:
        text = file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise Invalid('it is not UTF-8. Save it as UTF-8; a spreadsheet calls that "CSV UTF-8".') from None
    found = CaseFile()
    for line, pairs in reader(text):
        found.add(line, pairs)
    return found


def _jsonl(text: str) -> Iterator[tuple[int, Iterable[tuple[str, Any]]]]:
    for number, line in enumerate(text.split("\n"), 1):  # splitlines() would also cut at U+2028 inside a string
        if line.strip():
            try:
                row = json.loads(line)
            except (ValueError, RecursionError) as error:
                cause = getattr(error, "msg", "it is too large")
                raise Invalid(f"line {number} is not JSON: {cause}. Each line holds one whole object.") from None
            if not isinstance(row, dict):
                raise Invalid(f'line {number} must be an object such as {{"text": "...", "routes": ["..."]}}.')
            yield number, row.items()


def _csv(text: str) -> Iterator[tuple[int, Iterable[tuple[str, Any]]]]:
    rows = csv.reader(io.StringIO(text), delimiter=_separator(text), skipinitialspace=True, strict=True)
    header: list[str] = []
    line = 1
    try:
        for row in rows:
            if _is_header(row):
                header = row
            elif header and any(cell.strip() for cell in row):
                if any(cell.strip() for cell in row[len(header) :]):
                    raise Invalid(f"line {line} has more cells than the header. Put quotes around its text.")
                yield line, [(name, cell) for name, cell in zip(header, row, strict=False) if name.strip()]
            line = rows.line_num + 1
    except csv.Error as error:
        raise Invalid(f"line {line}: {error}. Check its quotes.") from None


def _separator(text: str) -> str:
    """The right one is the one under which there is a header."""
    start = [line[:10_000] for line in text.split("\n", 50)[:50]]
    for separator in SEPARATORS:
        if any(_is_header(next(csv.reader([line], delimiter=separator, skipinitialspace=True))) for line in start):
            return separator
    raise Invalid("there is no header. It needs a `text` column, and a `routes`, `tools` or `facts` column.")


def _is_header(row: list[str]) -> bool:
    names = {FIELD_OF.get(as_name(cell)) for cell in row}
    return "text" in names and bool(names & LABELS)

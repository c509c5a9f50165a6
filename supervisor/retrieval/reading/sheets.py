"""Sheets. A row of questions and answers is a section, with its question as the heading. Any other sheet is a table."""

import csv
import io
import re
from collections import Counter
from collections.abc import Mapping

from supervisor.retrieval.reading.columns import is_named, is_withheld
from supervisor.retrieval.reading.document import (
    MAX_CHARACTERS,
    Document,
    Section,
    Unreadable,
    decoded,
    tidy,
    web_address,
)
from supervisor.retrieval.reading.entries import Entry, entry_sections
from supervisor.retrieval.reading.tables import Cell, Row, table_lines

SEPARATORS = "\t;|,"
ROWS_ABOVE_HEADER = 50
Pairs = list[tuple[int, int]]
"""The column of each question and of its answer. A sheet may have a pair for each language."""


def read_csv(content: bytes) -> Document:
    text = re.sub(r"\Asep=.\n", "\n", decoded(content))
    csv.field_size_limit(MAX_CHARACTERS)
    separator = max(SEPARATORS, key=lambda each: _fit(text[:100_000], each))
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        records = list(reader)
    except csv.Error as error:  # one open quote would swallow the rows after it
        raise Unreadable(f"line {reader.line_num}: {error}; check the quotes there and above") from None
    rows = {number: _row(record) for number, record in enumerate(records, 1)}
    header = _header(rows)[0]
    widths = Counter(len(record) for record, row in zip(records, rows.values(), strict=True) if len(row) > 1)
    width = len(records[header - 1]) if rows.get(header) else max(widths, key=widths.__getitem__, default=1)
    ragged = [number for number, row in rows.items() if number > header and max(row, default=0) >= width]
    document = read_sheet(rows | {number: {} for number in ragged}, headed=True)
    gaps = [f"row {number} has more cells than the header; put quotes around its text" for number in ragged]
    return Document(document.sections, gaps=document.gaps + gaps)


def _row(record: list[str]) -> Row:
    return {column: Cell(text.strip()) for column, text in enumerate(record) if tidy(text)}


def _fit(text: str, separator: str) -> tuple[bool, int]:
    """The right separator shows a header that is known, or else the most rows of one width."""
    records = list(csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True))[:ROWS_ABOVE_HEADER]
    widths = Counter(len(record) for record in records if len(record) > 1)
    return any(_named_pairs(_row(record)) for record in records), max(widths.values(), default=0)


def read_sheet(rows: Mapping[int, Row], *, headed: bool, name: str | None = None) -> Document:
    """`rows` are by their number."""
    start, pairs = _header(rows)
    if not pairs:
        return _table(rows, headed, name)
    header = rows.get(start, {})
    entries, gaps = [], []
    for number, row in rows.items():
        if number <= start:
            continue
        if again := _named_pairs(row):
            header, pairs = row, again
            continue
        fields = _fields(header, row)
        if is_withheld(fields):
            continue
        url = next((web_address(_address(text)) for label, text in fields if is_named(label, "url")), None)
        for asked, answered in pairs:
            question, answer = row.get(asked), row.get(answered)
            if question and answer and question is not answer:
                entries.append(Entry(question.text, answer.text, url, fields))
            elif question is not answer:
                gaps.append(f"row {number} has no {'answer' if question else 'question'}")
    return Document(entry_sections(entries), gaps=gaps)


def _address(text: str) -> str:
    """A cell that is a link reads "text (address)"."""
    return text.rpartition(" (")[2].removesuffix(")") if " (http" in text else text


def _fields(header: Row, row: Row) -> list[tuple[str, str]]:
    return [(header[column].text, cell.text) for column, cell in row.items() if column in header]


def _table(rows: Mapping[int, Row], headed: bool, name: str | None) -> Document:
    header = max(list(rows.values())[:10], key=lambda row: len({*row.values()}), default={})
    notes = {column for column, cell in header.items() if is_named(cell.text, "team_notes")}
    kept: list[Row] = []
    for number, row in rows.items():
        # The first column names the row, as in a table that explains each status.
        about = {column: cell for column, cell in row.items() if column != min(header, default=0)}
        if row is header or not is_withheld(_fields(header, about), of_a_table=True):
            shown = {column: cell for column, cell in row.items() if column not in notes}
            kept += [shown] if number - 1 in rows else [{}, shown]
    text = "\n".join(map(tidy, table_lines(kept, headed=headed)))
    return Document([Section(text, name)] if text else [])


def _header(rows: Mapping[int, Row]) -> tuple[int, Pairs]:
    """Its number, and where it has questions and answers."""
    top = [(number, row) for number, row in rows.items() if row][:ROWS_ABOVE_HEADER]
    for number, row in top:
        if pairs := _named_pairs(row):
            return number, pairs
    wide = [(number, row) for number, row in top if len({*row.values()}) > 1]
    if not wide:
        return 0, []
    (number, first), below = wide[0], [row for _, row in wide[1:]]
    questions, answers = (_mentioning(first, concept) for concept in ("question", "answer"))
    if questions and len(questions) == len(answers) and not {*questions} & {*answers}:
        return number, list(zip(questions, answers, strict=True))
    for column in sorted(first):  # under names that are not known, or under none
        is_last_but_one = len(first) <= 3 and sorted(first)[-2] == column
        if 3 * sum(_asks(row.get(column)) for row in below) > 2 * len(below) and (answers or is_last_but_one):
            answer = max(answers or [max(first)], key=lambda at: sum(len(row[at].text) for row in below if at in row))
            return number - _asks(first[column]), [(column, answer)]
    return 0, []


def _asks(cell: Cell | None) -> bool:
    return cell is not None and cell.text.endswith(("?", "？"))


def _named_pairs(row: Row) -> Pairs:
    short = {at: cell.text for at, cell in sorted(row.items()) if len(cell.text) < 30}
    for names in (("question", "answer"), ("question", "body"), ("title", "answer"), ("title", "body")):
        questions, answers = ([at for at, text in short.items() if is_named(text, name)] for name in names)
        if questions and answers:
            return [(questions[0], answers[0])]
    return []


def _mentioning(row: Row, concept: str) -> list[int]:
    """As in "Customer question" and "answer_en", but not "Question ID" or "Response time"."""
    found = []
    for column, cell in sorted(row.items()):
        words = [word for word in re.findall(r"[^\W_]+", cell.text) if len(word) > 1]
        is_about_it = any(is_named(word, "aside") for word in words)
        if len(words) <= 3 and not _asks(cell) and not is_about_it and any(is_named(word, concept) for word in words):
            found.append(column)
    return found

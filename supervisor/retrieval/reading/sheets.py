"""Question-and-answer sheets: each row is a section, with its question as the heading."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

import openpyxl

from supervisor.languages.folder import engine_folders
from supervisor.retrieval.reading.document import Document, Section, Unreadable, decoded, office_file, tidy, web_address

COLUMN_NAMES = {
    column: {name for each in engine_folders() for name in each.data("documents").get("columns", {}).get(column, ())}
    for column in ("question", "answer", "url")
}
SEPARATORS = ",;\t|"
NO_HEADER = 'no row names a "question" and an "answer" column'
Rows = Iterable[Sequence[object]]


def read_csv(content: bytes) -> Document:
    text = decoded(content)
    for separator in SEPARATORS:  # the right one is the one under which there is a header
        if any(_columns(row) for row in csv.reader(text.splitlines()[:50], delimiter=separator, skipinitialspace=True)):
            rows = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
            try:
                return _sheet(rows, "") or Document([])
            except csv.Error as error:  # one open quote would swallow the rows after it
                raise Unreadable(f"line {rows.line_num}: {error}; check the quotes there and above") from None
    raise Unreadable(NO_HEADER)


def read_xlsx(content: bytes) -> Document:
    book = openpyxl.load_workbook(office_file(content), read_only=True, data_only=True)
    sections: list[Section] = []
    gaps: list[str] = []
    headed = False
    for sheet in book.worksheets:
        if sheet.sheet_state != "visible":
            continue
        sheet.reset_dimensions()  # some programs write a wrong size, which would cut the sheet short
        rows = list(sheet.iter_rows(values_only=True))
        if document := _sheet(rows, f"sheet {sheet.title}, "):
            sections, gaps, headed = sections + document.sections, gaps + document.gaps, True
        elif any(map(any, rows)):
            gaps.append(f"sheet {sheet.title}: {NO_HEADER}")
    if not headed:
        raise Unreadable(NO_HEADER)
    return Document(sections, gaps=gaps)


def _sheet(rows: Rows, place: str) -> Document | None:
    columns: dict[str, int] = {}
    sections, gaps, width = [], [], 0
    for number, row in enumerate(rows, 1):
        if header := _columns(row):
            columns, width = header, len(row)
            continue
        cells = {name: str(row[at]) for name, at in columns.items() if at < len(row) and row[at] is not None}
        question = tidy(cells.get("question", ""))
        answer = "\n".join(filter(None, map(tidy, cells.get("answer", "").splitlines())))
        if isinstance(row, list) and columns and any(row[width:]):
            gaps.append(f"{place}row {number} has more cells than the header; put quotes around its text")
        elif question and answer:
            sections.append(Section(answer, question, url=web_address(cells.get("url"))))
        elif question or answer:
            gaps.append(f"{place}row {number} has no {'answer' if question else 'question'}")
    return Document(sections, gaps=gaps) if columns else None


def _columns(row: Sequence[object]) -> dict[str, int]:
    """Where each column is, if this row is the header."""
    labels = [re.sub(r"\W", "", tidy(str(cell)).casefold()) for cell in row]
    found = {
        name: next((at for at, label in enumerate(labels) if label in spellings), -1)
        for name, spellings in COLUMN_NAMES.items()
    }
    return {name: at for name, at in found.items() if at >= 0} if min(found["question"], found["answer"]) >= 0 else {}

"""Excel: the cells that are shown, as they are shown."""

import re
from bisect import bisect_left, bisect_right
from html import escape, unescape
from typing import Any

import openpyxl
from openpyxl.cell.rich_text import CellRichText

from supervisor.retrieval.reading.document import Document, Section, address_after, lowered, raised, rewritten, tidy
from supervisor.retrieval.reading.number_formats import formatted
from supervisor.retrieval.reading.sheets import read_sheet
from supervisor.retrieval.reading.tables import Cell, Row

EMPTY_CELL = re.compile(rb'<c r="[^<>]*+(?:(?<=/)>|></c>)')
EMPTY_ROW = re.compile(rb'<row r="[^<>]*+(?:(?<=/)>|></row>)')
NO_RESULT = re.compile(rb"</f>(?:<v ?/>|<v></v>)?</c>")
LINK_FORMULA = re.compile(rb'(>HYPERLINK\((?:"|&quot;)([^"<]{1,2000}?)(?:"|&quot;),[^<]{0,500}+</f><v>)([^<]*+)')
LOCAL_FORMATS = {
    **dict.fromkeys([14, *range(27, 32), *range(34, 37), *range(50, 59)], "yyyy-mm-dd"),
    22: "yyyy-mm-dd h:mm",
    32: "h:mm",
    33: "h:mm:ss",
}
"""Excel shows these in the way of the computer that opens the file. A customer needs a form with one meaning."""


def read_xlsx(content: bytes) -> Document:
    sections: list[Section] = []
    gaps: list[str] = []

    def prepared(name: str, xml: bytes) -> bytes:
        """Without its empty cells: formatting whole columns can write millions of them."""
        if "worksheets/" not in name:
            return xml
        if NO_RESULT.search(xml) and b't="str"' not in xml:
            gaps.append("formulas that were never calculated are left out; open the file in Excel and save it")
        return LINK_FORMULA.sub(_with_address, EMPTY_ROW.sub(b"", EMPTY_CELL.sub(b"", xml)))

    book = openpyxl.load_workbook(rewritten(content, prepared), data_only=True, rich_text=True, keep_links=False)
    shown = [(sheet, rows) for sheet in book.worksheets if sheet.sheet_state == "visible" and (rows := _rows(sheet))]
    for sheet, rows in shown:
        document = read_sheet(rows, headed=False, name=tidy(sheet.title) if len(shown) > 1 else None)
        sections += document.sections
        gaps += [f"sheet {sheet.title}, {gap}" for gap in document.gaps]
        if sheet.auto_filter.filterColumn:
            gaps.append(f"sheet {sheet.title}: the rows that its filter hides are left out")
    return Document(sections, gaps=list(dict.fromkeys(gaps)))


def _with_address(link: re.Match[bytes]) -> bytes:
    """Of a formula, only the result is read."""
    address = address_after(unescape(link[3].decode()), unescape(link[2].decode()))
    return link[0] + escape(address).encode()


def _rows(sheet: Any) -> dict[int, Row]:
    hidden_rows = {number for number, row in sheet.row_dimensions.items() if row.hidden or row.height == 0}
    hidden_columns = {
        at for group in sheet.column_dimensions.values() if group.hidden for at in range(group.min, group.max + 1)
    }
    rows: dict[int, Row] = {}
    # The public ways to walk a sheet make a cell for every empty place between those that exist.
    for (number, column), cell in sorted(sheet._cells.items()):
        if cell.value is not None and tidy(text := _shown(cell)):
            rows.setdefault(number, {})[column] = Cell(text.strip(), bool(cell.font.b))
    numbers, columns = list(rows), sorted({column for row in rows.values() for column in row})
    for merged in sheet.merged_cells.ranges:
        if cell := rows.get(merged.min_row, {}).get(merged.min_col):
            for number in _between(numbers, merged.min_row, merged.max_row):
                rows[number] |= dict.fromkeys(_between(columns, merged.min_col, merged.max_col), cell)
    return {
        number: {column: cell for column, cell in row.items() if column not in hidden_columns}
        for number, row in rows.items()
        if number not in hidden_rows
    }


def _between(numbers: list[int], first: int, last: int) -> list[int]:
    return numbers[bisect_left(numbers, first) : bisect_right(numbers, last)]


def _shown(cell: Any) -> str:
    value, pattern = cell.value, LOCAL_FORMATS.get(cell._style.numFmtId, cell.number_format)
    if cell.data_type == "e":
        return ""
    if isinstance(value, CellRichText):
        text = "".join(_styled(str(run), getattr(run, "font", cell.font)) for run in value)
    else:
        text = _styled(formatted(value, pattern), cell.font)
    return text + (address_after(text, cell.hyperlink.target or "") if cell.hyperlink else "")


def _styled(text: str, font: Any) -> str:
    if font.strike:
        return ""
    return {"superscript": raised, "subscript": lowered}.get(font.vertAlign, str)(text)

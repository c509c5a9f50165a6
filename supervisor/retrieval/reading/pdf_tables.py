"""A PDF's tables: those drawn with lines, which pdfplumber finds, and those that only stand in columns."""

import io
from collections.abc import Iterator
from functools import cached_property
from itertools import groupby, pairwise
from typing import Any

from supervisor.retrieval.reading.glyphs import Box
from supervisor.retrieval.reading.pdf_text import Run, lines_of, text_of
from supervisor.retrieval.reading.tables import Cell, Row, table_lines

COLUMN_GAP = 1.2  # in font sizes


class Tables:
    def __init__(self, content: bytes) -> None:
        self._content = content
        self._last: list[Row] = []

    @cached_property
    def _pages(self) -> Any:
        import pdfplumber  # slow to load and to run, so only for pages with lines on them

        return pdfplumber.open(io.BytesIO(self._content)).pages

    def drawn(self, number: int) -> list[tuple[Box, list[Box]]]:
        """Each table's area, and its cells."""
        page = self._pages[number - 1]
        found = [table for table in page.find_tables() if len(table.columns) > 1] if not page.rotation else []
        top = page.height

        def upright(box: Box) -> Box:
            return box[0], top - box[3], box[2], top - box[1]

        result = [(upright(table.bbox), list(map(upright, table.cells))) for table in found]
        page.close()
        return result

    def lines(self, rows: list[Row], *, opens_page: bool) -> list[str]:
        """One that runs on from the page before has its column names there."""
        above = self._last if opens_page and _width(self._last) == _width(rows) else []
        self._last = (above + rows)[:10]
        both = table_lines(above + rows)
        return both[len(table_lines(above)) :] if len(above) > 1 else both

    def interrupt(self) -> None:
        self._last = []


def _width(rows: list[Row]) -> int:
    return max(map(len, rows), default=0)


def ruled_rows(glyphs: Run, boxes: list[Box]) -> list[Row]:
    lefts, tops = sorted({box[0] for box in boxes}), sorted({box[3] for box in boxes}, reverse=True)
    rows: list[Row] = [{} for _ in tops]
    for _, level in groupby(sorted(boxes, key=lambda box: (box[1], box[3])), lambda box: (box[1], box[3])):
        beside = list(level)
        band = [glyph for glyph in glyphs if beside[0][1] <= glyph.baseline + glyph.size / 4 <= beside[0][3]]
        for box in beside:
            cell = Cell(" ".join(map(text_of, lines_of([glyph for glyph in band if glyph.is_in(box)]))))
            for row, top in zip(rows, tops, strict=True):
                if cell.text and box[1] < top <= box[3]:
                    row |= {column: cell for column, left in enumerate(lefts) if box[0] <= left < box[2]}
    return [row for row in rows if row]


def blocks_of(lines: list[Run]) -> Iterator[list[Row] | list[Run]]:
    """Three lines or more whose wide gaps stand under each other are a table with no rules."""
    groups: list[list[list[Run]]] = []
    for line in lines:
        cuts = [at for at, (a, b) in enumerate(pairwise(line), 1) if b.left - a.right > COLUMN_GAP * a.size]
        cells = [line[start:end] for start, end in pairwise([0, *cuts, len(line)])]
        if groups and len(cells) > 1 and _columns_of(cells, groups[-1][0]):
            groups[-1].append(cells)
        else:
            groups.append([cells])
    for is_table, run in groupby(groups, _is_table):
        if is_table:
            for group in run:
                yield [
                    dict(zip(_columns_of(cells, group[0]), (Cell(text_of(c)) for c in cells), strict=True))
                    for cells in group
                ]
        else:
            yield [[glyph for cell in cells for glyph in cell] for group in run for cells in group]


def _is_table(group: list[list[Run]]) -> bool:
    """A list's bullets and numbers stand under each other too."""
    return len(group) > 2 and (len(group[0]) > 2 or any(sum(g.text.isalpha() for g in row[0]) > 1 for row in group))


def _columns_of(cells: list[Run], header: list[Run]) -> list[int]:
    """The header's cell that each stands under. Nothing, unless each has one of its own."""
    columns = []
    for cell in cells:
        over = [at for at, name in enumerate(header) if name[0].left < cell[-1].right and cell[0].left < name[-1].right]
        if not over and cell[-1].right < header[0][0].left:
            over = [-1]  # under an empty corner
        if len(over) != 1 or over[0] in columns:
            return []
        columns += over
    return columns

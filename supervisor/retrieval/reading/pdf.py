"""PDF, through PDFium."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import pypdfium2

from supervisor.retrieval.reading.document import Document, Unreadable, tidy
from supervisor.retrieval.reading.glyphs import Box, Drawing, glyphs_of
from supervisor.retrieval.reading.outline import Line, sections_of
from supervisor.retrieval.reading.pdf_tables import Tables, blocks_of, ruled_rows
from supervisor.retrieval.reading.pdf_text import NOTE, Run, lines_of, paragraphs_of, text_of, with_notes_moved
from supervisor.retrieval.reading.tables import Row

FILE_NAME = re.compile(
    r"\.(?:docx?|xlsx?|pptx?|odt|hwpx?|pdf|indd|html?)$|^untitled|^Microsoft \w+ - |^[^\s_]*+_\S*+$", re.I
)
"""What programs write where the author gave no title."""
TABLE_PATHS = range(3, 5000)  # fewer draw no table, and more are a picture


def read_pdf(content: bytes) -> Document:
    lines: list[Line] = []
    empty = []
    tables, sizes = Tables(content), Counter[float]()
    with pypdfium2.PdfDocument(content) as pdf:
        title = tidy(pdf.get_metadata_value("Title"))
        for number, page in enumerate(pdf, 1):
            found = [replace(line, page=number) for line in with_notes_moved(list(_page(page, number, tables, sizes)))]
            lines += found
            empty += [] if found else [str(number)]
            page.close()
    if not lines:
        raise Unreadable("holds no text, as with a scan; run it through OCR first")
    if not title or FILE_NAME.search(title):
        title = lines[0].text if lines[0].level and len(lines) > 1 else ""
    gaps = [f"no text on page {', '.join(empty)} (blank or scanned); the other pages are read"] if empty else []
    return Document(sections_of(lines, title), title, gaps=gaps)


def _page(page: Any, number: int, tables: Tables, sizes: Counter[float]) -> Iterator[Line]:
    """`sizes` counts the characters of each size so far. The commonest is that of the text."""
    drawing = Drawing(page)
    glyphs = glyphs_of(page, drawing)
    sizes.update(round(glyph.size, 1) for glyph in glyphs)
    blocks = _blocks(glyphs, tables.drawn(number) if glyphs and drawing.paths in TABLE_PATHS else [], number)
    all_lines = [line for block in blocks for line in block if isinstance(line, list)]
    marks = {mark for line in all_lines for mark in NOTE.findall(text_of(line))}
    lines_above = 0
    for block in blocks:
        if rows := [row for row in block if isinstance(row, dict)]:
            yield from (Line(text, listed=True) for text in tables.lines(rows, opens_page=lines_above <= 1))
        elif runs := [line for line in block if isinstance(line, list)]:
            paragraphs = list(paragraphs_of(runs, all_lines, sizes.most_common(1)[0][0], marks))
            yield from paragraphs
            if len(runs) > 2 or any(line.level or line.bold for line in paragraphs):  # no running head or foot
                tables.interrupt()
        lines_above += len(block)


def _blocks(glyphs: Run, drawn: list[tuple[Box, list[Box]]], number: int) -> list[list[Row] | list[Run]]:
    """The page's tables, and the lines between them."""
    inside: dict[int, Run] = {}
    parts: list[Run | int] = []
    for glyph in glyphs:
        at = next((at for at, (area, _) in enumerate(drawn) if glyph.is_in(area)), None)
        if at is not None:
            parts += [] if at in inside else [at]
            inside.setdefault(at, []).append(glyph)
        elif parts and isinstance(parts[-1], list):
            parts[-1].append(glyph)
        else:
            parts.append([glyph])
    blocks: list[list[Row] | list[Run]] = []
    for part in parts:
        if isinstance(part, int):
            blocks.append(ruled_rows(inside[part], drawn[part][1]))
        else:
            blocks += blocks_of([line for line in lines_of(part) if text_of(line) != str(number)])
    return blocks

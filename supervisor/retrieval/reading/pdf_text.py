"""A PDF's characters as lines, paragraphs and headings."""

import re
import statistics
from collections.abc import Iterator
from itertools import groupby, pairwise

from supervisor.retrieval.reading.document import address_after, raised, tidy
from supervisor.retrieval.reading.glyphs import Glyph
from supervisor.retrieval.reading.outline import ONE_QUESTION, Line

FULL_LINE = 0.7  # a line this share of the page's long lines was broken by the margin, not by the writer
HEADING_SIZES = {1: 1.7, 2: 1.3, 3: 1.14}  # against the size of the text
LONGEST_HEADING = 120
ITEM = re.compile(r"[•●▪◦]|\d{1,2}(?:\.\d{1,2})*[.)] ")
NOTE = re.compile(r"[⁰¹²³⁴-⁹]{1,3}")
SMALL_PRINT = 0.92
Run = list[Glyph]


def lines_of(glyphs: Run) -> list[Run]:
    lines: list[Run] = []
    for glyph in glyphs:
        last = lines[-1][-1] if lines else None
        size = max(glyph.size, last.size) if last else 0
        # PDFium also breaks the line at a superscript.
        is_level = last is not None and abs(glyph.baseline - last.baseline) < 0.6 * size
        if last and is_level and glyph.after == "\n" and glyph.left > last.left:
            glyph.after = " " if glyph.left - last.right > 0.15 * size else ""
        elif last and not is_level and glyph.right < last.left:  # and at times does not where a line ends
            glyph.after = "\n" if glyph.after else ""
        if last and glyph.after != "\n":
            lines[-1].append(glyph)
        else:
            lines.append([glyph])
    return lines


def text_of(line: Run) -> str:
    usual = max(line, key=lambda glyph: glyph.size)

    def is_raised(glyph: Glyph) -> bool:
        return glyph.size < 0.87 * usual.size and 0.15 < (glyph.baseline - usual.baseline) / usual.size < 0.7

    parts = []
    for link, linked in groupby(line, lambda glyph: glyph.link):
        text = ""
        for up, glyphs in groupby(linked, is_raised):
            piece = "".join(glyph.after + glyph.text for glyph in glyphs)
            text += raised(piece) if up else piece
        parts.append(text + address_after(text, link) if link else text)
    return tidy("".join(parts).encode("utf-16", "surrogatepass").decode("utf-16", "replace"))


def paragraphs_of(lines: list[Run], all_lines: list[Run], text_size: float, marks: set[str]) -> Iterator[Line]:
    """`all_lines` are those of the page, which show how long a line is and how far from the next."""
    full = FULL_LINE * statistics.quantiles([0, 0, *map(len, all_lines)], method="inclusive")[-1]
    steps = [step for above, line in pairwise(all_lines) if (step := _step(above, line)) > 0.9]
    usual_step = min(steps, default=1.2)
    texts, start = [_with_note_mark(line, text_size, marks) for line in lines], 0
    for at, line in enumerate(lines):
        level = _level(line, text_size)
        if at + 1 < len(lines):
            below, ends_sentence = lines[at + 1], texts[at].endswith((".", "!", "?", ":", ";"))
            is_full = len(line) >= full and line[-1].right - line[0].left > 10 * _size(line)
            is_apart = _step(line, below) > (1.25 if ends_sentence else 1.45) * usual_step
            is_alike = level == _level(below, text_size) and (_is_bold(line) == _is_bold(below) or not ends_sentence)
            opens = ends_sentence and (ITEM.match(texts[at + 1]) or ONE_QUESTION.fullmatch(texts[at + 1]))
            opens = opens or NOTE.match(texts[at + 1])
            asks = at == start and ONE_QUESTION.fullmatch(texts[at])
            is_alike &= _is_bold(line) or not (_is_bold(below) and ONE_QUESTION.fullmatch(texts[at + 1]))
            if (is_full or level) and is_alike and not (is_apart or opens or asks or texts[at + 1].startswith("•")):
                continue
        text = " ".join(texts[start : at + 1])
        is_heading = len(text) <= LONGEST_HEADING and not text.endswith(".") and any(map(str.isalpha, text))
        if text:
            yield Line(text, level * is_heading, all(map(_is_bold, lines[start : at + 1])))
        start = at + 1


def _with_note_mark(line: Run, text_size: float, marks: set[str]) -> str:
    """Some programs raise a footnote's number in the text, but not before the note."""
    text = text_of(line)
    number = re.match(r"(\d{1,2}) ?([^\W\d])", text)
    if number and raised(number[1]) in marks and not number[2].islower() and _size(line) < SMALL_PRINT * text_size:
        return f"{raised(number[1])} {text[number.start(2) :]}"
    return text


def with_notes_moved(page: list[Line]) -> list[Line]:
    """At the page's foot, a note would stand under another heading than the line that it qualifies."""
    first_use: dict[str, int] = {}
    groups: list[list[Line]] = []
    for line in page:
        if (mark := NOTE.match(line.text)) and mark[0] in first_use:
            groups[first_use[mark[0]]].append(Line(f"{mark[0]} {line.text[mark.end() :].lstrip()}", listed=True))
        else:
            first_use = dict.fromkeys(NOTE.findall(line.text), len(groups)) | first_use
            groups.append([line])
    return [line for group in groups for line in group]


def _size(line: Run) -> float:
    return statistics.median_high(glyph.size for glyph in line)


def _step(above: Run, line: Run) -> float:
    """From one line to the next, in font sizes."""
    return (above[len(above) // 2].baseline - line[len(line) // 2].baseline) / _size(line)


def _level(line: Run, text_size: float) -> int:
    return next((level for level, ratio in HEADING_SIZES.items() if _size(line) >= ratio * text_size), 0)


def _is_bold(line: Run) -> bool:
    return all(glyph.bold for glyph in line)

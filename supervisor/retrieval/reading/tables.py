"""A table as lines. Each row takes the column names with it, so that it can be quoted alone."""

import re
from collections import Counter
from dataclasses import dataclass

from supervisor.retrieval.reading.columns import is_named
from supervisor.retrieval.reading.document import MAX_CHARACTERS, TOO_LONG, Unreadable

LONGEST_NAME = 100
SAMPLE_ROWS = 50
YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass(frozen=True, eq=False)
class Cell:
    """A merged cell is one object in several places."""

    text: str
    bold: bool = False
    heads: bool = False
    """The file says that it is a header."""


Row = dict[int, Cell]
"""The cells that hold text, by column."""


def table_lines(rows: list[Row], *, headed: bool = False) -> list[str]:
    """`headed` says that tables of this format nearly always have column names."""
    filled = [at for at, row in enumerate(rows) if row]
    follows_gap = [at > 0 and not rows[at - 1] for at in filled]
    rows = [rows[at] for at in filled]
    start = _first_full_row(rows)
    lines = [_line(row, {}) for row in rows[:start]]
    names: dict[int, str] = {}
    group, size, at = "", 0, start
    while at < len(rows):
        row, below = rows[at], rows[at + 1 : at + SAMPLE_ROWS]
        if _names_columns(row, below, headed) if at == start else _starts_anew(row, below, names, follows_gap[at]):
            header = [row]
            while len(header) < min(len(below), 4) and _continues_header(header[-1], below[len(header) - 1]):
                header.append(below[len(header) - 1])
            names, at = _names(header), at + len(header)
            continue
        if len(_cells(row)) == 1 and (len(row) > 1 or _cells(row)[0].bold) and names:
            group = _line(row, {})  # it stands across the table, over the rows that it is about
            lines.append(group)
        elif len(row) == 1:
            lines.append(_line(row, {} if min(row) == min(names, default=0) else names))
        else:
            lines.append(f"{group}; " * (0 < len(group) <= LONGEST_NAME) + _line(row, names))
        if (size := size + len(lines[-1])) > MAX_CHARACTERS:
            raise Unreadable(TOO_LONG)
        at += 1
    return lines


def questions_in(rows: list[Row]) -> list[tuple[str, str]]:
    """An FAQ that is laid out as a table: a question and an answer in each row, and at most a number besides."""
    texts = [[cell.text for at, cell in enumerate(_cells(row)) if at or not cell.text.isdecimal()] for row in rows]
    header = texts[0][-2:] if texts else []
    is_headed = len(header) == 2 and is_named(header[0], "question") and is_named(header[1], "answer")
    pairs = [(row[0], row[1]) for row in texts[is_headed:] if len(row) == 2]
    all_ask = all(question.endswith(("?", "？")) for question, _ in pairs)
    return pairs if len(pairs) == len(texts) - is_headed and (is_headed or all_ask) else []


def _cells(row: Row) -> list[Cell]:
    return list(dict.fromkeys(row[column] for column in sorted(row)))


def _first_full_row(rows: list[Row]) -> int:
    """Titles and notes may stand above it. The corner over the rows' own names may be empty."""
    wide = [row for row in rows[:SAMPLE_ROWS] if len(_cells(row)) > 1]
    uses = Counter(column for row in wide for column in row)
    usual = set(sorted(column for column, count in uses.items() if 2 * count > len(wide))[1:])
    for at, row in enumerate(rows[:SAMPLE_ROWS]):
        is_corner = len(row) == 1 and usual == row.keys()
        is_marked = all(cell.heads for cell in row.values())
        if is_corner or (len(_cells(row)) > 1 and (is_marked or 5 * len(usual - row.keys()) <= len(usual))):
            return at
    return 0


def _names_columns(row: Row, below: list[Row], headed: bool) -> bool:
    """Where the file does not say, a row of names is told from a row of values by being unlike those below it."""
    cells = _cells(row)
    if not below or (len(cells) < 2 and row.keys() >= below[0].keys() and not cells[0].heads):
        return False
    if all(cell.heads for cell in cells) or (_is_bold(row) and not all(map(_is_bold, below))):
        return True
    if cells[0].heads or any(len(cell.text) > LONGEST_NAME for cell in cells):
        return False
    if cells[0].bold and not cells[-1].bold:  # a form: each label stands beside its value
        return False
    first = min(min(row), *below[0])
    has_even_column = False
    for column in row.keys() - {first}:
        units = [_unit(other[column].text) for other in below if column in other]
        own, counts = _unit(row[column].text), Counter(unit for unit in units if unit is not None)
        is_even = any(2 * count > len(units) for count in counts.values())
        if own is not None and first in row and (own in counts or not (is_even or headed)):
            return False
        values = [other[column].text for other in below if column in other]
        repeats = 2 * len({*values}) <= len(values) and row[column].text not in values
        has_even_column |= (is_even and len(units) > 1) or repeats
    return headed or has_even_column or len(row.keys() | below[0].keys()) > 2


def _starts_anew(row: Row, below: list[Row], names: dict[int, str], follows_gap: bool) -> bool:
    """The header again, or that of a second table further down."""
    if len(_cells(row)) < 2 or not below:
        return False
    if all(cell.heads for cell in row.values()) or _names([row]) == names:
        return True
    if not names or any(_unit(cell.text) is not None for cell in row.values()):
        return False
    figures = sum(_unit(cell.text) is not None for cell in below[0].values())
    shares_a_name = any(cell.text in names.values() for cell in row.values())
    is_other_table = shares_a_name or (figures > 0 and (row.keys() != names.keys() or figures > 1))
    return (_is_bold(row) and not _is_bold(below[0]) and (follows_gap or figures > 0)) or (
        follows_gap and is_other_table and row.keys() >= below[0].keys()
    )


def _continues_header(above: Row, row: Row) -> bool:
    """As with "Standard" and "Express" under one "Price"."""
    if len(_cells(row)) < 2:
        return False
    divides = any(above[at] is above.get(at + 1) and row.get(at) is not row.get(at + 1) for at in above)
    reaches_down = min(row) > min(above) or any(cell is above.get(at) for at, cell in row.items())
    has_no_figures = all(_unit(cell.text) is None for cell in row.values())
    return all(cell.heads for cell in row.values()) or (divides and (reaches_down or has_no_figures))


def _is_bold(row: Row) -> bool:
    return all(cell.bold for cell in row.values())


def _unit(text: str) -> str | None:
    """What a figure is counted in, roughly. None for text with no figure."""
    if YEAR.fullmatch(text):
        return "0000"
    return re.sub(r"[\d\s.,~–\-⁰¹²³⁴-⁹*]", "", text)[:3] if re.search(r"\d", text) else None


def _names(header: list[Row]) -> dict[int, str]:
    columns = {column for row in header for column in row}
    return {at: " ".join(dict.fromkeys(row[at].text for row in header if at in row)) for at in columns}


def _line(row: Row, names: dict[int, str]) -> str:
    labels: dict[Cell, dict[str, None]] = {}
    for column in sorted(row):
        labels.setdefault(row[column], {})[names.get(column, "").rstrip(":")] = None
    if not names and len(labels) == 2:
        label, value = labels
        return " ".join(f"{label.text.rstrip(':')}: {value.text}".split())
    named = ((", ".join(filter(None, over)), cell.text) for cell, over in labels.items())
    return " ".join("; ".join(f"{name}: {text}" if name else text for name, text in named).split())

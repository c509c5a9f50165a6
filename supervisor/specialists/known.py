"""The figures that tools' results and the conversation give."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from datetime import date
from decimal import Decimal

from supervisor.specialists.figures import Amount, FigureReader, Figures, numbers_in
from supervisor.specialists.tables import Table, tables_in
from supervisor.understanding.quantities.grammar import TooMuch
from supervisor.understanding.quantities.written import Day

MOST_CHARACTERS, MOST_PROSE, PIECE = 100_000, 16_000, 2000
"""Of all the sources, the last ones first; of their text or their cells, which is slow to read; and of one reading."""


class Known:
    def __init__(
        self,
        sources: Sequence[str],
        read: Mapping[str, list[Figures]],
        reader: FigureReader,
        language: str,
        currency: str,
    ) -> None:
        """`read` are further texts, or some of the sources, whose figures have been found already."""
        self.tables: list[Table] = []
        prose: dict[str, None] = {}
        for source in _latest(sources, MOST_CHARACTERS):
            if (tables := tables_in(source)) is None:
                prose |= dict.fromkeys(source.splitlines())
            self.tables += tables or ()
        rows = [row for table in self.tables for row in table.rows]
        cells = dict.fromkeys(line for row in rows for text in row.texts.values() for line in text.splitlines())
        done = {line for text in read for line in text.splitlines()}
        said = figures_in((line for line in prose if line not in done), reader, language)
        said += [each for figures in read.values() for each in figures]
        stored = figures_in((cell for cell in cells if cell not in prose), reader, language)
        found = said + stored

        self.priced = {amount for each in found for amount in each.amounts}
        for table in self.tables:
            table.tell_amounts_from_counts(self.priced, currency)
        self.amounts = self.priced | {Amount(abs(v), code) for row in rows for v, code in row.amounts.values()}
        self.days = {day for each in found for day in each.days}
        self.times = {reading for each in found for readings in each.times for reading in readings}
        self.periods = {count for each in found for count in each.day_counts if count > 1}

        in_columns = {abs(number) for row in rows for number in row.numbers.values()}
        in_cells = {number for each in stored for number in each.numbers}
        loose = {number for each in said for number in each.numbers}
        counts = {count for row in rows for count in row.counts.values()}
        # 4250 in a column of cents is no source for $4,250, nor is 12 Elm Row for $12.
        self.unpriced = (loose - in_columns - in_cells) | {n for n in in_cells if n != int(n)}
        """Numbers that may be amounts, though nothing says so."""
        self.unpriced -= {amount.value for amount in self.amounts}
        self.small_amounts = {Amount(count, currency) for count in counts}
        """A column of small whole numbers may hold prices as well as counts."""
        self.numbers = in_columns | in_cells | loose | self.periods | {amount.value for amount in self.amounts}
        self.numbers |= {number for each in found for number in each.spelled}
        self.numbers |= {Decimal(day.year) for day in self.days if day.year}
        self.numbers |= {Decimal(part) for at in self.times for part in (at.hour, at.minute) if len(self.times) < 5}
        self.numbers |= {n for each in found for code in each.ids for n in numbers_in(code) if n > 99}

    def dates(self, stated: Iterable[Day]) -> set[date]:
        """The known days that these may be. One with no year is that of any year."""
        stated, found = set(stated), set()
        for day in self.days:
            if day.year and (day in stated or day._replace(year=None) in stated):
                with suppress(ValueError):
                    found.add(date(day.year, day.month, day.day))
        return found


def _latest(sources: Iterable[str], room: int) -> list[str]:
    kept = []
    for source in reversed(dict.fromkeys(sources)):
        if len(source) <= room:
            kept.append(source)
            room -= len(source)
    return kept[::-1]


def figures_in(lines: Iterable[str], reader: FigureReader, language: str) -> list[Figures]:
    """In pieces, so that one with too many numbers loses only its own. The gap keeps two lines apart."""
    pieces = [""]
    for line in _latest(lines, MOST_PROSE):
        if len(pieces[-1]) > PIECE:
            pieces.append("")
        pieces[-1] += f"{line}    \n"
    found = []
    for piece in filter(None, pieces):
        with suppress(TooMuch):
            found.append(reader.read(piece, language, stored=True))
    return found

"""Checks that the ids, links and figures in a model's reply come from tool results or the conversation.

A figure may be worded in any way, or worked out from a few known ones: those that the reply states, those of the rows
that it or the question names, or those of a short list.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property, lru_cache
from zoneinfo import ZoneInfo

from supervisor.languages import Words
from supervisor.languages.text import normalised
from supervisor.retrieval.citations import ADDRESS
from supervisor.specialists import arithmetic
from supervisor.specialists.figures import TIMESTAMP, Amount, FigureReader, Figures, day_of, ids_in, numbers_in
from supervisor.specialists.known import Known, figures_in
from supervisor.specialists.tables import FEW, Row, tables_in
from supervisor.store.records import now
from supervisor.understanding.quantities.grammar import TooMuch
from supervisor.understanding.quantities.written import Day

LARGEST_COUNT = 12
"""Up to here a bare number may be a count or a list marker of the model's own."""
LAST_TABLES, SHORT_LIST, MOST_WORDS = 3, 6, 8
MOST_INSTRUCTIONS = 256
UTC = ZoneInfo("UTC")


class Sources:
    """Texts, or tools' results as JSON, the latest last. They are read once, however many sentences are checked."""

    def __init__(self, texts: Iterable[str], instructions: str = "") -> None:
        self.texts, self.instructions = [normalised(text) for text in texts], normalised(instructions)
        self.whole = "\n".join([self.instructions, *self.texts])
        self.worded = self.texts[-1] if self.texts and tables_in(self.texts[-1]) is None else ""
        """The latest, where it is no JSON. As a rule it is a tool's result in the tool's own words."""
        self.of_worded: list[Figures] | None = None
        self.known: Known | None = None

    @cached_property
    def ids(self) -> set[str]:
        return ids_in(self.whole)


class FactCheck:
    def __init__(self, words: Words, zone: ZoneInfo = UTC, currency: str = "USD") -> None:
        self._words, self._zone, self._reader = words, zone, FigureReader(words, zone, currency)
        self._currency = currency
        self._instructed = lru_cache(MOST_INSTRUCTIONS)(self._read_instructions)

    def holds(
        self, reply: str, sources: Sources, *, language: str | None = None, question: str = "", sums: bool = True
    ) -> bool:
        """`question` is what the reply answers. Without `sums`, each amount must stand in a source as it is."""
        language, reply = language or self._words.languages[0], normalised(reply)
        try:
            claimed = self._reader.read(reply, language)
        except TooMuch:
            return False
        source, links = sources.whole, set(ADDRESS.findall(reply.lower()))
        if links and not links <= set(ADDRESS.findall(source.lower())):
            return False
        if (claimed.ids and claimed.ids - sources.ids) or any(w not in source.casefold() for w in claimed.unclear):
            return False
        numbers = {n for n in claimed.numbers if n > LARGEST_COUNT or n != int(n)}
        day_counts = claimed.day_counts - {Decimal(1)}  # "a day" is seldom a count
        if not (numbers or day_counts or claimed.amounts or claimed.days or claimed.times):
            return True  # reading the sources is the slow part
        if sources.of_worded is None:
            sources.of_worded = figures_in(sources.worded.splitlines(), self._reader, language)
        if not day_counts and any(_repeats(claimed, numbers, each) for each in sources.of_worded):
            return True
        asked, question, moment = Figures(), normalised(question), now().astimezone(self._zone)
        with suppress(TooMuch):
            asked = self._reader.read(question, language)
        if sources.known is None:
            instructed = self._instructed(sources.instructions, language)
            read = {sources.instructions: instructed, sources.worded: sources.of_worded}
            sources.known = Known(sources.texts, read, self._reader, language, self._currency)
        known = sources.known
        working = _Working(known, claimed, asked, self._named(known, f"{question}\n{reply}"), moment.date())
        if not (working.amounts_hold(sums) and working.days_hold() and all(t & known.times for t in claimed.times)):
            return False
        left = (numbers - known.numbers - working.counts()) | (day_counts - working.day_counts())
        if left:  # "on the 14th", or the end of "May 2-14"
            is_named = self._reader.quantities.names_day(reply, moment, language)
            months = {day.month for day in claimed.days if f"{day.day}-" in reply}
            left -= {Decimal(day.day) for day in known.dates(known.days) if is_named(day) or day.month in months}
        return not left

    def _read_instructions(self, instructions: str, language: str) -> list[Figures]:
        """They are the workspace's own words, and the same in every turn."""
        return figures_in(instructions.splitlines(), self._reader, language)

    def _named(self, known: Known, text: str) -> list[list[Row]]:
        def words_in(text: str) -> set[str]:
            stems = {stem for stem in self._words.stems(text) if len(stem) > 3 or not stem.isascii()}
            return stems | ids_in(text) | {str(number) for number in numbers_in(text) if number > 9999}

        words = words_in(text)
        tables = (table for table in known.tables if any(row.numbers for row in table.rows) or len(table.rows) > 1)
        return [rows for table in tables for rows in table.named_by(words, words_in)]


def _repeats(claimed: Figures, numbers: set[Decimal], given: Figures) -> bool:
    """Whether each figure stands there as it is. A weekday would have to be worked out."""
    is_plain = not (claimed.weekdays or claimed.times)
    return (
        is_plain and numbers <= given.numbers and claimed.days <= given.days and {*claimed.amounts} <= {*given.amounts}
    )


@dataclass
class _Working:
    """What one reply may have worked out."""

    known: Known
    claimed: Figures
    asked: Figures
    by_word: list[list[Row]]
    """The rows that each word of the reply or the question stands in."""
    today: date

    @cached_property
    def named(self) -> list[Row]:
        return list(dict.fromkeys(row for rows in self.by_word if len(rows) <= FEW for row in rows))

    def amounts_hold(self, sums: bool) -> bool:
        known = self.known
        given = known.amounts | known.small_amounts
        shown = [a for a in self.claimed.amounts if a in given or a.value in known.unpriced]
        if not sums:
            return shown == self.claimed.amounts
        before: list[Amount] = []
        for amount in self.claimed.amounts:
            if amount not in shown and amount not in self._from_rows and amount not in self._from_text(shown, before):
                return False
            before.append(amount)
        return True

    def _from_text(self, shown: list[Amount], before: list[Amount]) -> set[Amount]:
        """`before` have been checked, so a result may be worked with further."""
        stated = dict.fromkeys([*self.asked.amounts, *shown, *before])
        return {
            *arithmetic.combined(stated),
            *arithmetic.running(before),
            *arithmetic.running([amount for amount in before if amount not in shown]),
            *arithmetic.multiplied(stated, self._factors),
            *arithmetic.combined([*stated, *self._of_named] if len(self._of_named) <= 2 else ()),
        }

    @cached_property
    def _from_rows(self) -> set[Amount]:
        known = self.known
        tables = [table for table in known.tables if any(row.amounts for row in table.rows)][-LAST_TABLES:]
        groups = [*(group for table in tables for group in table.groups()), *self.by_word[-MOST_WORDS:]]
        found = {total for group in groups for total in arithmetic.totals(group)}
        for table in tables:
            if len(table.rows) <= SHORT_LIST and not table.cut:
                found.update(arithmetic.combined(a for row in table.rows for a in row.amounts.values()))
        if len(known.amounts) <= arithmetic.MOST_COMBINED:
            found.update(arithmetic.combined(known.amounts), arithmetic.multiplied(known.amounts, self._factors))
        if len(self.named) <= arithmetic.MOST_PAIRED:
            found.update(total for row in self.named for total in arithmetic.line_totals(row).values())
        found.update(arithmetic.combined(self._of_named), arithmetic.totals(self.named))
        return found.union(arithmetic.multiplied(self._of_named, self._factors))

    @cached_property
    def _of_named(self) -> list[Amount]:
        return [amount for row in self.named for amount in row.amounts.values()]

    @cached_property
    def _factors(self) -> set[Decimal]:
        stated = (n for text in (self.claimed, self.asked) for n in text.numbers | text.spelled | text.day_counts)
        return {n for n in stated if 1 < n < 1000 and n == int(n)}

    def counts(self) -> set[Decimal]:
        """Of rows, the totals of columns, and amounts that are written with no currency."""
        groups = [group for table in self.known.tables for group in table.groups()]
        found = {Decimal(len(group)) for group in groups} | {a.value for a in self._from_rows if a.value % 1}
        for group in groups:
            names = {name for row in group for name in row.numbers}
            found.update(sum((row.numbers.get(name, Decimal(0)) for row in group), Decimal(0)) for name in names)
        return found

    def days_hold(self) -> bool:
        days = self.known.days | {day_of(day) for day in self._deadlines}
        yearless = {day._replace(year=None) for day in days}
        # Where a source leaves the year out, only this one or the next can be meant.
        days |= {Day(self.today.year + n, *day[1:]) for day in days if not day.year for n in (0, 1)}
        for stated, weekday in self.claimed.weekdays.items():
            meant = self.known.dates([stated]) | {end for end in self._deadlines if day_of(end)[1:] == stated[1:]}
            if meant and weekday not in {day.weekday() for day in meant}:
                return False
        return self.claimed.days <= days | yearless

    def day_counts(self) -> set[Decimal]:
        between = arithmetic.days_between(self._days, self.today)
        between |= {abs((end - self.today).days) for end in self._deadlines}
        return self.known.numbers | set(map(Decimal, between))

    @cached_property
    def _deadlines(self) -> set[date]:
        return arithmetic.deadlines(self._days, self.known.periods)

    @cached_property
    def _days(self) -> set[date]:
        """Those that the reply may count from: the ones it states, else the named rows', else all."""
        known, of_named = self.known, set()
        for written in TIMESTAMP.findall(" ".join(text for row in self.named for text in row.texts.values())):
            with suppress(ValueError):
                of_named.add(date.fromisoformat(written[:10]))
        options = known.dates(self.claimed.days | self.asked.days), of_named, known.dates(known.days)
        return next((days for option in options if (days := option - {self.today})), {self.today})

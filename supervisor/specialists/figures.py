"""The ids, links, amounts, days, times and other numbers that a text states."""

import re
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time
from decimal import Decimal
from functools import cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

import regex
from babel import UnknownLocaleError
from babel.numbers import get_decimal_symbol

from supervisor.languages import Words
from supervisor.understanding.quantities import Quantities
from supervisor.understanding.quantities.written import Day
from supervisor.understanding.values.identifiers import compact
from supervisor.understanding.values.scan import Scan

IDENTIFIER = re.compile(r"(?<![A-Za-z\d])[A-Za-z]+[-_]?\d[A-Za-z\d_-]*|(?<!\d)\d+[A-Za-z]+\d[A-Za-z\d]*")
TIMESTAMP = re.compile(r"(?<![\w-])\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d{1,9})?)?(?:Z|[+-]\d\d:\d\d)?)?(?!\d)")
MINUS = regex.compile(r"-(?=\p{Sc})|(?<=\p{Sc})-(?=\d)")
"""A debit may be told with its sign or without."""
RANGE = re.compile(r"(?<= )(\d\d?)-(?=\d\d?(?![\w-]))")
"""As in "May 2-14", which would be taken for a code."""
CLOCK = re.compile(r"(?<![\d:])([01]?\d|2[0-3]):([0-5]\d)(?::[0-5]\d)?(?!\d)")
NUMBER = {".": re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?"), ",": re.compile(r"\d+(?:\.\d{3}(?!\d))*(?:[.,]\d+)?")}
"""By the decimal mark."""
THOUSANDS = {".": re.compile(","), ",": re.compile(r"\.(?=\d{3}(?!\d))")}


class Amount(NamedTuple):
    value: Decimal
    currency: str | None


@dataclass
class Figures:
    ids: set[str] = field(default_factory=set)
    amounts: list[Amount] = field(default_factory=list)
    """In the text's order."""
    days: set[Day] = field(default_factory=set)
    weekdays: dict[Day, int] = field(default_factory=dict)
    times: set[frozenset[time]] = field(default_factory=set)
    """Each with its readings: 2:30 may be in either half of the day."""
    day_counts: set[Decimal] = field(default_factory=set)
    numbers: set[Decimal] = field(default_factory=set)
    """Those in digits that are none of the above."""
    spelled: set[Decimal] = field(default_factory=set)
    unclear: set[str] = field(default_factory=set)
    """Amounts and dates that cannot be read in just one way, as they are written."""


class FigureReader:
    def __init__(self, words: Words, zone: ZoneInfo, currency: str) -> None:
        self.quantities, self._zone = Quantities(words, zone, currency), zone

    def read(self, text: str, language: str, *, stored: bool = False) -> Figures:
        """Raises `TooMuch`. A timestamp that is `stored` is also read in the workspace's zone."""
        found, scan = Figures(), Scan(RANGE.sub(r"\1~", MINUS.sub(" ", text)))
        for match in TIMESTAMP.finditer(text):
            with suppress(ValueError, OverflowError):
                for moment in self._moments(match[0], stored):
                    found.days.add(day_of(moment))
                    if ":" in match[0]:
                        found.times.add(frozenset({time(moment.hour, moment.minute)}))
                scan.take(match)
        for each in self.quantities.literal(scan.text, language=language):
            words = text[each.start : each.end]
            if each.value is None:
                found.unclear.add(words.casefold())
            elif each.kind == "money":
                found.amounts.append(Amount(each.value, each.currency))
            elif each.kind == "date":
                found.days.add(each.value)
                found.weekdays |= {} if each.weekday is None else {each.value: each.weekday}
            elif each.kind == "time":
                found.times.add(frozenset({each.value}))
            elif each.kind == "days":
                found.day_counts.add(each.value)
            else:
                (found.numbers if any(map(str.isdigit, words)) else found.spelled).add(each.value)
            scan.blank(each.start, each.end)
        found.ids = {compact(scan.take(match)) for match in IDENTIFIER.finditer(scan.text)}
        for match in CLOCK.finditer(scan.text):
            hour = int(match[1])
            found.times.add(frozenset(time(h, int(match[2])) for h in {hour, (hour + 12) % 24 if hour < 13 else hour}))
            scan.take(match)
        found.numbers |= numbers_in(scan.text, _decimal_mark(language))
        return found

    def _moments(self, written: str, stored: bool) -> list[datetime]:
        """As the templates' filters read it: with no offset it is in UTC, but a bare day or midnight stays its day."""
        moment = datetime.fromisoformat(written)
        if not stored or (moment.tzinfo is None and moment.time() == time()):
            return [moment]
        local = moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(self._zone)
        return [local] if moment.tzinfo == UTC else [local, moment]


def day_of(day: date) -> Day:
    return Day(day.year, day.month, day.day)


def ids_in(text: str) -> set[str]:
    return set(map(compact, IDENTIFIER.findall(text)))


def numbers_in(text: str, mark: str = ".") -> set[Decimal]:
    return {Decimal(THOUSANDS[mark].sub("", number).replace(",", ".")) for number in NUMBER[mark].findall(text)}


@cache
def _decimal_mark(language: str) -> str:
    with suppress(UnknownLocaleError, ValueError):
        return "," if get_decimal_symbol(language) == "," else "."
    return "."

"""Dates as people write them. One that could be read in two ways, such as 01/02, is not guessed."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta

from babel.dates import get_day_names, get_month_names

from supervisor.languages import Words
from supervisor.languages.text import any_of
from supervisor.understanding.values.scan import Scan

ISO = r"(?<!\d)(?P<year>\d{4})[-./] ?(?P<month>\d{1,2})[-./] ?(?P<day>\d{1,2})(?!\d)"
SLASHED = re.compile(r"(?<![\d/])(\d{1,2})/(\d{1,2})(?:/(\d{4}|\d\d))?(?![\d/])")
AHEAD = timedelta(122)
"""Moves the year in which a day is looked for to two months back and ten ahead."""


class Dates:
    def __init__(self, words: Words) -> None:
        self._words, self._days = words, words.table("days")
        self._months = {
            name.lower(): n
            for width in ("wide", "abbreviated")
            for n, name in get_month_names(width, locale="en").items()
        }
        self._weekdays = {
            name.lower(): n for language in words.languages for n, name in get_day_names(locale=language).items()
        }
        spellings = [ISO, *(source.replace("MONTH", any_of(self._months)) for source in words.alternatives("date"))]
        self._spelled = [re.compile(source, re.IGNORECASE) for source in spellings]
        self._named_day = re.compile(any_of([*self._days, *self._weekdays]), re.IGNORECASE)

    def calendar(self, scan: Scan, around: date) -> list[tuple[int, date | None]]:
        """Takes the dates that name a month and a day, each with its position."""
        found = []
        for pattern in self._spelled:
            for match in pattern.finditer(scan.text):
                scan.take(match)
                month = self._months.get(match["month"].lower()) or int(match["month"])
                found.append((match.start(), _nearest(match["year"], month, int(match["day"]), around)))
        for match in SLASHED.finditer(scan.text):
            scan.take(match)
            first, second, year = int(match[1]), int(match[2]), match[3] and match[3].rjust(4, "_").replace("__", "20")
            readings = {_nearest(year, first, second, around), _nearest(year, second, first, around)} - {None}
            found.append((match.start(), readings.pop() if len(readings) == 1 else None))
        return found

    def all(self, scan: Scan, today: date, *, ahead: bool = False) -> list[date | None]:
        """Takes every date, in the order written. None stands for one that is unclear."""
        found = self.calendar(scan, today + AHEAD if ahead else today)

        def counted(sign: int) -> Callable[[re.Match[str]], int]:
            return lambda match: sign * int(next(filter(None, match.groups())))

        def named(match: re.Match[str]) -> int:
            if (word := match[0].lower()) in self._days:
                return int(self._days[word])
            gap = (self._weekdays[word] - today.weekday()) % 7
            return gap - 7 if self._words.has("past_day", scan.before(match)[-8:]) else gap or 7

        relative = [(self._words.pattern("days_ahead"), counted(1)), (self._words.pattern("days_back"), counted(-1))]
        for pattern, days in [*relative, *([] if found else [(self._named_day, named)])]:
            for match in pattern.finditer(scan.text):
                found.append((match.start(), today + timedelta(days(match))))
                scan.take(match)
        return [day for _, day in sorted(found, key=lambda entry: entry[0])]

    def naming(self, text: str, today: date) -> Callable[[date], bool]:
        """A test for the days that the text may mean. Here "the 31st" is enough."""
        scan = Scan(text)
        days = self.all(scan, today)
        of_month = {
            int(next(filter(None, m.groups()))) for m in self._words.pattern("day_of_month").finditer(scan.text)
        }
        return lambda day: day in days or day.day in of_month


def _nearest(year: str | None, month: int, day: int, around: date) -> date | None:
    options = []
    for candidate in [int(year)] if year else range(around.year - 1, around.year + 2):
        with suppress(ValueError):
            options.append(date(candidate, month, day))
    return min(options, key=lambda option: abs(option - around), default=None)

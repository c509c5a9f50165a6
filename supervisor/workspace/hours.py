"""`hours` in supervisor.yaml: when staff work, read from the lines that a team would put on its door."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import cache
from itertools import groupby
from typing import Any, NamedTuple

from babel import dates

from supervisor.languages import engine_folder, known_languages
from supervisor.languages.text import nfkc
from supervisor.workspace.spelling import likely

NOON, MIDNIGHT = 12 * 60, 24 * 60
LONGEST_RANGE = 366
EARLIEST_BARE_HOUR = 6
EXAMPLE = "Write it as in `Mon-Fri 9:00-17:00`, or `2026-12-25: closed`."
NUMBERS = (
    r"(?P<iso>\d{4}-\d\d?-\d\d?)|(?P<dotted>\d\d?\.\d\d?\.\d{4})|(?P<hour>\d\d?)(?:[:.h]?(?P<minute>\d\d))?(?!\d)"
    r"|(?P<dash>[-\u2010-\u2015\u2212~\u301c])|[\s,;:.&/+|()\u00b7\u318d\u119e]"
)
Day = int | date
"""A day of the week, from 0 for Monday, or one date."""


class Span(NamedTuple):
    """In minutes from midnight. A night shift ends past 24 hours."""

    start: int
    end: int


@dataclass
class Clock:
    minutes: int
    is_padded: bool
    """Written as 05:00, and so by the 24-hour clock."""
    half: str | None = None

    def at(self, half: str | None) -> int:
        return self.minutes % NOON + NOON * (half == "pm") if half and self.minutes < NOON + 60 else self.minutes


Token = Day | Clock | str


@dataclass(frozen=True)
class Hours:
    spans: dict[Day, list[Span]] = field(default_factory=dict)

    def on(self, day: date) -> list[Span]:
        return self.spans.get(day, self.spans.get(day.weekday(), []))


def read_hours(given: Any) -> Hours:
    """A line for fewer days goes before one for more: `Fri 9-13` shortens the Friday of `Mon-Fri 9-17`."""
    if isinstance(given, Hours):
        return given
    spans: dict[Day, list[Span]] = {}
    rules = [rule for line in _lines(given) for rule in _rules(line)]
    for days, own in sorted(rules, key=lambda rule: -len(rule[0])):
        for day in days:
            apart = [old for old in spans.get(day, []) if all(old.end <= s.start or s.end <= old.start for s in own)]
            spans[day] = sorted([*apart, *own]) if own else []
    if not any(spans.get(weekday) for weekday in range(7)):
        raise ValueError(f"names no day of the week on which staff work. {EXAMPLE}")
    return Hours(spans)


def _lines(given: Any) -> Iterator[str]:
    if isinstance(given, list):
        yield from (line for each in given for line in _lines(each))
    elif isinstance(given, dict):
        # Keys such as `days`, `from` and `to` are the parts of one line.
        parts = {key: value for key, value in given.items() if _meanings().get(str(key).lower()) in ("", "to")}
        yield from (_flat({key: value}) for key, value in given.items() if key not in parts)
        yield _flat(parts) if parts else ""
    else:
        yield from str(given).splitlines()


def _flat(value: Any) -> str:
    if isinstance(value, float):  # YAML has read 9.30 as a number
        return f"{value:.2f}"
    if not value and (value is False or value != 0):
        return "closed"
    if isinstance(value, dict):
        return " ".join(f"{key}: {_flat(inner)}" for key, inner in value.items())
    return ", ".join(map(_flat, value)) if isinstance(value, list) else str(value)


def _rules(line: str) -> list[tuple[set[Day], list[Span]]]:
    try:
        runs = _runs(list(_tokens(line)))
        if len(runs) == 1 and set(map(str, runs[0])) == {"closed"}:  # an empty list of holidays
            return []
        if len(runs) % 2:
            raise ValueError("needs both days and times.")
        pairs = zip(runs[::2], runs[1::2], strict=True)
        return [(_days(a), _spans(b)) if isinstance(a[0], Day) else (_days(b), _spans(a)) for a, b in pairs]
    except ValueError as error:
        raise ValueError(f"`{line.strip()[:60]}` {error} {EXAMPLE}") from None


@cache
def _meanings() -> dict[str, str]:
    """Each word, in any of the engine's languages, with the tokens that it stands for."""
    meanings: dict[str, str] = {}
    for code in known_languages():
        for width in ("wide", "abbreviated", "short"):
            names = dates.get_day_names(width, locale=code)
            meanings |= {name.lower().rstrip("."): str(day) for day, name in names.items()}
        for table in engine_folder(code).entries("tables", "hours"):
            meanings |= table
    return meanings


@cache
def _pattern() -> re.Pattern[str]:
    words = "|".join(map(re.escape, sorted(_meanings(), key=len, reverse=True)))
    return re.compile(rf"(?P<word>{words})(?!(?<=[a-z])[a-z])|{NUMBERS}|(?P<unknown>\w+|.)")


def _tokens(line: str) -> Iterator[Token]:
    for found in _pattern().finditer(nfkc(line).lower()):
        if word := found["word"]:
            yield from (int(each) if each.isdigit() else each for each in _meanings()[word].split())
        elif found["iso"] or found["dotted"]:
            numbers = found["iso"].split("-") if found["iso"] else found["dotted"].split(".")[::-1]
            try:
                yield date(*map(int, numbers))
            except ValueError:
                raise ValueError(f"has {found[0]}, which is no date.") from None
        elif hour := found["hour"]:
            if int(found["minute"] or 0) > 59:
                raise ValueError(f"has {found[0]}, which is no time of day.")
            yield Clock(60 * int(hour) + int(found["minute"] or 0), is_padded=hour[0] == "0")
        elif found["dash"]:
            yield "to"
        elif word := found["unknown"]:
            advice = likely(word, _meanings()) or " Give holidays by their dates, and the zone as `timezone`."
            raise ValueError(f"has `{word}`, which is no day or time.{advice}")


def _runs(tokens: list[Token]) -> list[list[Token]]:
    """Days and times by turns. A word such as `pm` is made part of its time."""
    runs: list[list[Token]] = []
    coming_half = None
    for token in tokens:
        run = runs[-1] if runs else []
        last = run[-1] if run else None
        if token in ("am", "pm"):
            if isinstance(last, Clock):
                last.half = str(token)
        elif token in ("am_next", "pm_next"):
            coming_half = str(token)[:2]
        elif token == "minutes":
            if not (len(run) > 1 and isinstance(last, Clock) and isinstance(hour := run[-2], Clock)):
                raise ValueError("has minutes with no hour.")
            hour.minutes += last.minutes // 60
            run.pop()
        elif token == "to":
            run += [token] if run and last != "to" else []
        else:
            token = Clock(NOON, False, "pm") if token == "noon" else token
            token = Clock(0, True) if token == "midnight" else token
            if isinstance(token, Clock) and coming_half:
                token.half, coming_half = coming_half, None
            if run and isinstance(run[0], Day) == isinstance(token, Day):
                run.append(token)
            else:
                runs.append([token])
    return [run[:-1] if run[-1] == "to" else run for run in runs]


def _days(run: list[Token]) -> set[Day]:
    days = {token for token in run if isinstance(token, Day)}
    for first, last in ((run[at - 1], run[at + 1]) for at, token in enumerate(run) if token == "to"):
        if isinstance(first, int) and isinstance(last, int):
            days |= {(first + ahead) % 7 for ahead in range((last - first) % 7)}
        elif isinstance(first, date) and isinstance(last, date) and 0 <= (last - first).days <= LONGEST_RANGE:
            days |= {first + timedelta(ahead) for ahead in range((last - first).days)}
        else:
            raise ValueError("has a range that does not run from a day to a later one within a year.")
    return days


def _spans(run: list[Token]) -> list[Span]:
    shape = [token if isinstance(token, str) else "time" for token in run]
    if (words := [word for word, _ in groupby(shape)]) in (["closed"], ["all_day"]):
        return [Span(0, MIDNIGHT)] if words == ["all_day"] else []
    if shape not in (["time", "time"], ["time", "to", "time"] * (len(shape) // 3)):
        raise ValueError("needs a start and an end for each time, or `closed` alone.")
    clocks = [token for token in run if isinstance(token, Clock)]
    spans: list[Span] = []
    for start, end in zip(clocks[::2], clocks[1::2], strict=True):
        spans.append(_span(start, end, spans[-1].end if spans else 0))
    return spans


def _span(start: Clock, end: Clock, not_before: int) -> Span:
    if max(start.minutes, end.minutes) > MIDNIGHT:
        raise ValueError("has a time past 24:00.")
    first, last = start.at(start.half), end.at(end.half)
    if not (start.half or start.is_padded) and first < NOON:
        if (end.half == "pm" and first + NOON < last) or first < not_before <= first + NOON:  # 1-5pm, and 9-12, 1-5
            first += NOON
        elif first < 60 * EARLIEST_BARE_HOUR and last < NOON + 60 and not end.half:
            raise ValueError("could be by day or by night. Add am and pm, or use the 24-hour clock.")
    if not (end.half or end.is_padded) and last < NOON + 60 and last <= first < last + NOON:  # 9-5
        last += NOON
    if first == last and first:
        raise ValueError("ends when it starts.")
    return Span(first, last if last > first else last + MIDNIGHT)

"""Figures as a text writes them, with nothing supplied from today's date: for comparing one text with another."""

from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple

from supervisor.understanding.quantities import money, times
from supervisor.understanding.quantities.clock import Clock
from supervisor.understanding.quantities.fields import Fields, Unclear
from supervisor.understanding.quantities.grammar import Grammar, Input
from supervisor.understanding.quantities.phrases import Phrase, PhraseFinder
from supervisor.understanding.quantities.tokens import Tokens

KINDS = {
    "money": "money",
    "calendar_date": "date",
    "one_day": "date",
    "time": "time",
    "step": "days",
    "number": "number",
}
"""By the rule that finds each."""


class Day(NamedTuple):
    year: int | None
    month: int
    day: int


@dataclass(frozen=True)
class Written:
    kind: str
    start: int
    end: int
    value: Any
    """A Decimal, a `Day` or a time. None for an amount or a date that is unclear."""
    currency: str | None = None
    weekday: int | None = None


class Finder(PhraseFinder):
    def __init__(self, grammar: Grammar) -> None:
        super().__init__(grammar, tuple(KINDS), modifiers=False)

    def find(self, text: Input) -> list[Phrase]:
        return list(filter(_counts, super().find(text)))


def _counts(phrase: Phrase) -> bool:
    """A range is no one time, so it gives way to its two ends. "Friday" is a figure only beside its date."""
    fields = phrase.fields
    if phrase.rule == "one_day" and not all(name in fields for name in ("weekday", "month", "day")):
        return False
    return phrase.rule == "money" or "unclear" not in fields


def figures(tokens: Tokens, said: list[Phrase]) -> list[Written]:
    found = []
    for phrase in said:
        kind, value = KINDS[phrase.rule], None
        with suppress(ValueError, ArithmeticError):
            value = _value(kind, phrase)
        if value is not None or kind in ("money", "date"):
            span = tokens.spans[phrase.start][0], tokens.spans[phrase.end - 1][1]
            weekday = min(map(int, phrase.fields.numbers("weekday")), default=None)
            found.append(Written(kind, *span, value, money.currency_of(phrase.fields), weekday))
    return found


def _value(kind: str, phrase: Phrase) -> Any:
    fields = phrase.fields
    if phrase.open or "unclear" in fields:
        raise Unclear
    match kind:
        case "money":
            return money.amount_of(fields)
        case "date":
            return _day(fields)
        case "time":
            return times.on_the_clock(Clock([phrase]).minutes(phrase))
        case "days":
            return fields.number("count") if fields.whole("step_days") == 1 else None
    return fields.number("number")


def _day(fields: Fields) -> Day:
    month, day = fields.whole("month"), fields.whole("day")
    if either := sorted(int(number) for number in fields.numbers("day_or_month")):
        month, day = either
        if month != day <= 12:
            raise Unclear
    year = fields.whole("year") if "year" in fields else None
    return Day(year if year is None or year >= 100 else 2000 + year, month, day)

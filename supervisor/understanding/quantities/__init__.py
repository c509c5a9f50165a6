"""Amounts, days, times, e-mail addresses and numbers as people type them. Each is read whole, or has no value."""

import json
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime, time
from functools import lru_cache
from itertools import pairwise
from typing import Any, Literal, cast, get_args
from zoneinfo import ZoneInfo

from supervisor.languages import Words
from supervisor.languages.quantities import QuantityWords
from supervisor.understanding.quantities import days, emails, money, times, written
from supervisor.understanding.quantities.clock import Clock
from supervisor.understanding.quantities.fields import Unclear
from supervisor.understanding.quantities.grammar import OTHER, Grammar, TooMuch
from supervisor.understanding.quantities.phrases import Phrase, PhraseFinder, phrases
from supervisor.understanding.quantities.tokens import Tokens
from supervisor.understanding.quantities.written import Written

Kind = Literal["money", "date", "time", "datetime", "email", "number"]
NO_VALUE = (ValueError, ArithmeticError)
"""`Unclear`, a day that the calendar lacks, or one beyond its end."""
MOST_ATTEMPTS = 20_000
"""To match a rule, in one language. A text that needs more gives one empty quantity of each kind, with no value."""


@dataclass(frozen=True)
class Quantity:
    kind: Kind
    start: int
    end: int
    value: Any
    """A Decimal, a date, a time, an aware datetime or an address. None: stated, but not understood whole."""
    currency: str | None = None


@lru_cache(maxsize=16)
def _finders(source: str, english: str, currency: str) -> tuple[PhraseFinder, written.Finder]:
    """A grammar is slow to compile, and several parts of a server read quantities."""
    grammar = Grammar(QuantityWords.model_validate_json(source), QuantityWords.model_validate_json(english), currency)
    return PhraseFinder(grammar), written.Finder(grammar)


class Quantities:
    def __init__(self, words: Words, zone: ZoneInfo, currency: str) -> None:
        self._zone = zone
        sources = {
            language: json.dumps(data)
            for language in dict.fromkeys([*words.languages, "en"])
            if (data := words.data(language, "quantities"))  # one without is read as English
        }
        both = {language: _finders(source, sources["en"], currency) for language, source in sources.items()}
        self._finders = {language: finder for language, (finder, _) in both.items()}
        self._literal = {language: finder for language, (_, finder) in both.items()}

    def find(
        self, text: str, now: datetime, *, language: str, ahead: bool = False, expected: Collection[Kind] = ()
    ) -> list[Quantity]:
        """All that the text states, in order. With `ahead`, a day that is not qualified is the coming one.

        Weak forms, such as "at 7" or "the 12th", count only as a kind that is `expected`.
        """
        found = [Quantity("email", *address) for address in emails.addresses(text)]
        for address in found:
            text = text[: address.start] + " " * (address.end - address.start) + text[address.end :]
        weak = {*expected, *(("date", "time") if "datetime" in expected else ())}
        tokens = Tokens(text)
        try:
            said = phrases(tokens, _own_first(self._finders, language), weak, MOST_ATTEMPTS)
        except TooMuch:
            return found + [Quantity(kind, len(text), len(text), None) for kind in get_args(Kind) if kind != "email"]
        if not said:
            return found
        stated = self._read(tokens, said, now.astimezone(self._zone), ahead)
        if "datetime" in expected:
            stated = self._with_days_and_times_joined(stated, text, language)
        elif "time" in expected or "date" in expected:
            stated = [self._as_expected(quantity, now, expected) for quantity in stated]
        return sorted(found + stated, key=lambda quantity: quantity.start)

    def may_span(self, text: str, places: Collection[int]) -> bool:
        """Whether a quantity might reach across one of the places. A quick look at the word on each side of it."""
        tokens = Tokens(text)
        keys = [finder.grammar.keys(tokens) for finder in self._finders.values()]
        words = [at for at, word in enumerate(tokens.words) if word.isalnum()]
        return any(
            tokens.spans[before][1] <= place <= tokens.spans[after][0]
            for before, after in pairwise(words)
            if all(any(own[at] != OTHER for own in keys) for at in (before, after))
            for place in places
        )

    def literal(self, text: str, *, language: str) -> list[Written]:
        """The figures as they are written, whatever stands beside them: $20 in "up to $20". Raises `TooMuch`."""
        tokens = Tokens(text)
        return written.figures(tokens, phrases(tokens, _own_first(self._literal, language), (), MOST_ATTEMPTS))

    def joined(self, day: date | None, time: time | None) -> datetime | None:
        """None for a time that the zone skips or repeats."""
        return None if day is None or time is None else times.in_zone(day, time, self._zone)

    def names_day(self, text: str, now: datetime, language: str) -> Callable[[date], bool]:
        """A test for the days that the text may mean. Here "the 31st" is enough."""
        said, tests = [], []
        with suppress(TooMuch):
            said = phrases(Tokens(text), _own_first(self._finders, language), ("date",), MOST_ATTEMPTS)
        for phrase in said:
            if phrase.rule == "date" and not phrase.open and "unclear" not in phrase.fields:
                with suppress(*NO_VALUE):
                    tests.append(days.naming(phrase.fields, now.astimezone(self._zone).date()))
        return lambda day: any(test(day) for test in tests)

    def _read(self, tokens: Tokens, said: list[Phrase], now: datetime, ahead: bool) -> list[Quantity]:
        found, clock = [], Clock(said)
        for phrase in said:
            fields, value = phrase.fields, cast(Any, None)
            if clock.is_lent(phrase):
                continue
            with suppress(*NO_VALUE):
                if phrase.open or "unclear" in fields:
                    raise Unclear
                match phrase.rule:
                    case "money":
                        value = money.amount_of(fields)
                    case "date" if not clock.is_past_midnight(phrase):
                        value = days.day_of(fields, now.date(), ahead=ahead)
                    case "time":
                        value = times.on_the_clock(clock.minutes(phrase))
                    case "datetime":
                        value = times.moment_of(fields, now, self._zone)
                    case "number":
                        value = fields.number("number")
            span = tokens.spans[phrase.start][0], tokens.spans[phrase.end - 1][1]
            currency = money.currency_of(fields) if phrase.rule == "money" else None
            found.append(Quantity(cast(Kind, phrase.rule), *span, value, currency))
        return found

    def _with_days_and_times_joined(self, stated: list[Quantity], text: str, language: str) -> list[Quantity]:
        found: list[Quantity] = []
        for quantity in stated:
            if found and {found[-1].kind, quantity.kind} == {"date", "time"}:
                between = Tokens(text[found[-1].end : quantity.start])
                if any(finder.spans("day_and_time", between) for finder in _own_first(self._finders, language)):
                    first = found.pop()
                    day, at = (first, quantity) if first.kind == "date" else (quantity, first)
                    quantity = Quantity("datetime", first.start, quantity.end, self.joined(day.value, at.value))
            found.append(quantity)
        return found

    def _as_expected(self, quantity: Quantity, now: datetime, expected: Collection[Kind]) -> Quantity:
        """A moment, for a tool that takes only a time or only a day. Its time alone would be taken for today's."""
        if quantity.kind != "datetime":
            return quantity
        moment = quantity.value
        if "time" not in expected:
            return replace(quantity, kind="date", value=moment and moment.date())
        today = moment and moment.date() == now.astimezone(self._zone).date()
        return replace(quantity, kind="time", value=moment.time() if today else None)


def _own_first(finders: Mapping[str, PhraseFinder], language: str) -> list[PhraseFinder]:
    own = finders.get(language, finders["en"])
    return [own, *(finder for finder in finders.values() if finder is not own)]

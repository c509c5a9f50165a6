"""Keeps the values of `sensitive` parameters out of all that is stored, shown or sent on. Only the tool gets them."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime, time
from decimal import Decimal
from functools import lru_cache
from typing import Any

from supervisor.conversations.cards import MASK, mask_cards
from supervisor.formats import format_day, format_time
from supervisor.languages.text import normalised
from supervisor.values import items_of, plain
from supervisor.workspace.parameters import MOST_ITEMS, Parameter
from supervisor.workspace.patterns import LimitedPattern
from supervisor.workspace.tools import Tool

WORD = re.compile(r"[^\W_]+(?:[-./'_][^\W_]+)*")
ASCII_WORD = re.compile(r"[A-Za-z\d]+(?:[-./_][A-Za-z\d]+)*")
MOST_GROUPS, LONGEST_VALUE, MOST_KNOWN = 5, 200, 50
MOST_WITH_LISTS = 20 * MOST_ITEMS
SHORTEST_REMEMBERED = 4
"""A shorter value would be taken for too many other numbers in later turns."""


class Masker:
    """Knows the sensitive values of one conversation, or of one call."""

    def __init__(self, known: Mapping[str, str] | None = None, ordinary: Collection[str] = ()) -> None:
        """`ordinary` are words that are no one's secret."""
        self._ordinary, self._may_be_reworded = ordinary, False
        self._known = dict(known or {})
        """Each way to write a value, with the name of its parameter where it is the value itself."""
        self._guessed: set[str] = set()
        self._room = max(MOST_KNOWN, len(self._known))

    def __bool__(self) -> bool:
        return bool(self._known)

    @classmethod
    def of(cls, tool: Tool, arguments: Mapping[str, Any]) -> "Masker":
        (masker := cls()).learn(tool, arguments)
        return masker

    def learn(self, tool: Tool, arguments: Mapping[str, Any]) -> None:
        for name, value in ((name, item) for name, given in arguments.items() for item in items_of(given)[:MOST_ITEMS]):
            parameter = tool.parameters.get(name)
            if value is None or parameter is None or MASK in str(value):
                continue
            if parameter.sensitive or mask_cards(str(value)) != str(value):
                forms = list(_other_forms(parameter, value))
                if parameter.many:  # no item may push another out
                    self._room = min(self._room + len({*forms, str(value)} - self._known.keys()), MOST_WITH_LISTS)
                for form in forms:
                    self._add(form, "")
                self._add(str(value), name)
                self._may_be_reworded |= parameter.type != "string"
            elif not parameter.from_message:  # what has a secret's shape has turned out to be something else
                for guess in [guess for guess in self._guessed if guess in str(value)]:
                    self._guessed.remove(guess)
                    self._known.pop(guess, None)

    def notice(self, parameters: Iterable[tuple[str, Parameter]], message: str) -> None:
        """Learns what has the shape of a sensitive value, whether or not a tool comes to take it."""
        for name, parameter in parameters:
            for value in _shaped_like(parameter, normalised(message)):
                if value not in self._known:
                    self._add(value, name)
                    self._guessed.add(value)

    def values_of(self, name: str) -> list[str]:
        """Those that the customer gave for a parameter."""
        return [value for value, of in self._known.items() if of == name]

    def remembered(self) -> dict[str, str]:
        return {value: name for value, name in self._known.items() if len(value) >= SHORTEST_REMEMBERED}

    def text(self, text: str) -> str:
        if not self._known:
            return text
        pattern = _any_of(tuple(self._known))
        text = pattern.sub(MASK, text)
        return pattern.sub(MASK, normalised(text)) if pattern.search(normalised(text)) else text

    def message(self, text: str, *, may_be_sensitive: bool) -> str:
        """Where a value may be in the message, and was not found there as it is, only ordinary words are kept."""
        masked = self.text(text)
        if may_be_sensitive and (masked == text or self._may_be_reworded):
            return WORD.sub(lambda word: word[0] if word[0].casefold() in self._ordinary else MASK, masked)
        return masked

    def values(self, value: Any) -> Any:
        """A copy of a JSON-like value."""
        if isinstance(value, dict):
            return {key: self.values(inner) for key, inner in value.items()}
        if isinstance(value, list):
            return [self.values(inner) for inner in value]
        return masked if value is not None and (masked := self.text(str(value))) != str(value) else value

    def arguments(self, tool: Tool, arguments: Mapping[str, Any]) -> dict[str, Any]:
        given = {name: value for name, value in arguments.items() if value is not None}
        return {n: MASK if tool.parameters[n].sensitive else self.values(plain(v)) for n, v in given.items()}

    def _add(self, form: str, name: str) -> None:
        if form.strip():
            self._guessed.discard(form)
            self._known[form] = name or self._known.get(form, "")
            if len(self._known) > self._room:
                del self._known[next(iter(self._known))]


def words_of(texts: Iterable[str]) -> frozenset[str]:
    found = (word.casefold() for text in texts for word in WORD.findall(text))
    return frozenset(word for word in found if not any(map(str.isdigit, word)))


def _other_forms(parameter: Parameter, value: Any) -> Iterator[str]:
    """As a template or a customer may write it."""
    yield from (parameter.enum or {}).get(str(value), ())
    if isinstance(value, datetime):
        yield value.isoformat()
        yield from (format_day(value.date(), language) for language in parameter.languages)
        yield from (format_time(value.time(), language) for language in parameter.languages)
    elif parameter.type == "time":
        with suppress(ValueError):  # it may be one that was refused
            yield from (format_time(time.fromisoformat(str(value)), language) for language in parameter.languages)
    elif isinstance(value, date):
        yield from (format_day(value, language) for language in parameter.languages)
    elif isinstance(value, Decimal | float):
        yield f"{Decimal(str(value)).normalize():f}"


@lru_cache(16)
def _any_of(values: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile("|".join(map(_however_spaced, sorted(values, key=len, reverse=True))), re.IGNORECASE)


def _however_spaced(value: str) -> str:
    characters = [c for c in normalised(value)[:LONGEST_VALUE] if c.isalnum()]
    if not characters:
        return re.escape(value)
    ends = (characters[0], characters[-1])
    before, after = (r"\d" if end.isdigit() else "[a-z]" if end.isascii() else "(?!)" for end in ends)
    spaced = r"[\W_]{0,3}".join(map(re.escape, characters))
    return rf"(?<!{before})(?:{re.escape(value)}|{spaced})(?!{after})"


def _shaped_like(parameter: Parameter, message: str) -> Iterator[str]:
    for source in parameter.find:
        with suppress(TimeoutError):
            if found := LimitedPattern(source).search(message):
                yield next(filter(None, found.groups()), found[0])
    if not (shape := _shape_of(parameter)):
        return
    words = [word for word in ASCII_WORD.finditer(message) if any(map(str.isdigit, word[0]))]
    for place, first in enumerate(words):
        for last in words[place : place + MOST_GROUPS]:
            if len(value := message[first.start() : last.end()]) <= LONGEST_VALUE and shape.fits(value):
                yield value


def _shape_of(parameter: Parameter) -> LimitedPattern | None:
    """None where plain words would fit, too."""
    if parameter.pattern:
        pattern = LimitedPattern(parameter.pattern)
        return None if any(pattern.fits("a" * length) for length in (4, 8, 12)) else pattern
    if parameter.example and any(map(str.isdigit, parameter.example)):
        return LimitedPattern("(?i)" + re.sub(r"\d", r"\\d", re.escape(parameter.example)))
    return None

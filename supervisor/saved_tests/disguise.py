"""Made-up values in place of personal ones. A value gets the same stand-in in a message, an argument and a row."""

import re
import secrets
from collections import Counter
from collections.abc import Collection, Iterator
from datetime import date
from functools import cache, cached_property
from importlib.resources import files
from itertools import chain
from random import Random
from typing import Any

from supervisor.conversations.cards import MASK, mask_cards
from supervisor.errors import Conflict
from supervisor.languages.text import normalised, stands_alone
from supervisor.understanding.quantities.emails import addresses

USER = "customer"
TOKEN = re.compile(r"\d+|[^\W\d_]+")
COLUMN_WORD = re.compile(r"[A-Z]?[a-z]+4?|[A-Z]+(?![a-z])")
LONG_NUMBER = re.compile(r"(?<![A-Za-z\d])(?<![A-Za-z]-)\d(?:[ ().\-\u2010-\u2015]{0,2}\d){6,40}")
DAY = re.compile(r"\d{4}[-.]\d\d?[-.]\d\d?(?: \d\d)?|\d\d?[-.]\d\d?[-.]\d{4}|\d+\.\d\d?")
LINK = re.compile(r"(?:https?://|www\.)\S+", re.IGNORECASE)
CARDS_END = re.compile(rf"(?<={MASK})\d{{4}}")
LEAST_FOR_A_COMMON_WORD, MOST_VALUES = 3, 300


class Disguise:
    """First it is told of every personal value, then it rewrites."""

    def __init__(self, made_up: Collection[str], ordinary: Collection[str]) -> None:
        """`made_up` are stock names and addresses. `ordinary` are the words that customers use for anything."""
        counts = Counter(word for value in made_up for word in set(TOKEN.findall(value)) if word.isalpha())
        in_addresses = {word for value in made_up if re.search(r"\d", value) for word in TOKEN.findall(value)}
        self._common = {w.casefold() for w, n in counts.items() if n >= LEAST_FOR_A_COMMON_WORD and w in in_addresses}
        self._spare = sorted(w for w in counts if w.casefold() not in ordinary and (w.istitle() or not w.isascii()))
        self._ordinary, self._chance = set(ordinary), Random(secrets.randbits(64))
        self._values: dict[str, str] = {}
        self._words: dict[str, str] = {}
        self._harmless: set[str] = set()

    def keep(self, value: Any) -> None:
        """An id, an amount or a thing's name, which the test needs as it is."""
        self._harmless |= {str(value).casefold(), *TOKEN.findall(str(value).casefold())}

    def is_kept(self, words: str) -> bool:
        """Where words join, a particle may follow, or be left over from the word before."""
        return words.casefold() in self._harmless or all(
            word in self._harmless or (not stands_alone(word) and word[2:] and word[:-1] in self._harmless)
            for word in TOKEN.findall(words.casefold())
            if word[1:] or word.isdigit()
        )

    def hide(self, value: str, stand_in: str | None = None) -> None:
        if (key := " ".join(value.split()).lower()) and key not in self._values and TOKEN.search(key):
            if len(self._values) >= MOST_VALUES:
                raise Conflict(f"This conversation has over {MOST_VALUES} personal values.", code="not_a_test")
            vars(self).pop("_found", None)
            is_mail = any(addresses(value)) and " " not in key
            self._values[key] = stand_in or (f"{USER}{len(self._values)}@example.com" if is_mail else self._like(value))

    def hide_what_shows(self, text: str) -> None:
        """E-mail addresses, links, and numbers as long as a phone's."""
        for start, end, _ in addresses(text):
            self.hide(text[start:end])
        for link in LINK.findall(text):
            self.hide(link, "https://example.com")
        for number in LONG_NUMBER.findall(mask_cards(text)):
            if not DAY.fullmatch(number) and not (number.isdigit() and number[0] != "0" and self.is_kept(number)):
                self.hide(number)

    def text(self, text: str, *, by_word: bool = False) -> str:
        """`by_word` also finds a part of a value, as when a customer corrects a house number or gives a first name."""

        def other(found: re.Match[str]) -> str:
            word = found[0].casefold()
            is_personal = by_word and word not in self._harmless and (word not in self._ordinary or word.isdigit())
            return self._words.get(word, found[0]) if is_personal else found[0]

        text = max(mask_cards(text), mask_cards(normalised(text)), key=lambda each: len(self.places_in(each)))
        (stand_ins, pattern), parts, position = self._found, [], 0
        for found in pattern.finditer(text):
            parts += [TOKEN.sub(other, text[position : found.start()]), stand_ins[(found.lastindex or 0) - 1]]
            position = found.end()
        return CARDS_END.sub("0000", "".join(parts) + TOKEN.sub(other, text[position:]))

    def places_in(self, text: str) -> list[tuple[int, int]]:
        """Of the values that it has been told of."""
        return [found.span() for found in self._found[1].finditer(text)]

    def value(self, value: Any, column: str = "") -> Any:
        """A copy of a JSON-like value."""
        if isinstance(value, dict):
            return {self.text(str(key)): self.value(inner, _path(column, key)) for key, inner in value.items()}
        if isinstance(value, list | tuple):
            return [self.value(inner, column) for inner in value]
        if isinstance(value, str):
            return (is_personal(column) and self._values.get(value.lower())) or self.text(value)
        if type(value) is int and (is_personal(column) or mask_cards(str(value)) != str(value)):
            return int(self._word(str(abs(value))))
        return type(value).fromisoformat("1990-01-31") if isinstance(value, date) and is_personal(column) else value

    @cached_property
    def _found(self) -> tuple[list[str], re.Pattern[str]]:
        """The stand-ins, and a pattern with a group for each. A short number could be anything."""
        known = sorted((each for each in self._values if each[3:] or not each.isdigit()), key=len, reverse=True)
        source = "|".join(f"({_standing_alone(each)})" for each in known)
        return [self._values[each] for each in known], re.compile(source or "(?!)", re.IGNORECASE)

    def _like(self, value: str) -> str:
        """Of the same shape, so that it is read as the real one was."""
        if re.fullmatch(r"\d{4}-\d\d-\d\d", value):
            return "1990-01-31"
        return TOKEN.sub(lambda word: self._word(word[0]), " ".join(value.split()))

    def _word(self, word: str) -> str:
        key = word.casefold()
        if key in self._common or (len(word) == 1 and word.isalpha()):
            return word
        if key not in self._words:
            self._words[key] = self._other_digits(word) if word.isdigit() else self._other_word(word)
        return self._words[key]

    def _other_digits(self, digits: str) -> str:
        others = (self._chance.choice([d for d in "123456789" if d != digit]) for digit in digits.lstrip("0"))
        return "".join(others).zfill(len(digits))

    def _other_word(self, word: str) -> str:
        if word.isupper() and len(word) <= 3:
            return "".join(self._chance.choice("BCDFGHJKLMNPRSTVW") for _ in word)
        taken = {word.casefold(), *self._words, *(each.casefold() for each in self._words.values())}
        alike = [w for w in self._spare if w.casefold() not in taken and stands_alone(w) == stands_alone(word)]
        # Where words join, the last letter tells a street from a town.
        fitting = [
            w for w in alike if (w.isascii() and len(w) > 3 if stands_alone(word) else w[-1] == word[-1] and w[1:])
        ]
        return str(self._chance.choice(fitting or alike or ["X" * len(word)]))


def _standing_alone(value: str) -> str:
    before, after = (
        r"\d" if end.isdigit() else "[a-z]" if end.isascii() and end.isalpha() else "(?!)"
        for end in (value[0], value[-1])
    )
    spaced = r"\s+".join(map(re.escape, value.split()))
    return f"(?<!{before}){spaced}(?!{after})"


@cache
def _personal_words() -> frozenset[str]:
    return frozenset(files(__package__).joinpath("personal_columns.txt").read_text(encoding="utf-8").split())


def is_personal(column: str) -> bool:
    """By the words of its name, or of the keys that lead to it."""
    return not _personal_words().isdisjoint(word.lower() for word in COLUMN_WORD.findall(column))


def cells_of(value: Any, column: str = "") -> Iterator[tuple[str, Any]]:
    if isinstance(value, dict):
        return chain.from_iterable(cells_of(inner, _path(column, key)) for key, inner in value.items())
    if isinstance(value, list | tuple):
        return chain.from_iterable(cells_of(inner, column) for inner in value)
    return iter([(column, value)] if value is not None else [])


def _path(column: str, key: object) -> str:
    return f"{column} {key}"

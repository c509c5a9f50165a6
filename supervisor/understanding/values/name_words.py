"""The words of a name or of a message, in the one form in which they are compared."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal
from weakref import WeakKeyDictionary

import regex

from supervisor.languages import Words
from supervisor.languages.text import normalised, stands_alone, stem

JOINING = r"\p{Hangul}\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\u30fc"
LETTERS = rf"[[\p{{L}}\p{{M}}]--[{JOINING}]]+"
TOKEN = regex.compile(rf"[{JOINING}]+|{LETTERS}(?:'{LETTERS})?|\d+|&", regex.VERSION1)
AND = "&"
LONGEST_WORD = 24
SMALL = ("small_word", "determiner", "filler", "polite", "connective", "correction", "thanks", "acknowledgement")
PLAIN = ("state_word", "happening_word", "any_thing")

Kind = Literal["small", "asking", "plain", "strange"]
"""Grammar and courtesy; the request's own words; a remark on any thing; and all else, which may be a name."""


@dataclass(frozen=True)
class Word:
    text: str
    key: str
    start: int
    end: int
    kind: Kind
    is_capital: bool
    """Written as a name is, where no sentence begins."""


def key_of(word: str, words: Words) -> str:
    """Without case, accents and apostrophes."""
    if not stands_alone(word):
        return word
    if words.pattern("and_word").fullmatch(word):
        return AND
    letters = unicodedata.normalize("NFKD", word.casefold().replace("'", ""))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def keys_of(name: str, words: Words) -> tuple[str, ...]:
    return tuple(key_of(word, words) for word in TOKEN.findall(normalised(name)))


def words_of(text: str, vocabulary: Collection[str], ignored: Collection[str], words: Words) -> list[Word]:
    """A plural has the key that the vocabulary knows. In a script with no spaces, the vocabulary parts the words."""
    capitals_tell = not text.isupper() and not words.has("capitalises_nouns", text)
    found = []
    for match in TOKEN.finditer(text):
        before = text[max(match.start() - 40, 0) : match.start()].rstrip(" ")
        opens = not before or before[-1] in ".!?\n"
        for start, end in [match.span()] if stands_alone(match[0]) else _parted(text, *match.span(), vocabulary):
            typed = text[start:end]
            is_particle = start > match.start() and _is_particle(typed, vocabulary, words)
            is_capital = capitals_tell and not opens and typed[0].isupper() and len(typed.partition("'")[0]) > 1
            key = _known_form(key_of(typed, words), vocabulary, words)
            found.append(
                Word(typed, key, start, end, "small" if is_particle else _kind(typed, ignored, words), is_capital)
            )
    return found


def is_small(key: str, words: Words) -> bool:
    return key == AND or bool(_any_of(words, ("determiner", "small_word")).fullmatch(key) and stands_alone(key))


def _kind(word: str, ignored: Collection[str], words: Words) -> Kind:
    if word.isdigit():
        return "strange"
    if word == AND or len(word) > LONGEST_WORD or _any_of(words, SMALL).fullmatch(word):
        return "small"
    if stem(word.lower()) in ignored:
        return "asking"
    return "plain" if _any_of(words, PLAIN).fullmatch(word) else "strange"


def _is_particle(word: str, vocabulary: Collection[str], words: Words) -> bool:
    return word not in vocabulary and bool(words.pattern("particle").match(word))


def _known_form(key: str, vocabulary: Collection[str], words: Words) -> str:
    if key in vocabulary or len(key) < 4:
        return key
    shorter = (key[:-n] for n in (1, 2) if words.pattern("name_ending").fullmatch(key[-n:]))
    return next((form for form in shorter if form in vocabulary), key)


def _parted(text: str, start: int, end: int, vocabulary: Collection[str]) -> list[tuple[int, int]]:
    parts: list[tuple[int, int]] = []
    at = start
    while at < end:
        ends = range(min(at + LONGEST_WORD, end), at + (at > start or bool(parts)), -1)
        if stop := next((stop for stop in ends if text[at:stop] in vocabulary), None):
            parts += [(start, at), (at, stop)] if start < at else [(at, stop)]
            start = at = stop
        else:
            at += 1
    return [*parts, (start, end)] if start < end else parts


_patterns = WeakKeyDictionary[Words, dict[tuple[str, ...], re.Pattern[str]]]()  # a reload must free the old words


def _any_of(words: Words, concepts: tuple[str, ...]) -> re.Pattern[str]:
    if concepts not in (known := _patterns.setdefault(words, {})):
        known[concepts] = words.compiled("|".join(map(words.source, concepts)), re.IGNORECASE)
    return known[concepts]

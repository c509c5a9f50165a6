"""What staff type into the search, as patterns that find it however it was spelt."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import pairwise

from supervisor.caller import GUEST_PREFIX
from supervisor.conversations.names import GUEST_MARK, SHOWN_OF_A_GUEST, mark_of
from supervisor.errors import Invalid
from supervisor.languages import Words, known_languages
from supervisor.languages.text import nfkc, stands_alone, stem

MOST_TERMS = 12
SHORTEST_SERIAL, SHORTEST_GROUPED = 3, 7
"""In digits: a number that is known without its prefix, and one that people write in groups."""
SHORTEST_COMPOUND = 3
"""A shorter word would be found across the end of one word and the start of the next."""
RUN = re.compile(r"[a-z0-9]+(?:[\W_][a-z0-9]+)*")
PREFIXED = re.compile(rf"(?:([a-z]+)[-_\u2010-\u2015]?|[a-z]+[#.:])(\d{{{SHORTEST_SERIAL},}})")
WRITTEN_PREFIX = re.compile(r"([a-z]*)[-_\u2010-\u2015]?0*\Z")
GAP = r"[\W_]{0,2}+"


def folded(text: str) -> str:
    return (text if unicodedata.is_normalized("NFKC", text) else nfkc(text)).casefold()


@dataclass(frozen=True)
class Spelling:
    pattern: re.Pattern[str]
    prefix: str = ""
    """Of an id whose number alone is the pattern. The number counts with this prefix or with none."""

    def place_in(self, text: str) -> int | None:
        for found in self.pattern.finditer(text):
            written = WRITTEN_PREFIX.findall(text, max(found.start() - 20, 0), found.start())[0] if self.prefix else ""
            if self.prefix.startswith(written) or written.startswith(self.prefix):
                return found.start()
        return None


@dataclass(frozen=True)
class Term:
    """One word of a search. It is met by a conversation's text, its user's name or its id."""

    word: str
    spellings: tuple[Spelling, ...]
    marks: tuple[str, ...]

    def names(self, mark: str, conversation_id: str) -> bool:
        return mark.startswith(self.marks) or conversation_id == self.word

    def place_in(self, text: str) -> int | None:
        """`text` is folded."""
        place = None
        for spelling in self.spellings:
            if (place := spelling.place_in(text)) is None:
                break
        return place


def guest_words(words: Words) -> frozenset[str]:
    """What stands beside a guest's id in the console, in each of its languages."""
    names = (words.data(code, "pages").get("guestWithId", "") for code in [*known_languages(), *words.own])
    return frozenset(word for name in names for word in folded(name.replace("{id}", " ")).split())


def terms_of(typed: str, for_guests: Collection[str]) -> list[Term]:
    words = dict.fromkeys(_words_of(typed, for_guests))
    if len(words) > MOST_TERMS:
        raise Invalid(f"q: search for {MOST_TERMS} words at most.")
    return [Term(word, tuple(_spellings(word)), _marks(word, for_guests)) for word in words]


def guest_named(typed: str, for_guests: Collection[str]) -> str | None:
    """The mark of the guest whom the console calls so."""
    words = _words_of(typed, for_guests)
    rest = [word for word in words if word not in for_guests]
    is_a_name = len(words) > len(rest) == 1 and len(rest[0]) == SHOWN_OF_A_GUEST
    return mark_of(GUEST_PREFIX + rest[0]) if is_a_name else None


def _words_of(typed: str, for_guests: Collection[str]) -> list[str]:
    text = folded(typed)
    for word in for_guests:
        text = text if stands_alone(word) else text.replace(word, f" {word} ")
    words = text.split()
    return [word for word in words if any(map(str.isalnum, word))] or words


def _marks(word: str, for_guests: Collection[str]) -> tuple[str, ...]:
    if word in for_guests:
        return (GUEST_MARK,)
    return mark_of(word), *([mark_of(GUEST_PREFIX + word)] if len(word) == SHOWN_OF_A_GUEST else [])


def _spellings(word: str) -> Iterator[Spelling]:
    if not any(map(str.isalnum, word)):
        yield Spelling(re.compile(re.escape(word)))
        return
    done = 0
    for run in RUN.finditer(word):
        if any(map(str.isdigit, run[0])):
            yield from _of_letters(word[done : run.start()])
            yield _of_an_id(run[0])
            done = run.end()
    ending = word[done:]
    is_a_particle = done and sum(map(str.isdigit, word)) >= SHORTEST_SERIAL and not stands_alone(ending)
    if not is_a_particle:
        yield from _of_letters(ending)


def _of_letters(word: str) -> Iterator[Spelling]:
    """Found inside longer words too. In a script that joins words, an ending and the spacing do not count."""
    parts = "".join(" " if unicodedata.category(each)[0] in "PSC" else each for each in word).split()
    if not parts:
        return
    if stands_alone(word):
        yield Spelling(re.compile(GAP.join(map(re.escape, parts))))
        return
    joined = "".join(parts)
    root = stem(joined)
    root = root if len(root) > 1 and joined.startswith(root) else joined
    yield Spelling(re.compile((GAP if len(root) >= SHORTEST_COMPOUND else "").join(map(re.escape, root))))


def _of_an_id(run: str) -> Spelling:
    prefix, number = prefixed.groups("") if (prefixed := PREFIXED.fullmatch(run)) else ("", run)
    number = number.lstrip("0") or number if number.isdigit() else number
    between_digits = "[- ]?" if sum(map(str.isdigit, number)) >= SHORTEST_GROUPED else ""
    # The look back follows the first character, so that `re` can skip to where that stands.
    pattern = number[0] + (r"(?<![1-9].)(?<![1-9]0.)(?<![1-9]00.)(?<![1-9]000.)" if number[0].isdigit() else "")
    for before, each in pairwise(number):
        if each in ".,":
            pattern += r"[.,]?" if each == "," else "[.,]"
        elif not each.isalnum():
            pattern += GAP
        elif before.isdigit() and each.isdigit():
            pattern += between_digits + each
        else:
            pattern += (GAP if before.isalnum() and before.isdigit() != each.isdigit() else "") + each
    return Spelling(re.compile(pattern + (r"(?!\d)" if number[-1].isdigit() else "")), prefix)

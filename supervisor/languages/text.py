"""Plain forms of what people type."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import cast

import regex

from supervisor.languages.folder import BASE, engine_folder, known_languages
from supervisor.languages.stemming import Stemming

JOINING = r"\p{Hangul}\p{Han}\p{Hiragana}\p{Katakana}\u30fc\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
"""The scripts that join particles to words, or words to each other."""
_RUNS = r"[\uac00-\ud7a3]+|\p{Han}+|\p{Hiragana}+|[\p{Katakana}\u30fc]+|[\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]+"
_SPELT = rf"[\p{{L}}--[{JOINING}]][[\p{{L}}\p{{M}}]--[{JOINING}]]*"
WORD = cast(re.Pattern[str], regex.compile(rf"(?V1){_SPELT}(?:'{_SPELT})?|{_RUNS}"))
"""A word in any script. Where there are no spaces, a change of script ends it."""
_PLAIN = str.maketrans({"’": "'", "‘": "'", "‐": "-", "‑": "-", "–": "-", "—": "-", "−": "-", "\u200b": None})
_LETTER = r"[a-z\u00df-\u00f6\u00f8-\u017f\u03ac-\u03ce\u0430-\u045f]"
"""Latin, Greek and Cyrillic, for patterns that ignore case."""
_ALONE = f"(?<!{_LETTER})"
_JAMO = re.compile(r"([\u3131-\u3163]+)")
_JOINING = regex.compile(f"[{JOINING}]")
_PILED_MARKS = regex.compile(r"([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+")


def nfkc(text: str) -> str:
    """Keeps 30 marks on one letter, as Unicode's stream-safe form does: sorting them takes quadratic time."""
    return text if text.isascii() else unicodedata.normalize("NFKC", _PILED_MARKS.sub(r"\1", text))


def normalised(text: str) -> str:
    """Full-width and typographic characters as plain ones. NFKC would mangle lone Korean letters, so it spares them."""
    if text.isascii():
        return text
    parts = _JAMO.split(text)
    parts[::2] = [nfkc(part) for part in parts[::2]]
    return "".join(parts).translate(_PLAIN)


def stands_alone(word: str) -> bool:
    """Whether it is in a script whose words stand between spaces, with no particle joined to them."""
    return word.isascii() or not _JOINING.search(word)


def stem(word: str) -> str:
    """By the engine's languages, and as English if it is plain ASCII. `Words.stem` goes by a workspace's."""
    if word.isascii():
        return _stemming(BASE).stem(word)
    return _stemming(*known_languages()).stem(word)


def stems(text: str) -> set[str]:
    return set(map(stem, WORD.findall(text.lower())))


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of these, longest first. A word in an alphabet must stand alone."""
    ordered = sorted(set(words) - {""}, key=lambda word: (-len(word), word))
    runs = ((edge, "|".join(map(re.escape, run))) for edge, run in groupby(ordered, _edge))
    options = [f"{edge}(?:{run}){edge and f'(?!{_LETTER})'}" for edge, run in runs]
    # A look at the first character spares most positions the whole list.
    starts = {edge: re.escape("".join({w[0]: 0 for w in ordered if _edge(w) == edge})) for edge in ("", _ALONE)}
    may_start = "|".join(f"{edge}[{characters}]" for edge, characters in starts.items() if characters)
    return f"(?:(?={may_start})(?:{'|'.join(options)}))" if ordered else "(?!)"


def _edge(word: str) -> str:
    return _ALONE if word[-1].isalpha() and stands_alone(word[-1]) else ""


@cache
def _stemming(*languages: str) -> Stemming:
    return Stemming([engine_folder(code).data("words") for code in languages], re.compile)

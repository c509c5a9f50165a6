"""Plain forms of what people type."""

import re
import unicodedata
from collections.abc import Iterable

import regex

WORD = re.compile(r"[a-z]+(?:'[a-z]+)?|[가-힣]+")
_PLAIN = str.maketrans({"’": "'", "‘": "'", "‐": "-", "‑": "-", "–": "-", "—": "-", "−": "-", "\u200b": None})
_ALONE = "(?<![a-z])"
_JAMO = re.compile("([ㄱ-ㅣ]+)")
_JOINING = regex.compile(r"[\p{Hangul}\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]")
_PILED_MARKS = regex.compile(r"([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+")


def nfkc(text: str) -> str:
    """Keeps 30 marks on one letter, as Unicode's stream-safe form does: sorting them takes quadratic time."""
    return text if text.isascii() else unicodedata.normalize("NFKC", _PILED_MARKS.sub(r"\1", text))


def normalised(text: str) -> str:
    """Full-width and typographic characters as plain ones. NFKC would mangle ㅇㅇ and ㅠㅠ, so they are spared."""
    if text.isascii():
        return text
    parts = _JAMO.split(text)
    parts[::2] = [nfkc(part) for part in parts[::2]]
    return "".join(parts).translate(_PLAIN)


def stands_alone(word: str) -> bool:
    """Whether it is in a script whose words stand between spaces, with no particle joined to them."""
    return word.isascii() or not _JOINING.search(word)


def stem(word: str) -> str:
    """Rough on purpose: enough to see that two forms are one word."""
    if not word.isascii():
        return word[:2]
    root = re.sub(r"(?:ations?|ments?|ing|ed|es|s|e|'s)$", "", word) if len(word) > 4 else word
    return re.sub(r"(.)\1$", r"\1", root)


def stems(text: str) -> set[str]:
    return set(map(stem, WORD.findall(text.lower())))


def any_of(words: Iterable[str]) -> str:
    """A pattern for any of these, longest first. A Latin word must stand alone."""
    ordered = sorted(set(words) - {""}, key=lambda word: (-len(word), word))
    options = [rf"{_edge(word)}{re.escape(word)}{_edge(word) and '(?![a-z])'}" for word in ordered]
    # A look at the first character spares most positions the whole list.
    starts = {edge: re.escape("".join({w[0]: 0 for w in ordered if _edge(w) == edge})) for edge in ("", _ALONE)}
    may_start = "|".join(f"{edge}[{characters}]" for edge, characters in starts.items() if characters)
    return f"(?:(?={may_start})(?:{'|'.join(options)}))" if ordered else "(?!)"


def _edge(word: str) -> str:
    return _ALONE if word[-1].isascii() and word[-1].isalpha() else ""

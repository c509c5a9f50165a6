"""Sentences, search terms and scripts."""

from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise

import regex
import Stemmer
from babel.core import get_global
from bm25s.stopwords import STOPWORDS_EN_PLUS

from supervisor.languages.text import nfkc

UNSPACED = r"\p{Hangul}\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}"
WORD = regex.compile(rf"(?V1)([{UNSPACED}]+)|[[\p{{L}}\p{{M}}]--[{UNSPACED}]]+|\d+(?:[.,]\d+)*")
PREFIX_HYPHEN = regex.compile(r"(?<=\b[a-z])-(?=[a-z])")  # e-mail is email
LISTED = regex.sub("#.*", "", files(__package__).joinpath("stop_words.txt").read_text("utf-8")).split()
STOP_WORDS = frozenset(STOPWORDS_EN_PLUS) | {word for word in LISTED if "-" not in word}
STOP_STARTS = tuple(word[:-1] for word in LISTED if word.endswith("-"))
ENDINGS = frozenset(word[1:] for word in LISTED if word.startswith("-"))
ABBREVIATION = r"(?<!\b(?:\p{Lu}|Mrs?|Ms|Dr|St|No|Inc|Ltd|Co|vs|approx|\p{L}\.\p{L})\.|(?:^|[.!?] )\d{1,2}\.)"
SENTENCE_END = regex.compile(rf"(?m)(?<=[.!?][\"'”’)]?){ABBREVIATION} +(?!\p{{Ll}})|(?<=[。！？]) *|\n")
SCRIPTS = {"Kore": "Hangul", "Jpan": "Hiragana", "Hans": "Han", "Hant": "Han"}


def sentences(text: str) -> list[str]:
    """Each keeps the space or line break after it, so that they join to give the text again."""
    ends = [0, *(match.end() for match in SENTENCE_END.finditer(text)), len(text)]
    return [text[start:end] for start, end in pairwise(ends) if start < end]


def terms(text: str) -> list[str]:
    """Stems, and pairs of characters where endings are joined to words or words to each other, as in Korean."""
    return [term for token in text.split() for term in _token_terms(token)]


@lru_cache(2000)
def written_in(text: str, language: str) -> bool:
    """By script alone: it tells Korean from English, but not English from Spanish."""
    return 4 * len(_script(language).findall(text)) >= len(regex.findall(r"\p{L}", text))


@lru_cache(100_000)
def _token_terms(token: str) -> tuple[str, ...]:
    found = []
    for match in WORD.finditer(PREFIX_HYPHEN.sub("", nfkc(token).casefold())):
        word = match[0]
        if word not in STOP_WORDS and not word.startswith(STOP_STARTS):
            found += _pairs(word) if match[1] else [_stem(word)]
    return tuple(found)


def _pairs(word: str) -> list[str]:
    stem = next((word[:at] for at in range(max(2, len(word) - 5), len(word)) if word[at:] in ENDINGS), word)
    return [stem[0], *map("".join, pairwise(stem))]


def _stem(word: str) -> str:
    return str(Stemmer.Stemmer("english", 0).stemWord(word.replace(",", "")))  # a stemmer is not thread-safe


@cache
def _script(language: str) -> regex.Pattern[str]:
    script = str(get_global("likely_subtags").get(language[:2].lower(), "en_Latn")).split("_")[1]
    return regex.compile(rf"\p{{Script={SCRIPTS.get(script, script)}}}")

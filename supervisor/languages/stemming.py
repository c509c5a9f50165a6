"""Enough to see that two forms are one word."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from typing import Any

import Stemmer

LONGEST_KEPT = 4
"""A word that is no longer keeps its ending."""
LONGEST_WORD = 60
DOUBLED = re.compile(r"(.)\1$")


class Stemming:
    """A word does not say which language it is in, so it passes through every language that has its script.

    That cuts more than any one of them would, but always the same, in an example and in a message.
    """

    def __init__(self, languages: Sequence[Mapping[str, Any]], compiled: Callable[[str], re.Pattern[str]]) -> None:
        """Each language gives its `script`, and any of `endings`, `stemmer` and `stem_length`."""
        self._languages = [language for language in languages if language]
        self._compiled = lru_cache(None)(compiled)
        self.stem = lru_cache(50_000)(self._stem)

    def _stem(self, word: str) -> str:
        word = word[:LONGEST_WORD]
        fitting = [each for each in self._languages if self._compiled(each["script"]).fullmatch(word.replace("'", ""))]
        # Those with a stemmer go last, since it respells what the others would no longer know.
        for language in sorted(fitting, key=lambda language: "stemmer" in language):
            if length := language.get("stem_length"):
                return word[:length]
            if "endings" in language and len(word) > LONGEST_KEPT:
                word = self._compiled(language["endings"]).sub("", word) or word
            if "stemmer" in language:
                word = snowball(language["stemmer"], word)
        return DOUBLED.sub(r"\1", word)


def snowball(stemmer: str, word: str) -> str:
    return str(Stemmer.Stemmer(stemmer, 0).stemWord(word))  # a stemmer is not thread-safe, so none is kept

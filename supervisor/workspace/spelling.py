"""The words in a name, and the word that was probably meant."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")


@lru_cache(4096)
def spaced(name: str) -> str:
    """`hasMore`, `has_more` and `HAS-MORE` are all "has more"."""
    return " ".join(WORD.findall(name)).lower()


def closest(word: object, known: Iterable[str]) -> str | None:
    by_lower_case = {name.lower(): name for name in known}
    close = get_close_matches(str(word).lower(), list(by_lower_case), n=1)
    return by_lower_case[close[0]] if close else None


def likely(word: object, known: Iterable[str]) -> str:
    """A sentence to append to a mistake, or nothing."""
    return f" Did you mean `{meant}`?" if (meant := closest(word, known)) else ""

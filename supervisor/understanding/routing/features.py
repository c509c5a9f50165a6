"""A message as character and word n-grams."""

import re
from functools import lru_cache
from itertools import pairwise

from supervisor.languages.text import normalised, stands_alone

IDENTIFIER = re.compile(r"#?(?<![a-z])(?:[a-z]{2,4}[-_]?)?\d{4,}", re.IGNORECASE)
TOKEN = re.compile(r"[^\W\d_]+|\d+|[?$₩]")
MAX_CHARACTERS = 600


def prepared(text: str) -> str:
    """Which id a message names says nothing of what it asks. Of a long one, the two ends say most."""
    if len(text) > MAX_CHARACTERS:
        text = f"{text[: MAX_CHARACTERS // 2]} {text[-MAX_CHARACTERS // 2 :]}"
    return " ".join(IDENTIFIER.sub("#1", normalised(text).lower()).split())


def ngrams(text: str) -> set[str]:
    words = ["0" if word.isdigit() else word for word in TOKEN.findall(text.replace("'", ""))]
    grams = [f"{first}+{second}" for first, second in pairwise(["^", *words, "$"])]
    for word in words:
        padded = f" {word} "
        grams.append(padded)
        grams += map(padded.__getitem__, _cuts(len(padded), stands_alone(word)))
    return set(grams)


@lru_cache(100)
def _cuts(length: int, is_spelt: bool) -> list[slice]:
    sizes = (3, 4, 5) if is_spelt else (1, 2, 3)
    return [slice(start, start + size) for size in sizes for start in range(length - size + 1)]


def script_of(text: str) -> int:
    """0 for Latin letters, 1 for any other."""
    return int(not text.isascii() and any(character.isalpha() and ord(character) > 0x24F for character in text))

"""Mends a slip of one letter in a word that the examples often use."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence

LATIN = r"[a-z\u00df-\u00f6\u00f8-\u024f]"
WORD = re.compile(rf"(?<!{LATIN}){LATIN}{{5,20}}(?!{LATIN})")
COMMON = 10


def common_words(texts: Sequence[str]) -> list[str]:
    """The commonest first."""
    counts = Counter(word for text in texts for word in WORD.findall(text))
    return [word for word, count in counts.most_common() if count >= COMMON]


class Speller:
    def __init__(self, words: Sequence[str], known: Callable[[str], bool]) -> None:
        self._known = known
        self._meant = {form: word for word in reversed(words) for form in _slips(word)}
        self._words = set(words)

    def mended(self, text: str) -> str:
        return WORD.sub(lambda match: self._mend(match[0]), text)

    def _mend(self, word: str) -> str:
        if self._known(word):
            return word
        with_extra_letter = (shorter for shorter in _shortened(word) if shorter in self._words)
        return self._meant.get(word) or next(with_extra_letter, word)


def _shortened(word: str) -> Iterator[str]:
    """People rarely slip on the first letter, and a change there mostly makes another word."""
    return (word[:at] + word[at + 1 :] for at in range(1, len(word)))


def _slips(word: str) -> Iterator[str]:
    yield from _shortened(word)
    yield from (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(1, len(word) - 1))

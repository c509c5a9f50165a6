"""A message from which values are taken one by one, so that no two parameters read the same words."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from supervisor.languages import Words

NEAR = 40


class Scan:
    def __init__(self, text: str) -> None:
        self._characters = list(text)
        self._text: str | None = text

    @property
    def text(self) -> str:
        """What is left. It is joined anew after each take, so a loop that takes must not read it every time."""
        if self._text is None:
            self._text = "".join(self._characters)
        return self._text

    def take(self, match: re.Match[str]) -> str:
        self.blank(*match.span())
        return match[0]

    def blank(self, start: int, end: int) -> None:
        """Keeps every other position where it is."""
        self._characters[start:end] = " " * (end - start)
        self._text = None

    @contextmanager
    def hiding(self, spans: Sequence[tuple[int, int]]) -> Iterator[None]:
        """Keeps these words from one reader, without taking them."""
        hidden = [(start, self._characters[start:end]) for start, end in spans]
        for span in spans:
            self.blank(*span)
        yield
        for start, characters in hidden:
            self._characters[start : start + len(characters)] = characters
        self._text = None

    def around(self, start: int, end: int) -> tuple[str, str]:
        return "".join(self._characters[max(start - NEAR, 0) : start]), "".join(self._characters[end : end + NEAR])

    def before(self, match: re.Match[str]) -> str:
        return self.around(*match.span())[0]

    def after(self, match: re.Match[str]) -> str:
        return self.around(*match.span())[1]

    def rules_out(self, match: re.Match[str], words: Words) -> bool:
        return self.rules_out_span(*match.span(), words)

    def rules_out_span(self, start: int, end: int, words: Words) -> bool:
        """ "Not the first one"."""
        before, after = self.around(start, end)
        return words.has("excluded_before", before) or words.has("excluded_after", after)

"""A message from which values are taken one by one, so that no two parameters read the same words."""

import re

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

    def around(self, start: int, end: int) -> tuple[str, str]:
        return "".join(self._characters[max(start - NEAR, 0) : start]), "".join(self._characters[end : end + NEAR])

    def before(self, match: re.Match[str]) -> str:
        return self.around(*match.span())[0]

    def after(self, match: re.Match[str]) -> str:
        return self.around(*match.span())[1]

    def rules_out(self, match: re.Match[str], words: Words) -> bool:
        """ "Not the first one", "첫 번째 말고"."""
        return words.has("excluded_before", self.before(match)) or words.has("excluded_after", self.after(match))

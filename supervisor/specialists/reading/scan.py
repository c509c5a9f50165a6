"""A message from which values are taken one by one, so that no two parameters read the same words."""

import re

from supervisor.languages import Words

NEAR = 40


class Scan:
    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, match: re.Match[str]) -> str:
        self.blank(*match.span())
        return match[0]

    def blank(self, start: int, end: int) -> None:
        """Keeps every other position where it is."""
        self.text = self.text[:start] + " " * (end - start) + self.text[end:]

    def around(self, start: int, end: int) -> tuple[str, str]:
        return self.text[max(start - NEAR, 0) : start], self.text[end : end + NEAR]

    def before(self, match: re.Match[str]) -> str:
        return self.around(*match.span())[0]

    def after(self, match: re.Match[str]) -> str:
        return self.around(*match.span())[1]

    def rules_out(self, match: re.Match[str], words: Words) -> bool:
        """ "Not the first one", "첫 번째 말고"."""
        return words.has("excluded_before", self.before(match)) or words.has("excluded_after", self.after(match))

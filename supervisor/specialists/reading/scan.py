"""A message from which values are taken one by one, so that no two parameters read the same words."""

import re


class Scan:
    def __init__(self, text: str) -> None:
        self.text = text

    def take(self, match: re.Match[str], group: int | str = 0) -> str:
        self.blank(*match.span(group))
        return match[group]

    def blank(self, start: int, end: int) -> None:
        """Keeps every other position where it is."""
        self.text = self.text[:start] + " " * (end - start) + self.text[end:]

    def before(self, match: re.Match[str]) -> str:
        return self.text[max(match.start() - 40, 0) : match.start()]

    def after(self, match: re.Match[str]) -> str:
        return self.text[match.end() : match.end() + 40]

"""Printing lines that hold customers' text."""

from collections.abc import Iterable


def one_line(text: str) -> str:
    """Customers' text must not be able to send escape codes to a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def print_lines(lines: Iterable[str]) -> None:
    print(*map(one_line, lines), sep="\n")

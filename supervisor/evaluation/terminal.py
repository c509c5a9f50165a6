"""Printing lines that hold customers' text."""

import sys
from collections.abc import Iterable, Mapping
from typing import Any

from supervisor.values import items_of


def one_line(text: str) -> str:
    """Customers' text must not be able to send escape codes to a terminal."""
    return "".join(character if character.isprintable() else " " for character in text)


def call_text(tool: str, arguments: Mapping[str, Any]) -> str:
    values = (f"{name}={'|'.join(map(str, items_of(value)))}" for name, value in sorted(arguments.items()))
    return f"{tool}({', '.join(values)})"


def print_lines(lines: Iterable[str]) -> None:
    """A character that the output's encoding lacks is escaped."""
    text, encoding = "\n".join(map(one_line, lines)), sys.stdout.encoding
    print(text.encode(encoding, "backslashreplace").decode(encoding))

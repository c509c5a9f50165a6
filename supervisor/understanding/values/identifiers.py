"""Ids as people type them. A parameter's `example`, or any candidate, gives their shape."""

import re
from dataclasses import dataclass

from supervisor.languages import Words
from supervisor.understanding.values.scan import Scan

SHAPE = re.compile(r"((?:#(?=[A-Za-z]))?[A-Za-z]*[-_#]?)(\d+)")
NUMBER = re.compile(r"(?<![A-Za-z\d.,$])(?<![A-Za-z\d]-)\d+(?![A-Za-z\d%]|[.,/-]\d)")
CODE = re.compile(r"(?<![A-Za-z\d])(?=[\w-]{0,60}\d{3})(?=[\w-]{0,60}[A-Za-z-])[A-Za-z\d][\w-]*[A-Za-z\d]", re.ASCII)
MIXED = re.compile(r"(?<![A-Za-z\d_-])[A-Za-z\d][A-Za-z\d_-]*")
SPACED = re.compile(r"(?<![A-Za-z\d_-])([A-Za-z]{1,6})[ #]{1,2}(\d{3,30})(?![A-Za-z\d]|[.,]\d)")
MEASURE = re.compile(r"\d{1,4}-?[A-Za-z]{1,8}")


@dataclass(frozen=True)
class Named:
    value: str
    start: int
    end: int


def shape_of(example: str | None) -> tuple[str, int] | None:
    """The prefix and the number of digits, for an id like AB-1234, #A1234 or 1234."""
    match = SHAPE.fullmatch(example or "")
    return (match[1], len(match[2])) if match else None


def compact(text: object) -> str:
    return re.sub(r"[\W_]", "", str(text)).casefold()


def is_code(text: str) -> bool:
    """Letters with digits in one word, as in AB-1234 or X7K9Q. A number with its unit is none."""
    if not MIXED.fullmatch(text) or MEASURE.fullmatch(text):
        return False
    digits = sum(map(str.isdigit, text))
    if text.istitle() and text[:4].isalpha():  # a name, as in Blink-182
        return False
    return 0 < digits < len(compact(text)) or digits > 5


def with_prefix(scan: Scan, prefix: str) -> list[Named]:
    """Takes ab-1234, AB 1234 and ab#1234, and gives each as AB-1234."""
    letters = prefix.strip("-_#")
    pattern = re.compile(rf"(?<![a-z])#?{letters}[\s_#.:-]{{0,3}}(\d+)(?![a-z\d])", re.IGNORECASE)
    return [_taken(scan, match, prefix + match[1]) for match in pattern.finditer(scan.text)] if letters else []


def numbers(scan: Scan, noun: str, words: Words) -> list[tuple[re.Match[str], bool]]:
    """Bare numbers, each with whether the words around it call it an id."""
    after_noun = re.compile(rf"{re.escape(noun)}s?\W*$", re.IGNORECASE)
    glued = re.compile(rf"(?<![a-z])({re.escape(noun)}|no|id)[-_]?(?=\d)", re.IGNORECASE)
    marked = {match.end() for match in glued.finditer(scan.text) if scan.take(match)}
    return [
        (
            match,
            match.start() in marked
            or bool(after_noun.search(scan.before(match)))
            or words.has("id_marker", scan.before(match))
            or words.has("id_marker_after", scan.after(match)),
        )
        for match in NUMBER.finditer(scan.text)
    ]


def _taken(scan: Scan, match: re.Match[str], value: str) -> Named:
    scan.take(match)
    return Named(value, *match.span())

"""Ids as people type them. A parameter's `example`, or any candidate, gives their shape."""

import re
from dataclasses import dataclass

from supervisor.languages import Words
from supervisor.understanding.values.scan import Scan

SHAPE = re.compile(r"([A-Za-z]*[-_#]?)(\d+)")
NUMBER = re.compile(r"(?<![A-Za-z\d.,$])(?<![A-Za-z\d]-)\d+(?![A-Za-z\d%]|[.,/-]\d)")
CODE = re.compile(r"(?<![A-Za-z\d])(?=[\w-]{0,60}\d{3})(?=[\w-]{0,60}[A-Za-z-])[A-Za-z\d][\w-]*[A-Za-z\d]", re.ASCII)


@dataclass(frozen=True)
class Named:
    value: str
    start: int
    end: int


def shape_of(example: str | None) -> tuple[str, int] | None:
    """The prefix and the number of digits, for an id like AB-1234 or 1234."""
    match = SHAPE.fullmatch(example or "")
    return (match[1], len(match[2])) if match else None


def compact(text: object) -> str:
    return re.sub(r"[\W_]", "", str(text)).casefold()


def with_prefix(scan: Scan, prefix: str) -> list[Named]:
    """Takes ab-1234, AB 1234 and ab#1234, and gives each as AB-1234."""
    letters = prefix.rstrip("-_#")
    pattern = re.compile(rf"(?<![a-z]){letters}[\s_#.:-]{{0,3}}(\d+)(?![a-z\d])", re.IGNORECASE)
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


def wanted(scan: Scan, named: list[Named], words: Words) -> list[Named]:
    """Leaves out those that the customer rules out: "not 1002", "1002 말고"."""
    kept = [
        entry
        for entry in sorted(named, key=lambda entry: entry.start)
        if not words.has("excluded_before", scan.text[max(entry.start - 30, 0) : entry.start].rstrip() + " ")
        and not words.has("excluded_after", scan.text[entry.end : entry.end + 20])
    ]
    return list({entry.value: entry for entry in kept}.values())


def _taken(scan: Scan, match: re.Match[str], value: str) -> Named:
    scan.take(match)
    return Named(value, *match.span())

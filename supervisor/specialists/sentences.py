"""A model's text as sentences, and whether one tells of what a tool returned."""

import re
from collections.abc import Collection, Iterable, Iterator
from itertools import pairwise
from typing import Any

from supervisor.gate.context import Outcome
from supervisor.languages.text import normalised, stands_alone
from supervisor.values import plain

END = re.compile(r"(?:(?<=[.!?])(?<!^\d\.)(?<!^\d\d\.)[ \t]+(?![\sa-z\[])|(?<=\])[ \t]+|[\u3002\n])\s*", re.MULTILINE)
"""Not after a list's number, nor between a sentence and its citation."""
CLAUSE_END = re.compile(r"[,;] | - |[.!] ")
FIGURE = re.compile(r"[a-z\d]+(?:[-_.,][a-z\d]+)*")
LONGEST_NAME = 60


def sentences_of(text: str) -> list[str]:
    """Each with the space after it, so that any of them can be joined again."""
    ends = [0, *(end.end() for end in END.finditer(text)), len(text)]
    return [text[start:end] for start, end in pairwise(ends) if start < end]


def is_question(sentence: str) -> bool:
    return "?" in normalised(sentence)


def marks_of(*values: Any) -> set[str]:
    """The names, ids and figures in JSON-like values, by which a sentence shows that it is about them."""
    texts = [normalised(str(leaf)).casefold() for leaf in _leaves(plain(values))]
    names = {text for text in texts if (4 if stands_alone(text) else 2) <= len(text) <= LONGEST_NAME}
    figures = (figure for text in texts for figure in FIGURE.findall(text))
    return names | {figure for figure in figures if len(figure) > 2 and any(map(str.isdigit, figure))}


def marks_of_result(outcome: Outcome) -> set[str]:
    return marks_of(outcome.result.rows, outcome.text)


def has_any(sentence: str, marks: Iterable[str]) -> bool:
    text = normalised(sentence).casefold()
    return any(mark in text for mark in marks)


def tells_only_of(sentence: str, marks: Collection[str]) -> bool:
    """Each clause has one of the marks, or a figure. A word or two may lead in."""
    first, *others = CLAUSE_END.split(normalised(sentence).strip())
    clauses = others if others and len(first.split()) <= 2 else [first, *others]
    return has_any(sentence, marks) and all(has_any(each, marks) or any(map(str.isdigit, each)) for each in clauses)


def _leaves(value: Any) -> Iterator[Any]:
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _leaves(inner)
    elif value is not None and not isinstance(value, bool):
        yield value

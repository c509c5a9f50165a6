"""Texts with their values marked: the languages' stock examples, and a tool's own."""

import random
import re
from collections import Counter
from dataclasses import dataclass, replace

from supervisor.languages import Words
from supervisor.languages.text import any_of, stem, stems
from supervisor.understanding.routing.stock import stock_files
from supervisor.understanding.tagging.pieces import PIECE, Span
from supervisor.understanding.values.kinds import kind_of
from supervisor.workspace.examples import Example
from supervisor.workspace.loading import read_examples
from supervisor.workspace.patterns import LimitedPattern
from supervisor.workspace.tools import Tool

MARK = re.compile(r"\[([^\[\]]+)\]\((\w+)\)")
STOCK_LABELS = {
    "spans": ("text", "date", "time", "money", "number", "email"),
    "wishes": ("wish",),
}
MOST_UNLABELLED, MOST_LESSONS, ENOUGH = 60, 600, 800
NO_ONES = "-"
"""The label of a name or an address that is no parameter's, such as an old one. No example marks it: it is there so
that the tagger need not learn that such words are no name at all."""
VARIANTS = 4
LONGEST = 600


@dataclass(frozen=True)
class Lesson:
    text: str
    marks: tuple[tuple[Span, str], ...] = ()
    unplaced: tuple[str, ...] = ()
    """Labels that any of its other words may have."""


def stock_lessons(words: Words, name: str) -> list[Lesson]:
    return [
        marked(line, STOCK_LABELS[name])
        for file in stock_files(words, f"values/{name}.txt")
        for line in read_examples(file)
    ]


def marked(line: str, labels: tuple[str, ...]) -> Lesson:
    """`[words](kind)`. A kind that is no label, such as person or place, is the first."""
    marks, removed = [], 0
    for match in MARK.finditer(line):
        start, kind = match.start() - removed, {"count": "number"}.get(match[2], match[2])
        marks.append(((start, start + len(match[1])), kind if kind in labels else labels[0]))
        removed += len(match[0]) - len(match[1])
    return Lesson(MARK.sub(r"\1", line), tuple(marks))


def labels_of(tool: Tool) -> dict[str, str]:
    """Each with its kind."""
    kinds = {name: kind_of(parameter) for name, parameter in tool.parameters.items() if not parameter.from_message}
    return kinds | {NO_ONES: "text"}


def lessons_of(tool: Tool) -> list[Lesson]:
    examples = [each for each in [*tool.answers, *tool.requests] if len(each.text) <= LONGEST]
    triggers = {name: triggers_of(tool, name) for name, each in tool.parameters.items() if each.type == "boolean"}
    labelled = [_labelled(tool, each, triggers) for each in examples if each.arguments is not None][:MOST_LESSONS]
    found = [each for example in examples if example.arguments is None and (each := _by_patterns(tool, example.text))]
    return _varied([*labelled, *found[:MOST_UNLABELLED]], tool)


def triggers_of(tool: Tool, name: str) -> set[str]:
    """The stems that speak of a boolean: those of its name that the tool's other examples seldom have."""
    examples = [each for each in [*tool.requests, *tool.answers] if each.arguments is not None]
    giving = Counter(word for each in examples if name in (each.arguments or {}) for word in stems(each.text))
    others = Counter(word for each in examples if name not in (each.arguments or {}) for word in stems(each.text))
    elsewhere = stems(" ".join([tool.name, *(tool.parameters.keys() - {name})]).replace("_", " "))
    named = {word for word in stems(name.replace("_", " ")) - elsewhere if others[word] <= giving[word] / 3}
    return {word for word in named if len(word) > 2}


def is_trigger(word: str, triggers: set[str]) -> bool:
    """A longer word may be made from it, or it from a shorter one: "remind" for `reminder`."""
    root = stem(word.lower())
    return any(
        root == each or (min(len(root), len(each)) >= 5 and (root in each or each in root) and root[0] == each[0])
        for each in triggers
    )


def _labelled(tool: Tool, example: Example, triggers: dict[str, set[str]]) -> Lesson:
    marks: list[tuple[Span, str]] = []
    unplaced = [NO_ONES]
    arguments = [(name, words) for name, given in (example.arguments or {}).items() for words in given]
    for name, words in sorted(arguments, key=lambda argument: -len(argument[1])):
        parameter = tool.parameters[name]
        if parameter.from_message:
            continue
        if parameter.type == "boolean":
            places = [m.span() for m in PIECE.finditer(example.text) if is_trigger(m[0], triggers[name])]
        elif parameter.enum and (value := parameter.value_named(words)):
            phrases = any_of([value.replace("_", " "), *parameter.enum[value]])
            places = [match.span() for match in re.finditer(phrases, example.text, re.IGNORECASE)]
        else:
            places = example.places(words)
        free = [(s, e) for s, e in places if not any(s < end and e > start for (start, end), _ in marks)]
        shared = sum(other == words for _, other in arguments) > 1
        marks += [(place, name) for place in (free[:1] if shared else free)]
        unplaced += [] if free else [name]
    return Lesson(example.text, tuple(sorted(marks)), tuple(unplaced))


def _by_patterns(tool: Tool, text: str) -> Lesson | None:
    """An example with no `arguments` teaches what a parameter's own `find` shows in it."""
    marks = []
    for name, parameter in tool.parameters.items():
        matches = (LimitedPattern(source).search(text) for source in parameter.find if kind_of(parameter) == "text")
        if match := next(filter(None, matches), None):
            marks.append((match.span(next((n for n, found in enumerate(match.groups(), 1) if found), 0)), name))
    others = tuple(name for name in labels_of(tool) if name not in {label for _, label in marks})
    return Lesson(text, tuple(sorted(marks)), others) if marks else None


def _varied(lessons: list[Lesson], tool: Tool) -> list[Lesson]:
    """A few examples are given again with each other's values, or in lower case, so that the context must decide."""
    values: dict[str, list[str]] = {name: list(each.enum or ()) for name, each in tool.parameters.items()}
    for lesson in lessons:
        for (start, end), label in lesson.marks:
            values[label].append(lesson.text[start:end])
    with_marks, chance = [each for each in lessons if each.marks], random.Random(0)
    more = []
    for number, lesson in enumerate((with_marks * VARIANTS)[: max(ENOUGH - len(lessons), 0)]):
        swapped = _with_values(lesson, [chance.choice(values[label]) for _, label in lesson.marks])
        may_lower = number % 2 and len(swapped.text.lower()) == len(swapped.text)
        more.append(replace(swapped, text=swapped.text.lower()) if may_lower else swapped)
    return list(dict.fromkeys([*lessons, *more]))


def _with_values(lesson: Lesson, values: list[str]) -> Lesson:
    text, marks, done = "", [], 0
    for ((start, end), label), value in zip(lesson.marks, values, strict=True):
        text, done = text + lesson.text[done:start] + value, end
        marks.append(((len(text) - len(value), len(text)), label))
    return Lesson(text + lesson.text[done:], tuple(marks), lesson.unplaced)

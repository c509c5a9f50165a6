"""Which sentences of a tool's description say what it does, when to use it, and when not to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

from supervisor.languages.folder import known_languages
from supervisor.languages.text import normalised
from supervisor.languages.words import Words

BULLET = re.compile(r"(?:[-*\u2022\u00b7]|\d{1,2}[.)]) ")
LABEL = re.compile(r"#{1,6} .{1,60}|\[.{1,60}\]$|[^:.]{1,60}:(?= |$)")
SENTENCE_END = re.compile(r"""(?<=[.!?;\u3002]) |(?<=[.!?]["'\u201c\u201d)]) (?=[A-Z])""")
QUOTED = re.compile(r"""["\u201c\u201e][^"\u201c\u201d]{1,300}["\u201c\u201d]|(?<!\w)'[^']{1,300}'(?![a-z])""")


@dataclass(frozen=True)
class Usage:
    """Each holds sentences as they were written, in order. None is in two."""

    what: list[str] = field(default_factory=list)
    when: list[str] = field(default_factory=list)
    not_when: list[str] = field(default_factory=list)


@cache
def engine_words() -> Words:
    """A team may describe its tools in a language that it does not serve."""
    return Words(known_languages())


def usage_of(text: str, words: Words | None = None) -> Usage:
    """A heading such as `When to use:` holds for the list or the paragraph below it, and is itself left out."""
    words, usage = words or engine_words(), Usage()
    parts = {"what": usage.what, "when": usage.when, "not_when": usage.not_when}
    heading, is_used = None, False
    for block in _blocks(text, words):
        if not block:
            heading = None if is_used else heading
            continue
        if label := LABEL.match(block):
            heading, is_used = _heading(label[0], words), False
            block = block[label.end() :].strip() if heading else block
        for sentence in _sentences(block, words):
            is_used = True
            for part, clause in _clauses(sentence, words):
                parts[part if part == "not_when" else heading or part].append(clause)
    return usage


def _blocks(text: str, words: Words) -> Iterator[str]:
    """Lines, with those that were only wrapped put together again. An empty one ends a paragraph."""
    lines: list[str] = []
    for line in (" ".join(line.split()) for line in text.splitlines()):
        bullet = BULLET.match(line)
        starts = bullet or not line or LABEL.match(line) or words.pattern("usage_opening").match(line)
        if lines and (starts or LABEL.fullmatch(lines[-1]) or words.has("usage_line_end", lines[-1])):
            yield " ".join(lines)
            lines = []
        if line:
            lines.append(line[bullet.end() :] if bullet else line)
        else:
            yield ""
    yield " ".join(lines)


def _heading(label: str, words: Words) -> str | None:
    title = normalised(label).strip("#[]*: ")
    return next((part for part in ("not_when", "when") if words.pattern(f"usage_{part}_title").fullmatch(title)), None)


def _sentences(block: str, words: Words) -> Iterator[str]:
    start, hidden = 0, _without_quotations(block)
    for end in SENTENCE_END.finditer(hidden):
        if not words.has("usage_abbreviation", hidden[max(start, end.start() - 12) : end.start()]):
            yield block[start : end.start()]
            start = end.end()
    if rest := block[start:]:
        yield rest


def _clauses(sentence: str, words: Words) -> Iterator[tuple[str, str]]:
    """`Use it for a trip, but not for leave` is two."""
    hidden = _without_quotations(sentence)
    turn = words.pattern("usage_turn").search(hidden, 1)
    cut = turn.end() if turn else len(sentence)
    first, second = _part(hidden[:cut], words), _part(hidden[cut:], words)
    if turn and (first == "not_when") != (second == "not_when") and sentence[cut:].strip(" ,"):
        yield first, sentence[:cut].rstrip(" ,")
        yield second, sentence[cut:].lstrip(" ,")
    else:
        yield _part(hidden, words), sentence


def _part(clause: str, words: Words) -> str:
    plain = normalised(clause).strip(" ,")
    return next((part for part in ("not_when", "when") if words.has(f"usage_{part}", plain)), "what")


def _without_quotations(text: str) -> str:
    """Of the same length. A sample question's own words and marks say nothing of the tool."""
    return QUOTED.sub(lambda found: found[0][0] + "_" * (len(found[0]) - 3) + found[0][-2:], text)

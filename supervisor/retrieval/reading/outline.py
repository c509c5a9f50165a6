"""Puts lines of text under their headings."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby

from supervisor.retrieval.reading.document import Section

FOLD, TERM, BOLD, QUESTION = 7, 8, 9, 10
"""Levels under the six of HTML: the label of a tab or a fold, a defined term, and lines that act as headings."""
LONGEST_HEADING = 300
ONE_QUESTION = re.compile(r"(?:\w{1,3}[.:)] )?(?:[^.!?？]|\.(?! )){3,200}[?？]")
SHORT_LABEL = re.compile(r"(?:\d{1,2}\. )?[^\W\d_]+(?:[ &/-]{1,3}[^\W\d_]+){0,3}")


@dataclass(frozen=True)
class Line:
    text: str
    level: int = 0
    """Of a heading. One with no text ends the heading of its level."""
    bold: bool = False
    listed: bool = False
    """An item of a list or a row of a table."""
    page: int | None = None


def sections_of(lines: list[Line], title: str = "") -> list[Section]:
    sections = []
    for (heading, page), group in groupby(_placed(_with_implied_headings(lines), title), lambda each: each[:2]):
        sections.append(Section("\n".join(text for _, _, text in group), heading or None, page))
    return sections


def _placed(lines: list[Line], title: str) -> Iterator[tuple[str, int | None, str]]:
    above: dict[int, str] = {}
    heading = ""
    for line, following in zip(lines, [*lines[1:], Line("", 1)], strict=False):
        if not line.level:
            yield heading, line.page, line.text
            continue
        above = {level: text for level, text in above.items() if level < line.level}
        is_named = line.text not in ("", title)
        if is_named and 0 < following.level <= line.level:  # nothing stands under it, so it says something itself
            yield " > ".join(above.values()), line.page, line.text
        elif is_named:
            above[line.level] = line.text
        heading = " > ".join(above.values())


def _with_implied_headings(lines: list[Line]) -> list[Line]:
    """People mark the questions of an FAQ with bold type, or only with a line of their own."""
    asks = [not line.level and bool(ONE_QUESTION.fullmatch(line.text)) for line in lines]
    answered = [
        ask and not next_asks and not following.level and (line.bold or not line.listed)
        for line, ask, next_asks, following in zip(lines, asks, asks[1:], lines[1:], strict=False)
    ]
    is_faq = sum(answered) > 1
    result: list[Line] = []
    for line, is_question in zip(lines, [*answered, False], strict=False):
        opens_answer = bool(result) and result[-1].level > 0 and result[-1].text.endswith(("?", "？"))
        if is_question and (line.bold or is_faq) and not opens_answer:
            line = replace(line, level=QUESTION)
        elif line.bold and not (line.level or line.listed or opens_answer) and SHORT_LABEL.fullmatch(line.text):
            line = replace(line, level=BOLD)
        result.append(line)
    return result

"""Free text, taken as it was typed. A value with a `find` has a shape, so what is said around it is left out."""

import re
from collections.abc import Iterator

import regex

from supervisor.languages import Words
from supervisor.understanding.values.scan import Scan
from supervisor.workspace.parameters import Parameter
from supervisor.workspace.patterns import LimitedPattern

Pattern = re.Pattern[str] | LimitedPattern
SET_APART = re.compile(r'"([^"\n]+)"|“([^“”\n]+)”|:\s+(\S.*)$', re.DOTALL)
CHATTER = re.compile(r"[A-Za-z](?:[A-Za-z'’,]{0,20} ){1,12}[a-z'’]{1,20}[.!:,]? (?=\d)")
"""A sentence before a value that begins with a number."""
MOST_TRIES = 8
MOST_LINES, SHORT_LINE = 6, 6
LONGEST_INTRODUCED = 500
"""What `introduced_text` reads. Of a longer value it would find only the end."""


def found_text(scan: Scan, parameter: Parameter, words: Words, *, only_one: bool) -> str | None:
    """By the parameter's own patterns; or, for a tool's only free text, what is quoted or introduced."""
    try:
        return _found_text(scan, parameter, words, only_one=only_one)
    except TimeoutError:
        return None


def _found_text(scan: Scan, parameter: Parameter, words: Words, *, only_one: bool) -> str | None:
    patterns: list[Pattern] = [LimitedPattern(source) for source in parameter.find]
    if parameter.pattern and not parameter.find and not re.search(r"\.[*+]", parameter.pattern):
        patterns.append(LimitedPattern(rf"(?<![A-Za-z\d])({parameter.pattern.strip('^$')})(?![A-Za-z\d])"))
    if only_one:
        may_be_longer = min(parameter.max_length or 0, len(scan.text)) > LONGEST_INTRODUCED
        patterns += [SET_APART] if parameter.find or may_be_longer else [SET_APART, words.pattern("introduced_text")]
    outdated = []
    for pattern in patterns:
        for match, group in _matches(pattern, scan.text):
            text = _without_afterword(match[group], parameter, words)
            start, end = match.start(group), match.start(group) + len(text)
            before, after = scan.around(start, end)
            if parameter.find and (words.has("outdated_before", before) or words.has("outdated_after", after)):
                outdated.append((start, end))
            elif value := _usable(words.pattern("lead_out").sub("", text), parameter, words):
                for span in [*outdated, (start, end)]:
                    scan.blank(*span)
                return value
    for span in outdated:  # its numbers are no ids
        scan.blank(*span)
    return None


def on_one_line(text: str, words: Words) -> str:
    """A value that is typed as on an envelope: its short lines are joined, as far as the last that has a number."""
    lines = text.split("\n", MOST_LINES + 2)
    first = next((n for n, line in enumerate(lines) if re.search(r"\d", line)), len(lines))
    last = first
    for n, line in enumerate(lines[first + 1 : first + MOST_LINES], first + 1):
        is_prose = any(words.has(concept, line) for concept in ("request", "sentence", "thanks"))
        if (
            is_prose
            or not 0 < len(line.split()) <= SHORT_LINE
            or "\n" in line
            or lines[n - 1].rstrip().endswith(("?", "!"))
        ):
            break
        last = n if re.search(r"\d", line) else last
    joined = ", ".join(line.strip(" ,\r") for line in lines[first : last + 1])
    return "\n".join([*lines[:first], joined, *lines[last + 1 :]]) if last > first else text


def answered_text(text: str, words: Words) -> str:
    """The answer to a question, without "it's" before it or "please" after it."""
    return words.pattern("lead_out").sub("", words.pattern("lead_in").sub("", text)).strip()


def answered_value(text: str, parameter: Parameter, words: Words) -> str | None:
    """All of the answer, unless `find` shows a value behind mere words, or shows that the value is the old one."""
    text = on_one_line(text, words) if parameter.find else text
    if parameter.find and (chatter := CHATTER.match(text)):
        text = text[chatter.end() :] if chatter[0].rstrip()[-1] in ".!:," else text
    whole = _usable(answered_text(_without_afterword(text, parameter, words), words), parameter, words)
    try:
        shaped = whole and any(LimitedPattern(source).search(text) for source in parameter.find)
    except TimeoutError:
        return None
    if shaped:
        found = found_text(Scan(text), parameter, words, only_one=False)
        if not found or not re.search(r"\d", text.partition(found)[0]):
            return found
    return whole


def fits(parameter: Parameter, value: object) -> bool:
    try:
        parameter.check(value)
    except ValueError:
        return False
    return True


def _matches(pattern: Pattern, text: str) -> Iterator[tuple[re.Match[str] | regex.Match[str], int]]:
    """Each with the group that holds the value. They may overlap: an old value's match can run on over the new."""
    position = 0
    for _ in range(MOST_TRIES):
        if not (match := pattern.search(text, position)):
            return
        group = next((n for n, found in enumerate(match.groups(), 1) if found), 0)
        yield match, group
        position = (
            match.start(group) + 1 if match.start(group) > match.start() and pattern is not SET_APART else match.end()
        )


def _without_afterword(text: str, parameter: Parameter, words: Words) -> str:
    if not parameter.find:
        return text
    afterword = words.pattern("afterword").search(text)
    return re.sub(r"(?<=\d)[.,]$", "", text[: afterword.start()] if afterword else text)


def _usable(text: str, parameter: Parameter, words: Words) -> str | None:
    if parameter.find:
        text = words.pattern("replaced_value").sub("", text)
        if words.has("sentence", text):
            return None
    return text if fits(parameter, text) else None

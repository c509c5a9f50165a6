"""Free text, taken as it was typed."""

import re

from supervisor.languages import Words
from supervisor.specialists.reading.scan import Scan
from supervisor.workspace.parameters import Parameter

SET_APART = re.compile(r'"([^"\n]+)"|“([^“”\n]+)”|:\s+(\S.*)$', re.DOTALL)


def found_text(scan: Scan, parameter: Parameter, words: Words, *, only_one: bool) -> str | None:
    """By the parameter's own patterns; or, for a tool's only free text, what is quoted or introduced."""
    patterns = [re.compile(source) for source in parameter.find]
    if parameter.pattern and not parameter.find and not re.search(r"\.[*+]", parameter.pattern):
        patterns.append(re.compile(rf"(?<![A-Za-z\d])({parameter.pattern.strip('^$')})(?![A-Za-z\d])"))
    if only_one:
        patterns += [SET_APART] if parameter.find else [SET_APART, words.pattern("introduced_text")]
    for pattern in patterns:
        for match in pattern.finditer(scan.text):
            group = next((n for n, text in enumerate(match.groups(), 1) if text), 0)
            if fits(parameter, value := words.pattern("lead_out").sub("", match[group])):
                scan.take(match, group)
                return value
    return None


def answered_text(text: str, words: Words) -> str:
    """The answer to a question, without "it's" before it or "please" after it."""
    return words.pattern("lead_out").sub("", words.pattern("lead_in").sub("", text)).strip()


def fits(parameter: Parameter, value: object) -> bool:
    try:
        parameter.check(value)
    except ValueError:
        return False
    return True

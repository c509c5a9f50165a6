"""A document's digits, rewritten with a decimal point and commas between thousands. No character changes its place."""

import re
from typing import NamedTuple

from supervisor.understanding.quantities.numerals import SWAPPED_MARKS

SPACED = re.compile(r"(?<![\d.,'/:-])-?[1-9]\d{0,2}(?: \d{3}){1,9}(?:[.,]\d{1,2})?(?![.,]?\d)")
RUN = re.compile(r"\d+(?:[.,']\d+)*")
EITHER_WAY = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
WITH_A_COMMA = re.compile(r"[1-9]\d{0,2}(?:(?:\.\d{3}){2,}|(?:[.']\d{3})+,\d+)|\d+,(?!(?:19|20)\d\d$)\d+")
"""The forms that only a decimal comma explains. Not the end of "March 3,2025"."""
SHOWS_MARK = re.compile(r"(?<![\d.,])\d{1,3}(?:[.,]\d{3}){1,9}([.,])\d\d(?![.,]?\d)|\d(,)\d\d(?![.,]?\d)")


class Plain(NamedTuple):
    text: str
    doubtful: set[int]
    """Where each number starts that may be a thousand times as much, or a thousandth: 1.250."""


def plain_digits(text: str, decimal_mark: str) -> Plain:
    """`decimal_mark` is that of the text's language."""
    shown = {first or second for first, second in SHOWS_MARK.findall(text)}
    doubtful = set()

    def rewritten(run: re.Match[str]) -> str:
        if either := EITHER_WAY.fullmatch(run[0]):
            is_fraction = either[1] == decimal_mark
            of_a_percentage = text[run.end() : run.end() + 2].strip().startswith("%")
            if is_fraction != of_a_percentage or (not is_fraction and either[1] in shown):
                doubtful.add(run.start())
            return run[0].replace(either[1], "." if is_fraction else ",")
        return run[0].translate(SWAPPED_MARKS) if WITH_A_COMMA.fullmatch(run[0]) else run[0]

    text = SPACED.sub(lambda spaced: spaced[0].replace(" ", "'"), text)
    return Plain(RUN.sub(rewritten, text), doubtful)

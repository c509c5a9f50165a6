"""Finds what makes a search with a regular expression worse than linear.

A group that repeats freely can split one text in exponentially many ways. A run such as \\s+ is read again from each of
its characters, unless what stands before it shows that it starts where the text's run does.
"""

import re
import string
from re import _compiler, _parser  # type: ignore[attr-defined]
from typing import Any

MOST_GROUPS, LONGEST_WINDOW = 8, 500
SAMPLES = string.printable + "\uac00\u3131\u00e9\u2026"
Characters = frozenset[str]


def slow_shape(source: str) -> str | None:
    """Why the pattern can be slow, if it can."""
    return next(iter(_Shapes(source).faults), None)


class _Shapes:
    def __init__(self, source: str) -> None:
        self.faults: list[str] = []
        self._alphabet = frozenset(SAMPLES + source)
        self._sequence(_parser.parse(source), self._alphabet, last=True, repeated=False)

    def _characters(self, items: Any) -> Characters | None:
        """What the items match, if that is one character."""
        if len(items) != 1 or items[0][0].name not in ("LITERAL", "NOT_LITERAL", "IN", "ANY"):
            return None
        if items[0][0].name == "LITERAL":
            letter = chr(items[0][1])
            return frozenset({letter, letter.lower(), letter.upper()})
        one = _compiler.compile(_parser.SubPattern(_parser.State(), list(items)), re.IGNORECASE | re.UNICODE)
        return frozenset(filter(one.match, self._alphabet))

    def _sequence(self, items: Any, before: Characters, *, last: bool, repeated: bool) -> Characters:
        """From the characters that may stand before the items, those that may stand before what follows them."""
        for at, item in enumerate(items, 1):
            before = self._item(item, before, last=last and at == len(items), repeated=repeated)
        return before

    def _item(self, item: Any, before: Characters, **place: bool) -> Characters:
        if (characters := self._characters([item])) is not None:
            return characters
        match item[0].name, item[1]:
            case "AT", where:
                return frozenset() if where.name == "AT_BEGINNING" else before
            case "FAILURE", _:
                return frozenset()
            case "SUBPATTERN", (*_, body):
                return self._sequence(body, before, **place)
            case "BRANCH", (_, options):
                return Characters().union(*(self._sequence(option, before, **place) for option in options))
            case "ASSERT" | "ASSERT_NOT" as kind, (direction, body):
                after = self._sequence(body, before, last=False, repeated=False)
                if direction > 0:
                    return before
                return before & after if kind == "ASSERT" else before - (self._characters(body) or frozenset())
            case "MAX_REPEAT" | "MIN_REPEAT", (least, most, body):
                return self._repeat(least, most, body, before, **place) | (frozenset() if least else before)
        self.faults.append("it has a back-reference, a condition, or an atomic or possessive part")
        return self._alphabet

    def _repeat(
        self, least: int, most: int, body: Any, before: Characters, *, last: bool, repeated: bool
    ) -> Characters:
        if (run := self._characters(body)) is not None:
            long = most - least > (1 if repeated else LONGEST_WINDOW)
            if long and run & before and (repeated or not last):
                self.faults.append(r"a `*` or `+` can start in the middle of its own run. Bound it, as in \w{1,30}")
            return run
        if most > MOST_GROUPS:
            self.faults.append(f"a group repeats more than {MOST_GROUPS} times. Bound it with {{1,{MOST_GROUPS}}}")
        after = self._sequence(body, before, last=last and most == 1, repeated=repeated or most > 1)
        return after if most == 1 else self._sequence(body, after, last=False, repeated=True)

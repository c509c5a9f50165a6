"""A read tool's rows as things to choose from, and picks among them: by position, price, trait or recency."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import cached_property
from typing import Any

from supervisor.dialogue.state import Choice
from supervisor.languages import Words
from supervisor.languages.text import any_of
from supervisor.templates import render
from supervisor.understanding.values.identifiers import compact, is_code
from supervisor.understanding.values.name_words import keys_of
from supervisor.understanding.values.scan import Scan
from supervisor.values import Row, plain
from supervisor.workspace.tools import Tool

DAY = re.compile(r"\d{4}-\d\d-\d\d")
LONGEST_CELL = 500
SHORT_MENU = 8


@dataclass(frozen=True)
class Listing:
    """What one tool's candidates share."""

    lister: Tool
    parameter: str
    scope: dict[str, Any]
    words: Words
    is_cut: bool = False

    def candidates(self, rows: Sequence[Row]) -> list["Candidate"]:
        found: dict[str, Candidate] = {}
        for row in filter(None, rows):
            value = plain(row.get(self.lister.value_column(row, self.parameter)))
            found.setdefault(str(value), Candidate(value, row, self))
        return list(found.values())


@dataclass(frozen=True)
class Candidate:
    """There may be thousands, so a label is worked out only for those that are shown."""

    value: Any
    row: Row
    listing: Listing

    @cached_property
    def names(self) -> list[tuple[str, ...]]:
        cells = [cell for cell in self._cells if not is_code(cell) and not DAY.match(cell)]
        return [name for cell in cells if (name := keys_of(cell[:LONGEST_CELL], self.listing.words))]

    @cached_property
    def codes(self) -> set[str]:
        """Its id and such as a tracking number, which are matched exactly."""
        return {compact(cell) for cell in [str(self.value), *self._cells] if is_code(cell)}

    @cached_property
    def _cells(self) -> list[str]:
        if not (matched := self.listing.lister.choices.match):
            return [cell for cell in self.row.values() if isinstance(cell, str)]
        cells = [cell for name in matched if (cell := self.row.get(name)) not in (None, "")]
        return [str(each) for cell in cells for each in (cell if isinstance(cell, list) else [cell])]

    def days(self) -> set[date]:
        days = set()
        for value in self.row.values():
            with suppress(ValueError):
                if found := DAY.match(str(value)):
                    days.add(date.fromisoformat(found[0]))
        return days

    def has_amount(self, amount: Decimal) -> bool:
        """In whole units or in hundredths."""
        numbers = (Decimal(str(value)) for value in self.row.values() if type(value) in (int, float, Decimal))
        return any(number in (amount, 100 * amount) for number in numbers)

    def choice(self) -> Choice:
        if label := self.listing.lister.choices.label:
            return Choice(label=render(label, self.listing.scope | self.row), value=self.value)
        others = [cell for cell in self.row.values() if isinstance(cell, str) and cell != self.value]
        return Choice(label=", ".join([str(self.value), *others[:3]]), value=self.value)


def is_cut(candidates: Sequence[Candidate]) -> bool:
    """Whether there are more than these, so that nothing may be concluded of the whole."""
    return bool(candidates) and candidates[0].listing.is_cut


def places_of(words: Words) -> dict[str, int]:
    return words.table("ordinals") | words.table("places")


def by_position(scan: Scan, shown: Sequence[Choice], words: Words) -> Choice | None:
    """ "2", "the second one" or "the last one", of a list that the customer has seen."""
    ordinals = places_of(words)
    if match := words.pattern("position").search(scan.text):
        place = int(next(filter(None, match.groups())))
    elif match := re.search(rf"(?<!\d){any_of(ordinals)}", scan.text, re.IGNORECASE):
        if words.has("not_a_place_after", scan.after(match)) and not words.has("place_before", scan.before(match)):
            return None  # "first, a question"
        if words.has("occasion_after", scan.after(match)):
            return None
        place = ordinals[match[0].lower()]
    elif match := words.pattern("bottom").search(scan.text):
        place = len(shown)
    if not match or not 1 <= place <= len(shown):
        return None
    scan.take(match)
    return None if scan.rules_out(match, words) else shown[place - 1]


def by_price(scan: Scan, candidates: Sequence[Candidate], words: Words) -> Candidate | None:
    """ "The cheapest one", where the rows hold one kind of number and so leave no doubt what is compared."""
    for concept, pick in (("cheapest", min), ("dearest", max)):
        match = words.pattern(concept).search(scan.text)
        if match and candidates and words.has("choosing_after", scan.after(match)) and not scan.rules_out(match, words):
            amounts = [
                [v for v in c.row.values() if type(v) in (int, float, Decimal) and v != c.value] for c in candidates
            ]
            is_plain = not is_cut(candidates) and all(len(each) == 1 for each in amounts)
            if is_plain and amounts.count(best := pick(amounts)) == 1:
                scan.take(match)
                return candidates[amounts.index(best)]
    return None


def by_trait(scan: Scan, candidates: Sequence[Candidate], words: Words) -> list[Candidate]:
    """ "The one that is still open": those of which a cell holds just that word."""
    if not words.has("described_one", scan.text) or words.has("denying", scan.text):
        return []
    said = set(re.findall(r"\w+", scan.text.lower()))
    fitting = [
        c for c in candidates if any(isinstance(v, str) and v.isalpha() and v.lower() in said for v in c.row.values())
    ]
    return fitting if len(fitting) < len(candidates) else []


def by_recency(scan: Scan, candidates: Sequence[Candidate], words: Words) -> Candidate | None:
    for concept, end in (("oldest", -1), ("newest", 0)):
        if candidates and (match := words.pattern(concept).search(scan.text)):
            if re.search(any_of(words.table("ordinals")) + r"\W+(?:to\W+)?$", scan.before(match), re.IGNORECASE):
                return None  # "second to last"
            if scan.rules_out(match, words):
                return None
            scan.take(match)
            return None if end and is_cut(candidates) else candidates[end]
    return None

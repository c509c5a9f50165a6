"""Checks that the ids, amounts and dates in a model's reply come from tool results or the conversation."""

import re
from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from supervisor.languages import Words
from supervisor.languages.text import normalised
from supervisor.specialists.reading.amounts import Amounts
from supervisor.specialists.reading.dates import Dates
from supervisor.specialists.reading.identifiers import compact
from supervisor.specialists.reading.scan import Scan
from supervisor.store.records import now

IDENTIFIER = re.compile(r"(?<![A-Za-z\d])[A-Za-z]+[-_]?\d[A-Za-z\d_-]*|\d+[A-Za-z]+\d[A-Za-z\d]*")
NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
MINOR_UNITS = re.compile(r'(?<=_minor":)\d+|(?<=_cents":)\d+')
LARGEST_COUNT = 12
"""Up to here a bare number may be a count or a list marker of the model's own."""


class FactCheck:
    def __init__(self, words: Words) -> None:
        self._amounts, self._dates = Amounts(words), Dates(words)

    def holds(self, reply: str, sources: Iterable[str]) -> bool:
        if not any(map(str.isdigit, reply)) and not self._amounts.marked(Scan(reply)):
            return True
        source = normalised("\n".join(sources))
        claimed, known = Scan(normalised(reply)), Scan(source)
        days = self._days(known)
        if not self._days(claimed) <= days:
            return False
        ids = {compact(known.take(match)) for match in IDENTIFIER.finditer(known.text)}
        # 4250 in a column of cents is no source for $4,250.
        amounts = {amount.value for amount in self._amounts.marked(known)} | _numbers(MINOR_UNITS.sub("", known.text))
        if any(amount.value is None or amount.value not in amounts for amount in self._amounts.marked(claimed)):
            return False
        if not {compact(claimed.take(match)) for match in IDENTIFIER.finditer(claimed.text)} <= ids:
            return False
        return all(
            n in amounts or (n <= LARGEST_COUNT and n == int(n)) for n in _numbers(claimed.text) - _numbers(source)
        )

    def _days(self, scan: Scan) -> set[date | None]:
        return {day for _, day in self._dates.calendar(scan, now().date())}


def _numbers(text: str) -> set[Decimal]:
    return {Decimal(number.replace(",", "")) for number in NUMBER.findall(text)}

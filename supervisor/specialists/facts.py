"""Checks that the ids, amounts, dates and links in a model's reply come from tool results or the conversation."""

import re
from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from supervisor.languages import Words
from supervisor.languages.text import normalised
from supervisor.retrieval.citations import ADDRESS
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
        links = set(ADDRESS.findall(reply.lower()))
        if not links and not any(map(str.isdigit, reply)) and not self._amounts.marked(Scan(reply)):
            return True
        source = normalised("\n".join(sources))
        claimed, known = Scan(normalised(reply)), Scan(source)
        if not links <= set(ADDRESS.findall(source.lower())):
            return False
        if not self._days(claimed) <= self._days(known) - {None}:
            return False
        ids = {compact(known.take(match)) for match in IDENTIFIER.finditer(known.text)}
        priced = self._amounts.marked(known)
        # 4250 in a column of cents is no source for $4,250, and ₩39,000 is none for $39,000.
        bare = _numbers(MINOR_UNITS.sub("", known.text)) - {amount.value for amount in priced}
        numbers = _numbers(claimed.text)
        if not all(a.value is not None and (a in priced or a.value in bare) for a in self._amounts.marked(claimed)):
            return False
        if not {compact(claimed.take(match)) for match in IDENTIFIER.finditer(claimed.text)} <= ids:
            return False
        return all(n <= LARGEST_COUNT and n == int(n) for n in numbers - _numbers(source) - {a.value for a in priced})

    def _days(self, scan: Scan) -> set[date | None]:
        return {day for _, day in self._dates.calendar(scan, now().date())}


def _numbers(text: str) -> set[Decimal]:
    return {Decimal(number.replace(",", "")) for number in NUMBER.findall(text)}

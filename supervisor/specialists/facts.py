"""Checks that the ids, amounts, dates and links in a model's reply come from tool results or the conversation."""

import re
from collections.abc import Iterable
from datetime import date
from decimal import Decimal

from supervisor.languages import Words
from supervisor.languages.text import normalised
from supervisor.retrieval.citations import ADDRESS
from supervisor.store.records import now
from supervisor.understanding.values.amounts import Amounts
from supervisor.understanding.values.dates import Dates
from supervisor.understanding.values.identifiers import compact
from supervisor.understanding.values.scan import Scan

IDENTIFIER = re.compile(r"(?<![A-Za-z\d])[A-Za-z]+[-_]?\d[A-Za-z\d_-]*|(?<!\d)\d+[A-Za-z]+\d[A-Za-z\d]*")
NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
MINOR_UNITS = re.compile(r'(?<=_minor":)\d+|(?<=_cents":)\d+')
LARGEST_COUNT = 12
"""Up to here a bare number may be a count or a list marker of the model's own."""


class FactCheck:
    def __init__(self, words: Words) -> None:
        self._amounts, self._dates = Amounts(words), Dates(words)

    def holds(self, reply: str, sources: Iterable[str]) -> bool:
        source, claimed = normalised("\n".join(sources)), Scan(normalised(reply))
        links, days = set(ADDRESS.findall(reply.lower())), self._days(claimed)
        numbers = {n for n in _numbers(claimed.text) if n > LARGEST_COUNT or n != int(n)}
        amounts, ids = self._amounts.marked(claimed), _identifiers(claimed)
        if (links and not links <= set(ADDRESS.findall(source.lower()))) or not ids <= _identifiers(Scan(source)):
            return False
        numbers -= _numbers(source)
        if not (days or amounts or numbers):  # reading the source's dates and amounts is the slow part
            return True
        known = Scan(source)
        if not days <= self._days(known) - {None}:
            return False
        _identifiers(known)  # an id's digits are no amount
        priced = set(self._amounts.marked(known))
        values = {amount.value for amount in priced}
        # 4250 in a column of cents is no source for $4,250, and ₩39,000 is none for $39,000.
        bare = _numbers(MINOR_UNITS.sub("", known.text)) - values
        return numbers <= values and all(a.value is not None and (a in priced or a.value in bare) for a in amounts)

    def _days(self, scan: Scan) -> set[date | None]:
        return {day for _, day in self._dates.calendar(scan, now().date())}


def _identifiers(scan: Scan) -> set[str]:
    """Takes them."""
    return {compact(scan.take(match)) for match in IDENTIFIER.finditer(scan.text)}


def _numbers(text: str) -> set[Decimal]:
    return {Decimal(number.replace(",", "")) for number in NUMBER.findall(text)}

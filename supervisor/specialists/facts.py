"""Checks that the ids, amounts, dates and links in a model's reply come from tool results or the conversation."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from supervisor.languages import Words
from supervisor.languages.text import normalised
from supervisor.retrieval.citations import ADDRESS
from supervisor.store.records import now
from supervisor.understanding.quantities import Quantities
from supervisor.understanding.values.identifiers import compact
from supervisor.understanding.values.scan import Scan

IDENTIFIER = re.compile(r"(?<![A-Za-z\d])[A-Za-z]+[-_]?\d[A-Za-z\d_-]*|(?<!\d)\d+[A-Za-z]+\d[A-Za-z\d]*")
NUMBER = re.compile(r"\d+(?:,\d{3})*(?:\.\d+)?")
MINOR_UNITS = re.compile(r'(?<=_minor":)\d+|(?<=_cents":)\d+')
LARGEST_COUNT = 12
"""Up to here a bare number may be a count or a list marker of the model's own."""


class FactCheck:
    def __init__(self, words: Words) -> None:
        self._quantities, self._language = Quantities(words, ZoneInfo("UTC"), "USD"), words.languages[0]

    def holds(self, reply: str, sources: Iterable[str]) -> bool:
        source, claimed = normalised("\n".join(sources)), Scan(normalised(reply))
        links, days = set(ADDRESS.findall(reply.lower())), self._taken(claimed, "date")
        numbers = {n for n in _numbers(claimed.text) if n > LARGEST_COUNT or n != int(n)}
        amounts, ids = self._taken(claimed, "money"), _identifiers(claimed)
        if (links and not links <= set(ADDRESS.findall(source.lower()))) or not ids <= _identifiers(Scan(source)):
            return False
        numbers -= _numbers(source)
        if not (days or amounts or numbers):  # reading the source's dates and amounts is the slow part
            return True
        known = Scan(source)
        if not days <= self._taken(known, "date") - {(None, None)}:
            return False
        _identifiers(known)  # an id's digits are no amount
        priced = self._taken(known, "money")
        values = {value for value, _ in priced}
        # 4250 in a column of cents is no source for $4,250, and ₩39,000 is none for $39,000.
        bare = _numbers(MINOR_UNITS.sub("", known.text)) - values
        return numbers <= values and all(a[0] is not None and (a in priced or a[0] in bare) for a in amounts)

    def _taken(self, scan: Scan, kind: str) -> set[tuple[Any, str | None]]:
        found = [
            each for each in self._quantities.literal(scan.text, now(), language=self._language) if each.kind == kind
        ]
        for each in found:
            scan.blank(each.start, each.end)
        return {(each.value, each.currency) for each in found}


def _identifiers(scan: Scan) -> set[str]:
    """Takes them."""
    return {compact(scan.take(match)) for match in IDENTIFIER.finditer(scan.text)}


def _numbers(text: str) -> set[Decimal]:
    return {Decimal(number.replace(",", "")) for number in NUMBER.findall(text)}

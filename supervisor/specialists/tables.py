"""The lists of records in a tool's result, as columns of numbers that a model may have worked with."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any

from babel.numbers import get_currency_precision, is_currency

from supervisor.languages.text import normalised
from supervisor.specialists.figures import Amount

DECIMAL = re.compile(r"-?\d{1,15}(?:\.\d{1,8})?")
KEY_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+")
MINOR_UNITS, NAMES = {"minor", "cents"}, {"id", "ids", "zip", "code", "number", "year", "phone"}
"""Words of a column's name that say its numbers are in minor units, or are no quantities."""
LARGEST_COUNT, MOST_GROUPS, FEW = 99, 5, 2


@dataclass(eq=False)
class Row:
    numbers: dict[str, Decimal] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    amounts: dict[str, Amount] = field(default_factory=dict)
    counts: dict[str, Decimal] = field(default_factory=dict)


@dataclass
class Table:
    rows: list[Row]
    cut: bool

    def tell_amounts_from_counts(self, priced: Collection[Amount], currency: str) -> None:
        """`priced` are the amounts that the tools' own words show: they tell a column's unit and currency."""
        shown = {amount.value: amount.currency for amount in priced}
        for name in {name for row in self.rows for name in row.numbers}:
            rows, words = [row for row in self.rows if name in row.numbers], _words_of(name)
            named = next((word.upper() for word in words[1:] if is_currency(word.upper())), None)
            own = [Amount(row.numbers[name], row.texts.get("currency", named or currency).upper()) for row in rows]
            major = [Amount(value.scaleb(-get_currency_precision(code or "")), code) for value, code in own]
            as_is, scaled = (sum(amount.value in shown for amount in column) for column in (own, major))
            whole = all(value == int(value) for value, _ in own)
            is_minor = not MINOR_UNITS.isdisjoint(words) or (whole and scaled > max(as_is, len(rows) / 2))
            is_count = whole and not is_minor and as_is < len(rows) and max(v for v, _ in own) <= LARGEST_COUNT
            for row, amount in zip(rows, major if is_minor else own, strict=True):
                if is_count:
                    row.counts[name] = amount.value
                elif amount in priced or "currency" in row.texts:
                    row.amounts[name] = amount
                else:
                    row.amounts[name] = Amount(amount.value, shown.get(amount.value, amount.currency))

    def groups(self) -> Iterator[list[Row]]:
        """All the rows, and those that share a status or the like. A part of a list has no totals."""
        if self.cut:
            return
        yield self.rows
        for name in {name for row in self.rows for name in row.texts}:
            by_value = defaultdict(list)
            for row in self.rows:
                by_value[row.texts.get(name)].append(row)
            if 1 < len(by_value) <= MOST_GROUPS:
                yield from by_value.values()

    def named_by(self, words: set[str], words_in: Callable[[str], set[str]]) -> list[list[Row]]:
        """For each of these words, the rows that have it. Of a cut list, only those that are few."""
        having = defaultdict(list)
        for row in self.rows:
            for word in words_in(" ".join(row.texts.values())) & words:
                having[word].append(row)
        return [rows for rows in having.values() if len(rows) <= FEW or not self.cut]


def tables_in(source: str) -> list[Table] | None:
    """None where it is not JSON."""
    try:
        data = json.loads(source, parse_float=Decimal, parse_int=Decimal)
        return list(_tables(data, isinstance(data, dict) and "cut" in data)) if isinstance(data, dict | list) else None
    except (ValueError, RecursionError):
        return None


def _tables(data: dict[str, Any] | list[Any], cut: bool) -> Iterator[Table]:
    rows = []
    for record in data if isinstance(data, list) else [data]:
        rows.append(row := Row())
        for name, value in (record if isinstance(record, dict) else {"value": record}).items():
            if isinstance(value, dict | list):
                yield from _tables(value, cut)
            elif isinstance(value, Decimal | str):
                is_number = DECIMAL.fullmatch(text := str(value)) and (isinstance(value, Decimal) or "." in text)
                if is_number and NAMES.isdisjoint(_words_of(name)[-1:]):
                    row.numbers[name] = Decimal(text)
                else:
                    row.texts[name] = normalised(text)
    yield Table(rows, cut)


def _words_of(key: str) -> list[str]:
    return [word.lower() for word in KEY_WORD.findall(key)]

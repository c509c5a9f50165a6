"""What may be worked out from known figures. Each result lets a wrong figure pass by chance, so there are few."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal
from itertools import accumulate, combinations, product

from supervisor.specialists.figures import Amount
from supervisor.specialists.tables import Row

MOST_PAIRED, MOST_COMBINED, LONGEST_RUN = 8, 4, 60
"""How many amounts may be taken two at a time, in any number, and one after another."""
MOST_COUNTS, MOST_DAYS, MOST_PERIODS = 3, 4, 3


def combined(amounts: Iterable[Amount]) -> Iterator[Amount]:
    """Sums and differences among a few amounts of one currency."""
    for currency, values in _by_currency(dict.fromkeys(Amount(abs(value), code) for value, code in amounts)):
        if len(values) <= MOST_PAIRED:
            yield from (Amount(v, currency) for a, b in combinations(values, 2) for v in (a + b, abs(a - b)))
        if len(values) <= MOST_COMBINED:
            yield from (Amount(sum(three, Decimal(0)), currency) for three in combinations(values, 3))
        yield Amount(sum(values, Decimal(0)), currency)


def running(amounts: Sequence[Amount]) -> Iterator[Amount]:
    """What may follow these in a text: the sum of the last ones, or one of them less those after it."""
    for currency, values in _by_currency(amounts[-LONGEST_RUN:]):
        sums = list(accumulate(reversed(values)))
        yield from (Amount(total, currency) for total in sums)
        earlier = values[-2 : -MOST_COMBINED - 1 : -1]
        yield from (Amount(abs(value - rest), currency) for value, rest in zip(earlier, sums, strict=False))


def multiplied(amounts: Collection[Amount], counts: Collection[Decimal]) -> Iterator[Amount]:
    if len(amounts) <= MOST_PAIRED and len(counts) <= MOST_COUNTS:
        yield from (Amount(value * count, currency) for (value, currency), count in product(amounts, counts))


def line_totals(row: Row) -> dict[str, Amount]:
    """A price times the count beside it."""
    pairs = product(row.amounts.items(), row.counts.items()) if len(row.amounts) * len(row.counts) <= 4 else ()
    return {f"{price}*{count}": Amount(a.value * times, a.currency) for (price, a), (count, times) in pairs}


def totals(rows: Sequence[Row]) -> Iterator[Amount]:
    """Of each column, currency by currency. Debits and credits also have a total each."""
    columns = defaultdict(list)
    for row in rows:
        for name, amount in (row.amounts | line_totals(row)).items():
            columns[name].append(amount)
    for column in columns.values():
        for currency, values in _by_currency(column):
            for part in (values, [v for v in values if v < 0], [v for v in values if v > 0]):
                yield from [Amount(abs(sum(part, Decimal(0))), currency)] if part else []


def deadlines(days: Collection[date], periods: Collection[Decimal]) -> set[date]:
    if len(days) > MOST_DAYS or len(periods) > MOST_PERIODS:
        return set()
    ends = ((day, int(period)) for day, period in product(days, periods))
    return {day + timedelta(period) for day, period in ends if period < (date.max - day).days}


def days_between(days: Collection[date], today: date) -> set[int]:
    return {abs((a - b).days) for a, b in combinations({*days, today}, 2)} if len(days) <= MOST_DAYS else set()


def _by_currency(amounts: Iterable[Amount]) -> Iterable[tuple[str | None, list[Decimal]]]:
    values = defaultdict(list)
    for value, currency in amounts:
        values[currency].append(value)
    return values.items()

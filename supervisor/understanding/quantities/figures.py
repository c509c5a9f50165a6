"""An amount, a day or a term that a document states, and its value from the fields of its rule.

Besides the fields of money.py and days.py: `scale` multiplies the amount, and `measure` says that it has a unit of its
own, to which a table's "in thousands" does not apply. A `vague` term is one of working days.
"""

from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from decimal import Decimal
from typing import Any, Literal, Self

from supervisor.understanding.quantities import days, money
from supervisor.understanding.quantities.fields import Fields, Pairs, Unclear

DateOrder = Literal["day_first", "month_first"]
Kind = Literal["money", "percent", "number", "term", "date", "scale_note"]
UNCLEAR = "can be read in more than one way"


@dataclass(frozen=True)
class Term:
    months: Decimal
    days: Decimal
    count: Decimal | None
    """The number that is written. None for one in several units, such as 2 years and 6 months."""
    on_the_calendar: bool = True


@dataclass(frozen=True)
class Figure:
    kind: Kind
    start: int
    end: int
    """In characters."""
    value: Any = None
    """A Decimal, a date or a `Term`."""
    doubt: str | None = None
    """Why it has no value. It completes "the figure ..."."""
    currency: str | None = None
    in_words: bool = False
    has_unit: bool = False
    is_scaled: bool = False
    said_twice: bool = False
    """In words and in digits."""

    def doubted(self, why: str) -> Self:
        return replace(self, value=None, doubt=self.doubt or why)


def figure_of(rule: str, pairs: Pairs, start: int, end: int, order: DateOrder | None) -> Figure:
    fields = Fields(pairs)
    kinds: dict[str, Kind] = {"full_date": "date", "term": "term", "scale_note": "scale_note"}
    currency = money.currency_of(fields)
    kind = kinds.get(rule) or ("percent" if "percent" in fields else "money" if currency else "number")
    has_unit = kind == "term" or fields.has("measure", "percent", "scale")
    figure = Figure(kind, start, end, currency=currency, has_unit=has_unit, is_scaled="scale" in fields)
    try:
        if "unclear" in fields:
            raise Unclear
        if kind == "date":
            return replace(figure, value=_day(pairs, order))
        if kind == "scale_note":
            return replace(figure, value=fields.number("scale"))
        return replace(figure, value=_term(fields) if kind == "term" else _amount(fields))
    except Unclear as error:
        return figure.doubted(str(error) or UNCLEAR)
    except (ValueError, ArithmeticError):
        return figure.doubted(UNCLEAR)


def _amount(fields: Fields) -> Decimal:
    _check_agreement(fields, "amount")
    # A price for each unit may have more decimals than its currency.
    amount = money.amount_of(fields) if "cents" in fields else fields.number("amount")
    amount *= fields.number("scale", 1)
    return -amount if "negative" in fields else amount


def _term(fields: Fields) -> Term:
    _check_agreement(fields, "count")
    count = fields.number("count")
    return Term(count * fields.number("step_months"), count * fields.number("step_days"), count, "vague" not in fields)


def _check_agreement(fields: Fields, name: str) -> None:
    if len(set(fields.numbers(name))) > 1:
        raise Unclear("differs in words and in digits")


def _day(pairs: Pairs, order: DateOrder | None) -> date:
    fields = Fields(pairs)
    if "year" not in fields:
        raise Unclear("names no year")
    if either := fields.numbers("day_or_month"):
        if order:
            day, month = either if order == "day_first" else either[::-1]
            fields = Fields((*(pair for pair in pairs if pair[0] != "day_or_month"), ("day", day), ("month", month)))
        elif max(either) <= 12 and len(set(either)) > 1:
            raise Unclear("may have the day or the month first; set `dates` in the schema")
    try:
        return days.day_of(fields, datetime.now(UTC).date(), ahead=False)  # today chooses a short year's century
    except Unclear:
        raise Unclear("is no day of the calendar") from None

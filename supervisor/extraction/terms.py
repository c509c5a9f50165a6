"""Values that code works out from a quoted term: the day on which it ends, and its length in another unit."""

from datetime import date
from decimal import Decimal
from typing import Literal

from supervisor.extraction.findings import Objection
from supervisor.extraction.source import Place
from supervisor.understanding.quantities import days
from supervisor.understanding.quantities.fields import exactly
from supervisor.understanding.quantities.figures import Figure, Term

Counting = Literal["after", "before", "starting"]
"""With `starting`, the day itself is the term's first."""


def counting(place: Place, day: Figure, term: Figure) -> Counting | None:
    """None where no word ties the term to the day."""
    passage, gap = place.passage, (min(day.end, term.end), max(day.start, term.start))
    if passage.fills("before_start", *gap):
        return "before"
    if passage.fills("after_start", *gap):
        return "before" if passage.holds("backwards", term.start, place.end) else "after"
    is_tied = passage.holds("starting", place.start, place.end)
    if passage.holds("backwards", term.start, place.end):
        return "before" if not passage.text[gap[0] : gap[1]].strip() else None
    return "starting" if is_tied else None


def direction(place: Place) -> Counting:
    """Of a term that is quoted apart from its day."""
    return "before" if place.passage.holds("backwards", place.start, place.end) else "starting"


def end_of(start: date, term: Term, how: Counting, claimed: object) -> tuple[date, str]:
    """The day, and its sum.

    A term that starts on a day ends a day before it is renewed. The model says which of the two the field asks for.
    """
    if not term.on_the_calendar:
        raise Objection("the term counts working days, which depend on the holidays")
    sign = -1 if how == "before" else 1
    try:
        day = days.later(start, sign * exactly(term.months), sign * exactly(term.days))
        last = days.later(day, 0, -1)
    except (ValueError, ArithmeticError):
        raise Objection("the term ends on no one day of the calendar") from None
    worked = f"{start} {'-' if sign < 0 else '+'} {_worded(term)}"
    options = {last: f"{worked} - 1 day", day: worked} if how == "starting" else {day: worked}
    for option, sum_ in options.items():
        if claimed in (None, option):
            return option, sum_
    raise Objection(f"the start and the term come to {next(iter(options))}, which is not the value")


def in_unit(term: Term, unit: str, claimed: Decimal) -> str | None:
    """The sum, unless the document has that very number."""
    length, other = (term.days, term.months) if unit == "days" else (term.months, term.days)
    if other or not term.on_the_calendar:
        raise Objection(f"the term is no fixed number of {unit}")
    if claimed * (12 if unit == "years" else 1) != length:
        raise Objection(f"the term is {_worded(term)}, which is not the value")
    return None if claimed == term.count else f"{_worded(term)} in {unit}"


def _worded(term: Term) -> str:
    years, months = divmod(term.months, 12)
    parts = [(count, unit) for count, unit in ((years, "year"), (months, "month"), (term.days, "day")) if count]
    return " ".join(f"{count.normalize():f} {unit}{'s' * (count != 1)}" for count, unit in parts) or "0 days"

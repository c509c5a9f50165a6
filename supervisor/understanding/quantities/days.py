"""A day from its fields.

`year`, `month`, `day`, `last_day` and `weekday` name it; two `day_or_month` may stand in either order. `days`, `weeks`,
`months` and `years` count from today's. `which` is -1 for the last such day, 0 for this one, 1 for the next and 2 for
the coming one. Then `count` times `step_days` or `step_months` is added, or taken off with `back`.
"""

from calendar import monthrange
from collections.abc import Callable
from contextlib import suppress
from datetime import date, timedelta

from supervisor.understanding.quantities.fields import Fields, Unclear

LAST, THIS, NEXT, COMING = -1, 0, 1, 2
ON_THE_CALENDAR = ("day", "last_day", "day_or_month")


def day_of(fields: Fields, today: date, *, ahead: bool) -> date:
    if fields.has(*ON_THE_CALENDAR):
        day = _on_the_calendar(fields, today, ahead)
    elif "days" in fields:
        day = today + timedelta(fields.whole("days"))
    elif "weekday" in fields:
        day = _by_weekday(fields, today, ahead)
    else:
        day = today
    if not _agrees(fields, day, today):
        raise Unclear
    return later(day, fields.steps("step_months"), fields.steps("step_days"))


def later(day: date, months: int, days: int) -> date:
    """Raises ValueError where the month that is reached lacks that day."""
    return date(*_month_from(day, months), day.day) + timedelta(days)


def naming(fields: Fields, today: date) -> Callable[[date], bool]:
    """A test for the days that it may mean, where one is picked from a list: "the 31st" is that of any month."""
    if not fields.has("month", "months", "day_or_month", "days", "weeks", "which", "count", "last_day"):
        of_month, weekday = fields.whole("day"), fields.whole("weekday", -1)
        if of_month:
            return lambda day: day.day == of_month and weekday in (-1, day.weekday())
        return lambda day: day.weekday() == weekday and abs((day - today).days) <= 7
    return day_of(fields, today, ahead=False).__eq__


def _agrees(fields: Fields, day: date, today: date) -> bool:
    weeks = ((day - today).days + today.weekday()) // 7
    actual = {"weekday": day.weekday(), "days": (day - today).days, "weeks": weeks}
    return all(fields.whole(name, value) == value for name, value in actual.items())


def _by_weekday(fields: Fields, today: date, ahead: bool) -> date:
    in_this_week = fields.whole("weekday") - today.weekday()
    gap, which = in_this_week % 7, fields.whole("which", COMING)
    if "weeks" in fields:
        days = in_this_week + 7 * fields.whole("weeks")
    elif which == LAST:
        days = gap - 7
    elif which == THIS:
        days = gap
    else:
        days = gap or 7
    # People differ on whether the next Friday is this week's, and whether this Monday can be past.
    if (which == NEXT and in_this_week > 0) or (which == THIS and in_this_week < 0 and not ahead):
        raise Unclear
    return today + timedelta(days)


def _on_the_calendar(fields: Fields, today: date, ahead: bool) -> date:
    if either := [int(number) for number in fields.numbers("day_or_month")]:
        readings = {(month, day) for month, day in (either, either[::-1]) if 1 <= month <= 12}
        if len(readings) != 1:
            raise Unclear
        month, day = readings.pop()
    else:
        month, day = fields.whole("month"), fields.whole("day")
    if "months" in fields:
        months = [_month_from(today, fields.whole("months"))]
    elif "year" in fields:
        year = fields.whole("year")
        months = [(year if year >= 100 else 2000 + year - 100 * (2000 + year > today.year + 20), month)]
    elif "years" in fields:
        months = [(today.year + fields.whole("years"), month)]
    elif either or "month" in fields:
        months = [(today.year + step, month) for step in (-1, 0, 1)]
    else:
        months = [_month_from(today, step) for step in (-1, 0, 1)]
    options = []
    for year, month in months:
        with suppress(ValueError):
            options.append(date(year, month, monthrange(year, month)[1] if "last_day" in fields else day))
    if len(months) > 1:
        if fields.whole("which") == LAST:
            options = [option for option in options if option <= today][-1:]
        elif ahead or fields.whole("which"):
            options = [option for option in options if option >= today][:1]
        elif "weekday" in fields and "month" not in fields:
            options = [option for option in options if _agrees(fields, option, today)]
    if not options:
        raise Unclear
    return min(options, key=lambda option: abs(option - today))


def _month_from(day: date, months: int) -> tuple[int, int]:
    year, month = divmod(day.year * 12 + day.month - 1 + months, 12)
    return year, month + 1

"""Amounts, days, times and lists as a language writes them."""

from collections.abc import Iterable
from datetime import UTC, date, datetime, time, tzinfo
from decimal import Decimal
from functools import lru_cache
from typing import Any

from babel import dates, lists
from babel.numbers import format_currency

# PostgreSQL's, as the last and the first moment. They are shown by a sign that every language has.
ENDLESS = {"infinity": datetime.combine(date.max, time(), UTC), "-infinity": datetime.combine(date.min, time(), UTC)}
SIGNS = {date.max: "\N{INFINITY}", date.min: "-\N{INFINITY}"}


@lru_cache(4096)
def format_money(amount: str, currency: str, language: str) -> str:
    return format_currency(Decimal(amount), currency, locale=language).replace("US$", "$")


@lru_cache(4096)
def format_day(day: date, language: str) -> str:
    return SIGNS.get(day) or dates.format_date(day, "long", locale=language)


def format_time(clock: time, language: str) -> str:
    return dates.format_time(clock, "short", locale=language).replace("\N{NARROW NO-BREAK SPACE}", " ")


def format_moment(moment: datetime, language: str) -> str:
    if moment.date() in SIGNS:
        return SIGNS[moment.date()]
    pattern = str(dates.get_datetime_format("medium", locale=language)).replace("'", "")
    return pattern.format(format_time(moment.time(), language), format_day(moment.date(), language))


def format_list(items: Iterable[Any], language: str) -> str:
    return lists.format_list([str(item) for item in items if item is not None], locale=language)


def is_plain_list(value: Any) -> bool:
    return isinstance(value, list | tuple) and not any(isinstance(item, dict | list | tuple) for item in value)


def local_moment(value: Any, zone: tzinfo) -> datetime:
    """A value with no offset is in UTC, as a database's own clock gives it. In UTC, one keeps the offset it has."""
    if str(value) in ENDLESS:
        return ENDLESS[str(value)]
    moment = datetime.fromisoformat(str(value))
    moment = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
    return moment if str(zone) == "UTC" else moment.astimezone(zone)


def local_day(value: Any, zone: tzinfo) -> date:
    """A date is that day everywhere, also where a database has made a midnight of it."""
    given = ENDLESS.get(str(value)) or datetime.fromisoformat(str(value))
    return given.date() if not given.tzinfo and given.time() == time() else local_moment(value, zone).date()

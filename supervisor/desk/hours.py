"""When a customer can expect an answer, by the workspace's `hours`."""

from collections.abc import Callable, Iterator
from datetime import UTC, datetime, time, timedelta
from typing import NamedTuple

from babel import dates

from supervisor.formats import format_time
from supervisor.workspace.config import Config

DAYS_AHEAD = 370
ONE_DAY = timedelta(days=1)


class Shift(NamedTuple):
    start: datetime
    end: datetime


def next_shift(config: Config, moment: datetime) -> Shift | None:
    """The one that is going on, or else the next. One that goes on for over a day more is cut short there."""
    found = None
    for shift in (each for each in _shifts(config, moment) if each.end > moment):
        if found and (shift.start > found.end or found.end > moment + ONE_DAY):
            break
        found = Shift(found.start, max(found.end, shift.end)) if found else shift
    return found


def back_at(config: Config, moment: datetime) -> datetime | None:
    """None while staff work, and where that is not known."""
    shift = next_shift(config, moment)
    return shift.start if shift and shift.start > moment else None


def when_to_expect(config: Config, say: Callable[..., str], language: str, moment: datetime) -> str:
    """A sentence, or nothing where there are no `hours`. It names the day, since it stays in the transcript."""
    if not (shift := next_shift(config, moment)):
        return ""
    is_away = shift.start > moment
    if not is_away and shift.end > moment + ONE_DAY:
        return say("staff_in")
    at = (shift.start if is_away else shift.end).astimezone(config.zone)
    zone = config.timezone if config.timezone == "UTC" else dates.get_timezone_name(at, locale=language)
    clock = {"time": format_time(at.time(), language), "zone": zone}
    if not is_away:
        return say("staff_in_until", **clock)
    return say("staff_away", day=dates.format_date(at.date(), "full", locale=language), **clock)


def _shifts(config: Config, moment: datetime) -> Iterator[Shift]:
    """In order, from yesterday's, which may run past midnight. In UTC, so that a change of the clocks compares well."""
    if not config.hours:
        return
    today = moment.astimezone(config.zone).date()
    for day in (today + ONE_DAY * ahead for ahead in range(-1, DAYS_AHEAD)):
        midnight = datetime.combine(day, time(), config.zone)
        for span in config.hours.on(day):
            yield Shift(*((midnight + timedelta(minutes=minutes)).astimezone(UTC) for minutes in span))

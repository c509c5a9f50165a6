"""Whole days in the workspace's timezone, and the spans that a report cuts them into."""

from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Literal, Self

from supervisor.desk.reports.facts import KEPT_DAYS
from supervisor.errors import Invalid

HOUR = 3600
EARLIEST = date(2000, 1, 1)


@dataclass(frozen=True)
class Period:
    first: date
    last: date
    zone: tzinfo

    @classmethod
    def chosen(cls, zone: tzinfo, days: int, first: date | None, last: date | None) -> Self:
        """`last` is today unless given, and `first` is such that there are `days`."""
        today = datetime.now(zone).date()
        if not all(EARLIEST <= day <= today for day in (first, last) if day):
            raise Invalid(f"Choose days from {EARLIEST} to today, which is {today} in {zone}.")
        last = last or today
        first = first or last - timedelta(days - 1)
        if first > last:
            raise Invalid("The first day must not be after the last.")
        if (last - first).days >= KEPT_DAYS:
            raise Invalid(f"A period can have {KEPT_DAYS} days at most.")
        return cls(first, last, zone)

    @property
    def step(self) -> Literal["hour", "day"]:
        return "hour" if self.first == self.last else "day"

    def edges(self) -> list[float]:
        """Where each span starts, and where the last ends. A day on which clocks change has 23 or 25 hours."""
        days = (self.first + timedelta(count) for count in range((self.last - self.first).days + 2))
        midnights = [datetime.combine(day, time(), self.zone).timestamp() for day in days]
        if self.step == "day":
            return midnights
        return [*range(int(midnights[0]), int(midnights[1]), HOUR), midnights[1]]

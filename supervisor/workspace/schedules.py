"""Cron lines, read in a time zone. Times go in and come out in UTC, where they can be compared."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from itertools import takewhile

from cronsim import CronSim, CronSimError

NICKNAMES = {
    "@hourly": "0 * * * *",
    "@daily": "0 0 * * *",
    "@midnight": "0 0 * * *",
    "@weekly": "0 0 * * 0",
    "@monthly": "0 0 1 * *",
    "@yearly": "0 0 1 1 *",
    "@annually": "0 0 1 1 *",
}
FORM = "A cron line has five fields: minute, hour, day of the month, month and day of the week, as in '0 2 * * *'."
LOOK_BACK = (timedelta(hours=1), timedelta(days=2), timedelta(days=62))


@dataclass(frozen=True)
class Schedule:
    line: str
    zone: tzinfo

    @classmethod
    def read(cls, written: str, zone: tzinfo) -> "Schedule":
        """A ValueError says what is wrong with the line."""
        line = " ".join(written.split())
        schedule = cls(NICKNAMES.get(line.lower(), line), zone)
        # A sixth field is seconds in some schedulers and the year in others.
        if (count := len(schedule.line.split())) != 5:
            raise ValueError(f"{line[:60]!r} has {count} field{'s' * (count != 1)}. {FORM}")
        try:
            first = schedule.next_after(datetime(2000, 1, 1, tzinfo=UTC))
        except CronSimError as error:
            raise ValueError(f"{line[:60]!r} has a {str(error).lower()}. {FORM}") from None
        if not first:
            raise ValueError(f"{line[:60]!r} names a day that never comes.")
        return schedule

    def times_after(self, moment: datetime) -> Iterator[datetime]:
        for local in CronSim(self.line, moment.astimezone(self.zone)):
            # Around a change of the clocks, cronsim can give a time twice, or one that is already past.
            if (time := local.astimezone(UTC)) > moment:
                yield (moment := time)

    def next_after(self, moment: datetime) -> datetime | None:
        return next(self.times_after(moment), None)

    def between(self, after: datetime, until: datetime) -> Iterator[datetime]:
        return takewhile(lambda time: time <= until, self.times_after(after))

    def latest(self, after: datetime, until: datetime) -> datetime | None:
        """It looks at the recent past first, so that a long gap is not walked minute by minute."""
        for start in [*(until - span for span in LOOK_BACK if until - span > after), after]:
            if last := deque(self.between(start, until), maxlen=1):
                return last[0]
        return None

"""Counters for one day in the workspace's time zone."""

from datetime import UTC, datetime, time, timedelta, tzinfo

from supervisor.settings import DAY
from supervisor.store.protocol import Add, Store
from supervisor.store.records import now


class Today:
    def __init__(self, store: Store, zone: tzinfo) -> None:
        self._store, self._now = store, now()
        self._day = self._now.astimezone(zone).date()
        self._start, self._end = (datetime.combine(self._day + timedelta(n), time(), zone) for n in (0, 1))

    @property
    def seconds_left(self) -> float:
        return self._end.timestamp() - self._now.timestamp()

    async def add(self, what: str, whose: str, amount: int, most: int | None) -> Add:
        """To be committed with the thing that it counts. `most` is the limit for the day."""

        def key(day: object) -> str:
            return ":".join(filter(None, [what, str(day), whose]))

        if str(self._start.tzinfo) == "UTC":
            return Add(key(self._day), amount, 2 * DAY, most)
        if most is not None:
            # What was counted before the zone was set has no hour, so both UTC days that today touches count in full.
            days = {moment.astimezone(UTC).date() for moment in (self._start, self._now)}
            most -= sum(int(count or 0) for count in await self._store.get_many([*map(key, days)]))
        return Add(key(f"{self._day}-local"), amount, 2 * DAY, most)

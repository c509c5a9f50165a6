"""How the turns went: counted in memory, and added to one stored document for each hour. They hold no text."""

import math
from bisect import bisect_left
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta, tzinfo

from pydantic import BaseModel, Field

from supervisor.conversations.turn import Turn
from supervisor.desk.reports.facts import KEPT_SECONDS
from supervisor.desk.reports.period import HOUR
from supervisor.monitoring.metrics import SECONDS
from supervisor.store import Check, Put, Store
from supervisor.store.records import Stored


class Hour(BaseModel):
    start: datetime
    turns: int
    served: int
    """All turns but those that failed, that the budget stopped, or that were messages to staff."""
    without_model: int
    """Of those served."""
    unsure: int
    """Of those without a model: the router was unsure, so one would have been of use."""
    handoffs: int
    """Tickets opened. Only earlier releases stored this here."""
    usd: float
    agents: dict[str, int]
    statuses: dict[str, int]
    seconds: list[int]
    """Turns by duration: a count for each of the overview's `bounds`, and one for those that took longer."""


class Counts(Stored):
    counts: dict[str, int] = Field(default_factory=dict)


class Tally:
    def __init__(self, store: Store, zone: tzinfo = UTC) -> None:
        self._store = store
        # Where the zone is not a whole number of hours from UTC, its midnight must still start an hour.
        self._shift = (datetime.now(zone).utcoffset() or timedelta()).total_seconds() % HOUR
        self._unsaved: defaultdict[int, Counter[str]] = defaultdict(Counter)

    def count(self, turn: Turn) -> None:
        counts, usage = self._unsaved[int((turn.created_at.timestamp() + self._shift) // HOUR)], turn.usage
        counts[f"status:{turn.status}"] += 1
        counts[f"seconds:{bisect_left(SECONDS, usage.seconds)}"] += 1
        is_served = bool(turn.reply) and turn.status not in ("failed", "budget_exceeded")  # no reply: staff have it
        counts["unserved"] += not is_served
        counts["without_model"] += is_served and not usage.model_calls
        counts["unsure"] += is_served and not usage.model_calls and turn.needs_review
        counts["nano_usd"] += round(usage.usd * 1e9)
        for agent in {route.agent for route in turn.routes}:
            counts[f"agent:{agent}"] += 1

    async def flush(self) -> None:
        while self._unsaved:
            hour, counts = self._unsaved.popitem()
            try:
                await self._add(f"tally:{hour}", counts)
            except Exception:
                self._unsaved[hour].update(counts)
                raise

    async def hours(self, start: float, end: float) -> list[Hour]:
        """Those that begin from `start` and before `end`, oldest first, without those that had no turn."""
        await self.flush()
        hours = range(*(math.ceil((edge + self._shift) / HOUR) for edge in (start, end)))
        stored = await self._store.get_many([f"tally:{hour}" for hour in hours])
        return [
            _hour(hour * HOUR - self._shift, Counter(Counts.parse(raw).counts))
            for hour, raw in zip(hours, stored, strict=True)
            if raw
        ]

    async def _add(self, key: str, counts: Counter[str]) -> None:
        while True:
            raw = await self._store.get(key)
            total = Counts(counts=counts + Counter(Counts.parse(raw).counts if raw else {}))
            if await self._store.commit(Check(key, raw), Put(key, total.model_dump_json(), KEPT_SECONDS), flush=False):
                return


def _hour(start: float, counts: Counter[str]) -> Hour:
    def named(prefix: str) -> dict[str, int]:
        return {name.removeprefix(prefix): count for name, count in counts.items() if name.startswith(prefix)}

    return Hour(
        start=datetime.fromtimestamp(start, UTC),
        turns=sum(named("status:").values()),
        served=sum(named("status:").values()) - counts["unserved"],
        without_model=counts["without_model"],
        unsure=counts["unsure"],
        handoffs=counts["handoffs"],
        usd=counts["nano_usd"] / 1e9,
        agents=named("agent:"),
        statuses=named("status:"),
        seconds=[counts[f"seconds:{bucket}"] for bucket in range(len(SECONDS) + 1)],
    )

"""The overview's figures: counted in memory, and added to one stored document for each hour. They hold no text."""

import time
from bisect import bisect_left
from collections import Counter, defaultdict
from datetime import UTC, datetime

from pydantic import BaseModel, Field

from supervisor.conversations.turn import Turn
from supervisor.monitoring.metrics import SECONDS
from supervisor.settings import DAY
from supervisor.store import Check, Put, Store
from supervisor.store.records import Stored

HOUR = 3600
KEPT_HOURS = 31 * 24


class Hour(BaseModel):
    start: datetime
    turns: int
    without_model: int
    handoffs: int
    usd: float
    agents: dict[str, int]
    statuses: dict[str, int]
    seconds: list[int]
    """Turns by duration: a count for each of the overview's `bounds`, and one for those that took longer."""


class Counts(Stored):
    counts: dict[str, int] = Field(default_factory=dict)


class Tally:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._unsaved: defaultdict[int, Counter[str]] = defaultdict(Counter)

    def count(self, turn: Turn) -> None:
        counts, usage = self._unsaved[int(time.time() // HOUR)], turn.usage
        counts[f"status:{turn.status}"] += 1
        counts[f"seconds:{bisect_left(SECONDS, usage.seconds)}"] += 1
        counts["without_model"] += not usage.model_calls
        counts["handoffs"] += turn.status == "handed_off" and bool(turn.reply)  # no reply: a person has it already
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

    async def hours(self, count: int) -> list[Hour]:
        """The last `count` hours, oldest first, without those that had no turn."""
        await self.flush()
        last = int(time.time() // HOUR)
        hours = range(last - count + 1, last + 1)
        stored = await self._store.get_many([f"tally:{hour}" for hour in hours])
        return [_hour(hour, Counter(Counts.parse(raw).counts)) for hour, raw in zip(hours, stored, strict=True) if raw]

    async def _add(self, key: str, counts: Counter[str]) -> None:
        while True:
            raw = await self._store.get(key)
            total = Counts(counts=counts + Counter(Counts.parse(raw).counts if raw else {}))
            if await self._store.commit(
                Check(key, raw), Put(key, total.model_dump_json(), KEPT_HOURS * HOUR + DAY), flush=False
            ):
                return


def _hour(hour: int, counts: Counter[str]) -> Hour:
    def named(prefix: str) -> dict[str, int]:
        return {name.removeprefix(prefix): count for name, count in counts.items() if name.startswith(prefix)}

    return Hour(
        start=datetime.fromtimestamp(hour * HOUR, UTC),
        turns=sum(named("status:").values()),
        without_model=counts["without_model"],
        handoffs=counts["handoffs"],
        usd=counts["nano_usd"] / 1e9,
        agents=named("agent:"),
        statuses=named("status:"),
        seconds=[counts[f"seconds:{bucket}"] for bucket in range(len(SECONDS) + 1)],
    )

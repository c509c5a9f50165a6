"""Finding actions. The narrowest index says which records to read, and each is then held against all that was asked."""

import asyncio
import json
import time
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from pydantic_core import from_json

from supervisor.actions.decisions import Decisions
from supervisor.actions.queues import UNDER_WAY, is_stuck
from supervisor.actions.record import (
    ACTIONS,
    APPROVER_IN_LEDGER,
    OPEN,
    Action,
    actions_decided_by,
    actions_of,
    actions_with,
)
from supervisor.settings import DAY
from supervisor.store import Store
from supervisor.store.backfills import is_filled
from supervisor.store.ids import stamp

BATCH, MOST_READ = 500, 10_000
"""One request reads no more records than this, and leaves the rest to the next page."""
SEARCHED = ("id", "user", "tool", "summary", "request", "arguments", "notes", "approved_by", "decided_by")


@dataclass(frozen=True)
class Wanted:
    statuses: frozenset[str] = frozenset()
    approver: str | None = None
    user: str | None = None
    decided_by: str | None = None
    tool: str | None = None
    since: datetime | None = None
    until: datetime | None = None
    words: tuple[str, ...] = ()
    """In lower case."""
    stuck: bool = False

    def indexes(self, is_listed: bool, retention: float) -> dict[str, str | None]:
        """Each with the id below which it is needed. Only a status's own keeps an open action past the retention."""
        statuses = self.statuses or (UNDER_WAY if self.stuck else ())
        queue = f"pending:{self.approver}" if self.approver else "pending"
        by_status = [f"{ACTIONS}:{queue if status == 'pending' else status}" for status in statuses]
        if is_listed and not (statuses and set(statuses) <= set(OPEN)):
            if self.user:
                return {actions_of(self.user): None}
            if self.decided_by:
                return dict.fromkeys([actions_decided_by(self.decided_by), APPROVER_IN_LEDGER])
            if self.tool:
                return {actions_with(self.tool): None}
        if is_listed and self.user and "pending" in statuses:  # the other open ones are few
            return {actions_of(self.user): None} | dict.fromkeys(by_status, stamp(time.time() - retention))
        return dict.fromkeys(by_status or [ACTIONS])

    def bounds(self) -> tuple[str | None, str | None]:
        """An id tells about when its action was proposed. A job's is made ahead of that, and any other just after."""
        above = stamp(self.since.timestamp() - DAY) if self.since else None
        return above, stamp(self.until.timestamp() + 3600) if self.until else None

    def among(self, records: list[str | None]) -> Iterator[str]:
        """The ids of those that can match. Plain text and plain JSON cost a small part of what a model does."""
        needles = [json.dumps(t, ensure_ascii=False)[1:-1].lower() for t in (*self.words, self.user, self.tool) if t]
        for raw in filter(None, records):
            if all(map(raw.lower().__contains__, needles)) and self._fits(fields := from_json(raw)):
                yield fields["id"]

    def _fits(self, fields: dict[str, Any]) -> bool:
        """By what never changes, or changes with the listings."""
        at, text = datetime.fromisoformat(fields["created_at"]), self.words and _text_of(fields)
        is_resolved = (fields["result"] or {}).get("reason") == "resolved"
        return (
            self.user in (None, fields["user"])
            and self.tool in (None, fields["tool"])
            and (is_resolved or self.decided_by in (None, fields["decided_by"]))
            and (not self.statuses or fields["status"] in (*self.statuses, *OPEN))
            and (not self.since or at >= self.since)
            and (not self.until or at < self.until)
            and all(word in text for word in self.words)
        )

    def holds_for(self, action: Action) -> bool:
        """By what the ledger can have changed."""
        return (
            (not self.statuses or action.status in self.statuses)
            and self.approver in (None, action.approver)
            and (not self.decided_by or self.decided_by in (action.approved_by, action.decided_by))
            and (not self.stuck or is_stuck(action))
        )


async def find(
    decisions: Decisions, wanted: Wanted, limit: int, cursor: str | None, ascending: bool
) -> tuple[list[Action], str | None]:
    """Gives the next page's cursor too."""
    records, found = decisions.records, list[Action]()
    indexes, read = wanted.indexes(await is_filled(records, Action), records.retention), 0
    while read < MOST_READ:
        size = min(BATCH, MOST_READ - read) if read else limit  # a queue needs no more than its first page
        ids = await _next_ids(records.store, indexes, wanted, size + 1, cursor, ascending)
        is_last, ids = len(ids) <= size, ids[:size]
        candidates = list(wanted.among(await records.store.get_many([f"{Action.kind}:{id}" for id in ids])))
        for start in range(0, len(candidates), limit):
            stored = await records.get_all(Action, candidates[start : start + limit])
            found += filter(wanted.holds_for, await decisions.current(stored))
            if len(found) >= limit:
                last = found[limit - 1].id
                return found[:limit], None if is_last and last == candidates[-1] else last
        if is_last:
            return found, None
        cursor, read = ids[-1], read + size
        await asyncio.sleep(0)  # the embedded store reads on the event loop
    return found, cursor


async def _next_ids(
    store: Store, indexes: dict[str, str | None], wanted: Wanted, count: int, cursor: str | None, ascending: bool
) -> list[str]:
    above, below = wanted.bounds()
    above, below = (cursor or above, below) if ascending else (above, cursor or below)
    ids: set[str] = set()
    for index, needed_below in indexes.items():
        end = min(filter(None, [below, needed_below]), default=None)
        ids.update(await store.members(index, limit=count, above=above, below=end, ascending=ascending))
    return sorted(ids, reverse=not ascending)[:count]


def _text_of(fields: dict[str, Any]) -> str:
    parts = (fields.get(name) or "" for name in SEARCHED)
    return "\n".join("\n".join(map(str, part.values())) if isinstance(part, dict) else part for part in parts).lower()

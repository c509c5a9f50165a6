"""Switches for a bad day, and daily limits. Both are conditions of a commit, so they hold across replicas."""

from decimal import Decimal

from supervisor.actions.record import Action
from supervisor.settings import DAY
from supervisor.store import Add, Check, Delete, Put, Store
from supervisor.store.records import now
from supervisor.workspace.tools import DailyLimit

ALL_TO_STAFF = "control:all-to-staff"
UNITS = Decimal(10_000)  # counters are integers, and money has at most four decimals


def pause_key(tool: str) -> str:
    return f"control:paused:{tool}"


def not_paused(tool: str) -> Check:
    return Check(pause_key(tool), None)


async def switch(store: Store, key: str, on: bool, by: str) -> None:
    await store.commit(Put(key, by) if on else Delete(key))


def counting(action: Action, limit: DailyLimit | None, *, enforced: bool) -> list[Add]:
    """What confirming the action adds to today's totals (UTC). A currency that the limit leaves out gets 0."""
    key, adds = f"daily:{now():%Y-%m-%d}:{action.tool}", []
    if limit and limit.count is not None:
        adds.append(Add(key, 1, 2 * DAY, limit.count if enforced else None))
    if limit and limit.amount:
        most = int(limit.amount.get(action.currency, 0) * UNITS)
        adds.append(
            Add(f"{key}:{action.currency}", int((action.amount or 0) * UNITS), 2 * DAY, most if enforced else None)
        )
    return adds


async def needs_staff(store: Store, action: Action, limit: DailyLimit | None) -> bool:
    adds = counting(action, limit, enforced=True)
    switched, *totals = await store.get_many([ALL_TO_STAFF, *(add.key for add in adds)])
    return bool(switched) or any(
        int(t or 0) + add.amount > (add.limit or 0) for t, add in zip(totals, adds, strict=True)
    )

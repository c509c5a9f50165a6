"""The switches and the daily limits as conditions of a commit, so that they hold across replicas."""

from datetime import tzinfo
from decimal import Decimal

from supervisor.actions.record import Action, Cause
from supervisor.store import Add, Check, Operation, Store
from supervisor.store.daily import Today
from supervisor.workspace.tools import DailyLimit

ALL_TO_STAFF = "control:all-to-staff"
IN_FORCE = Check("control:in-force", "1")
"""Fails where the store has lost the switches, until they are back."""
TOTALS_LOST = "control:totals-lost"
UNITS = Decimal(10_000)  # counters are integers, and money has at most four decimals


def pause_key(tool: str) -> str:
    return f"control:paused:{tool}"


def not_paused(tool: str) -> Check:
    return Check(pause_key(tool), None)


async def counting(
    store: Store, action: Action, limit: DailyLimit | None, zone: tzinfo, *, enforced: bool
) -> list[Add]:
    """What confirming the action adds to today's totals. A currency that the limit leaves out gets 0."""
    today, adds = Today(store, zone), []
    if limit and limit.count is not None:
        adds.append(await today.add("daily", action.tool, 1, limit.count if enforced else None))
    if limit and limit.amount:
        amount, most = (int(money * UNITS) for money in (action.amount or 0, limit.amount.get(action.currency, 0)))
        adds.append(await today.add("daily", f"{action.tool}:{action.currency}", amount, most if enforced else None))
    return adds


async def without_staff(store: Store, action: Action, limit: DailyLimit | None, zone: tzinfo) -> list[Operation]:
    """Holds where there is no `cause_for_staff`."""
    adds = await counting(store, action, limit, zone, enforced=True)
    return [Check(ALL_TO_STAFF, None), *adds, *([Check(TOTALS_LOST, None)] if adds else [])]


async def cause_for_staff(store: Store, action: Action, limit: DailyLimit | None, zone: tzinfo) -> Cause | None:
    adds = await counting(store, action, limit, zone, enforced=True)
    switched, lost, *totals = await store.get_many([ALL_TO_STAFF, TOTALS_LOST, *(add.key for add in adds)])
    if any(int(t or 0) + add.amount > (add.limit or 0) for t, add in zip(totals, adds, strict=True)):
        return "limit"
    return "switch" if switched else "totals_lost" if lost and adds else None

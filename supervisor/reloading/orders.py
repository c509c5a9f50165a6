"""The word to reload, as a number in the store that only grows. It names no user and holds no text."""

import time

from supervisor.store import Check, Notify, Put, Store

ORDER = "workspace:order"


async def latest_order(store: Store, known: int = 0) -> int:
    """Whoever knows of a later one puts it back, since a store that lost it would not tell those who missed it."""
    raw = await store.get(ORDER)
    if (stored := int(raw or 0)) < known:
        await store.commit(Check(ORDER, raw), Put(ORDER, str(known)), Notify(ORDER))
    return max(stored, known)


async def give_order(store: Store, followed: int) -> int:
    """Gives the order that the caller has now followed: the new one, unless another came after `followed`."""
    while True:
        raw = await store.get(ORDER)
        # By the clock too, so that it is also past those that a store has lost.
        order = max(int(raw or 0) + 1, followed + 1, int(time.time() * 1000))
        if await store.commit(Check(ORDER, raw), Put(ORDER, str(order)), Notify(ORDER)):
            return order if int(raw or 0) <= followed else followed

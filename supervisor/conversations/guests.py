"""How much a guest may store in a day. Anyone can become one, and what they write is kept for the retention."""

import json
import math
from datetime import tzinfo

from supervisor.caller import Caller
from supervisor.errors import RateLimited
from supervisor.store import Store
from supervisor.store.daily import Today
from supervisor.values import digest

BYTES_OF_A_TURN = 4000
"""About what a turn stores beside its message."""
SHARES_OF_AN_ADDRESS = 10
"""An office or a mobile network puts many guests at one address."""


async def take_room(store: Store, zone: tzinfo, caller: Caller, message: str, daily_kb: int) -> None:
    """Before the turn stores anything. 0 is no limit."""
    if not (caller.guest and daily_kb):
        return
    today, size = Today(store, zone), BYTES_OF_A_TURN + len(json.dumps(message, ensure_ascii=False).encode())
    shares = {caller.id: 1, caller.account: SHARES_OF_AN_ADDRESS}
    adds = [await today.add("stored", digest(who), size, 1000 * daily_kb * share) for who, share in shares.items()]
    if not await store.commit(*adds, flush=False):
        raise RateLimited(
            "Guests cannot write more today. Sign in to go on.",
            code="guest_limit",
            retry_after=math.ceil(today.seconds_left),
        )

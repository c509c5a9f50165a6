"""How often one account may do something in a day."""

from datetime import tzinfo

from supervisor.store.daily import Today
from supervisor.store.protocol import Add, Store
from supervisor.values import digest


async def one_more(store: Store, zone: tzinfo, what: str, limits: dict[str, int]) -> list[Add] | None:
    """To be committed with the thing that they count. None where an account is at its limit. 0 is no limit."""
    today = Today(store, zone)
    adds = [await today.add(what, digest(who), 1, most) for who, most in limits.items() if most]
    counts = await store.get_many([add.key for add in adds])
    return adds if all(int(count or 0) < (add.limit or 0) for count, add in zip(counts, adds, strict=True)) else None

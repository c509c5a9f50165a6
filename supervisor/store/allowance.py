"""How often one account may do something in a UTC day."""

from supervisor.settings import DAY
from supervisor.store.protocol import Add, Store
from supervisor.store.records import now
from supervisor.values import digest


async def one_more(store: Store, what: str, limits: dict[str, int]) -> list[Add] | None:
    """To be committed with the thing that they count. None where an account is at its limit. 0 is no limit."""
    adds = [Add(f"{what}:{now():%Y-%m-%d}:{digest(who)}", 1, 2 * DAY, most) for who, most in limits.items() if most]
    counts = await store.get_many([add.key for add in adds])
    return adds if all(int(count or 0) < (add.limit or 0) for count, add in zip(counts, adds, strict=True)) else None

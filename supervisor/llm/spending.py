"""The daily caps on model spend, for one user and for the service, shared by every replica."""

import math
from dataclasses import dataclass
from datetime import tzinfo
from decimal import Decimal

from supervisor.errors import BudgetExceeded
from supervisor.settings import DAY, Settings
from supervisor.store import Add, Store
from supervisor.store.daily import Today


def _micro(usd: Decimal | float) -> int:
    return math.ceil(usd * 1_000_000)


@dataclass(frozen=True)
class DailySpend:
    store: Store
    settings: Settings
    user: str
    zone: tzinfo

    async def reserve(self, usd: Decimal) -> list[str]:
        """Returns the counters that now hold it. A cap of 0 is no cap."""
        today = Today(self.store, self.zone)
        caps = [("", self.settings.daily_usd), (self.user, self.settings.daily_usd_per_user)]
        adds = [await today.add("spend", whose, _micro(usd), _micro(cap)) for whose, cap in caps if cap and usd]
        if adds and not await self.store.commit(*adds, flush=False):
            raise BudgetExceeded("Today's limit on model spend is reached.", code="daily_usd")
        return [add.key for add in adds]

    async def settle(self, counters: list[str], reserved: Decimal, cost: Decimal) -> None:
        if cost != reserved:
            await self.store.commit(
                *(Add(key, _micro(cost) - _micro(reserved), 2 * DAY) for key in counters), flush=False
            )

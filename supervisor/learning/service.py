"""Learning, as the routes and the chores see it."""

import asyncio
from dataclasses import dataclass

from supervisor.learning.examples import Examples
from supervisor.learning.offers import Offers
from supervisor.learning.retraining import Retrainer
from supervisor.learning.training import discard_all_but
from supervisor.store import Put
from supervisor.values import digest

CLEARED_FOR = "review-cleared-for"
CHORE_SECONDS = 5


@dataclass
class Learning:
    examples: Examples
    offers: Offers
    retrainer: Retrainer
    _has_settled: bool = False

    async def keep_up(self) -> None:
        if not self._has_settled:
            await asyncio.to_thread(discard_all_but, self.retrainer.workspace.accepted, self.retrainer.settings)
        await self.examples.carry_over()
        await self.settle()
        await self.offers.gather(CHORE_SECONDS)

    async def settle(self) -> None:
        """Once for each router, what it now serves leaves the queues."""
        if self._has_settled:
            return
        workspace, store = self.retrainer.workspace, self.offers.records.store
        own = [[each.examples for each in kind.values()] for kind in (workspace.tools, workspace.agents)]
        router = digest(own, workspace.built_in_examples, [(each.version, each.trained) for each in workspace.accepted])
        if (before := await store.get(CLEARED_FOR)) != router:
            if before or workspace.accepted:
                await self.offers.clear_what_is_served()
            await store.commit(Put(CLEARED_FOR, router), flush=False)
        self._has_settled = True

"""What a process has once, whichever workspace it serves: its connections to the store, its limits and its counts."""

from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import tzinfo
from typing import TYPE_CHECKING

import httpx2

from supervisor.channels.chatwoot.bot import MOST_BYTES, Chatwoot
from supervisor.desk.tally import Tally
from supervisor.encoder import Encoder
from supervisor.encoder.batching import BatchedEncoder
from supervisor.errors import SetupError, ToolFailed, Unavailable
from supervisor.identity import Identities
from supervisor.journal.webhook import Webhook
from supervisor.runners.connections import new_client
from supervisor.runners.databases import cause_of
from supervisor.settings import Settings
from supervisor.store import Store, open_store
from supervisor.tasks import Tasks
from supervisor.turns.shares import Shares
from supervisor.workspace.config import Config

if TYPE_CHECKING:
    from supervisor.llm.providers import PricedModel


@dataclass(frozen=True, kw_only=True)
class Host:
    settings: Settings
    """As the team gave them."""
    store: Store
    encoder: BatchedEncoder
    models: "list[PricedModel]"
    webhook: Webhook
    chatwoot: Chatwoot | None
    for_keys: httpx2.AsyncClient
    shares: Shares
    running_turns: Tasks = field(default_factory=Tasks)
    retrainings: Tasks = field(default_factory=Tasks)
    running_calls: Counter[str] = field(default_factory=Counter)
    running_extractions: Counter[str] = field(default_factory=Counter)
    _tallies: dict[tzinfo, Tally] = field(default_factory=dict)
    _identities: dict[str, Identities] = field(default_factory=dict)

    def tally(self, zone: tzinfo) -> Tally:
        return self._tallies.setdefault(zone, Tally(self.store, zone))

    async def flush_tallies(self) -> None:
        for tally in list(self._tallies.values()):
            await tally.flush()

    def identities(self, config: Config) -> Identities:
        """Kept, with the identity provider's keys: it may be down during a reload."""
        if (key := repr((config.claims, config.guests))) not in self._identities:
            self._identities[key] = Identities(self.settings, config.claims, config.guests, self.for_keys)
        return self._identities[key]


@asynccontextmanager
async def hosting(settings: Settings, encoder: Encoder, models: "list[PricedModel]") -> AsyncIterator[Host]:
    async with AsyncExitStack() as stack:
        store, batched, chatwoot = (
            await stack.enter_async_context(checked_store(settings)),
            BatchedEncoder(encoder),
            None,
        )
        stack.callback(batched.close)
        if settings.chatwoot_url or settings.chatwoot_token or settings.chatwoot_secret:
            chatwoot = Chatwoot(settings, await stack.enter_async_context(new_client(MOST_BYTES)))
        host = Host(
            settings=settings,
            store=store,
            encoder=batched,
            models=models,
            webhook=Webhook(settings, await stack.enter_async_context(new_client())),
            chatwoot=chatwoot,
            for_keys=await stack.enter_async_context(new_client()),
            shares=Shares(settings.max_turns),
        )
        try:
            yield host
        finally:
            await host.retrainings.drain(0)
            with suppress(Unavailable):
                await host.flush_tallies()


@asynccontextmanager
async def checked_store(settings: Settings) -> AsyncIterator[Store]:
    store = open_store(settings)
    try:
        with reported_as_setup():
            await store.check()
        yield store
    finally:
        await store.close()


@contextmanager
def reported_as_setup() -> Iterator[None]:
    try:
        yield
    except (Unavailable, ToolFailed) as error:
        raise SetupError(f"{error} {cause_of(error.__cause__ or error)}") from None

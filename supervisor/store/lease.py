"""A claim that its worker renews, and that lapses when the worker dies."""

import asyncio
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from supervisor.errors import Unavailable
from supervisor.store.protocol import Check, Delete, Operation, Put, Store
from supervisor.tasks import cancelled


def lease_key(name: str) -> str:
    return f"lease:{name}"


class Lease:
    def __init__(self, store: Store, name: str, seconds: float) -> None:
        self._store, self._seconds = store, seconds
        self._key, self._holder = lease_key(name), secrets.token_hex(12)

    def taking(self) -> list[Operation]:
        return [Check(self._key, None), *self.seizing()]

    def seizing(self) -> list[Operation]:
        """For a commit whose other conditions already make its sender the only claimant."""
        return [Put(self._key, self._holder, self._seconds)]

    def releasing(self) -> list[Operation]:
        """Stops the commit if the lease has lapsed, which keeps a paused worker from writing."""
        return [Check(self._key, self._holder), Delete(self._key)]

    async def renew(self) -> bool:
        return await self._store.commit(Check(self._key, self._holder), *self.seizing(), flush=False)

    async def release(self) -> None:
        with suppress(Unavailable):  # it lapses by itself
            await self._store.commit(*self.releasing(), flush=False)

    @contextmanager
    def renewed(self) -> Iterator[None]:
        renewing = asyncio.create_task(self._keep())
        try:
            yield
        finally:
            renewing.cancel()

    async def _keep(self) -> None:
        while not cancelled():
            await asyncio.sleep(self._seconds / 3)
            with suppress(Unavailable):
                if not await self.renew():
                    return

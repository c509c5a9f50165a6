"""A repeat of a request gets the first reply, and does nothing."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from supervisor.budget import Budget
from supervisor.errors import Conflict, Invalid, Unavailable
from supervisor.settings import DAY
from supervisor.store import Operation
from supervisor.store.lease import Lease
from supervisor.store.records import Record, Records, now
from supervisor.turns.view import TurnView
from supervisor.values import digest

RETRY_SECONDS = 15 * 60
"""Longer than the `openai` client waits for an answer."""


@dataclass(frozen=True)
class Key:
    name: str
    implied: bool = False
    """Made from the request's content, for a client that retries with no Idempotency-Key."""
    is_retry: bool = False
    """The client says that it has sent this before."""


class Replay(Record):
    kind = "replay"
    lifetime = DAY

    request: str
    """A hash of the body."""
    reply: TurnView | None = None


class KeyClaim:
    def __init__(self, records: Records, user: str, key: Key, request: str, lease_seconds: float) -> None:
        name = digest(user, key.name, *(["implied"] if key.implied else []))
        self._records, self._key, self._replay = records, key, Replay(id=name, user=user, request=request)
        self.lease = Lease(records.store, self._replay.key, lease_seconds)

    async def take(self, budget: Budget) -> TurnView | None:
        """The first reply if there is one. Otherwise the key is now this request's."""
        tries = 0
        while (tries := tries + 1) <= 2 or (self._key.implied and budget.seconds_left):
            earlier = await self._records.get(Replay, self._replay.id)
            if earlier and earlier.request != self._replay.request and not self._key.implied:
                raise Invalid("This Idempotency-Key was used with another body.", code="idempotency_key_reused")
            if earlier and earlier.reply and self._stands(earlier, earlier.reply):
                return earlier.reply
            fresh = earlier.changed(**dict(self._replay)) if earlier else self._replay
            if await self._records.update(fresh, *self.lease.taking()):
                self._replay = fresh
                return None
            await asyncio.sleep(0.05 if tries > 1 else 0)
        raise Conflict("The same request is still running.", code="in_progress")

    def finishing(self, reply: TurnView) -> list[Record | Operation]:
        """For the commit that saves the turn, so that no turn is saved without its replay."""
        return [self._replay.changed(reply=reply), *self.lease.releasing()]

    async def give_up(self) -> None:
        with suppress(Unavailable):
            removal = self._records.removing(self._replay)
            await self._records.store.commit(*self.lease.releasing(), *removal, flush=False)

    def _stands(self, earlier: Replay, reply: TurnView) -> bool:
        """With no key, the same words may be a new question. They are a repeat where the first had an effect."""
        if not self._key.implied:
            return True
        decided = any(action.status != "pending" or action.approver == "admin" for action in reply.actions)
        is_recent = (now() - earlier.created_at).total_seconds() < RETRY_SECONDS
        return is_recent and (self._key.is_retry or decided or reply.status == "handed_off")

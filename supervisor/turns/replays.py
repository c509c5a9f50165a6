"""A repeat of a request gets the first reply and does nothing, or finishes the turn that a crash cut off."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from decimal import Decimal

from pydantic import BaseModel, Field

from supervisor.budget import Budget
from supervisor.errors import Conflict, Invalid, Unavailable
from supervisor.settings import DAY
from supervisor.store import Operation
from supervisor.store.ids import new_id
from supervisor.store.lease import Lease
from supervisor.store.records import Record, Records, now
from supervisor.turns.view import TurnView
from supervisor.values import digest

RETRY_SECONDS = 15 * 60
"""Longer than the `openai` client waits for an answer."""
SPENDING = ("usd_spent", "model_calls", "input_tokens", "output_tokens")


@dataclass(frozen=True)
class Key:
    name: str
    implied: bool = False
    """Made from the request's content, for a client that retries with no Idempotency-Key."""
    is_retry: bool = False
    """The client says that it has sent this before."""


class Progress(BaseModel):
    """What a turn has done that a second try must not do again. It holds no text."""

    turn_id: str = Field(default_factory=new_id)
    conversation_id: str = Field(default_factory=new_id)
    """For a turn that begins a conversation."""
    tries: int = 1
    after: str | None = None
    """The turn whose reply the message answers."""
    message_written: bool = False
    saw_reply: bool = False
    question_stood: bool = False
    proposed: list[str] = Field(default_factory=list)
    """The actions that were the customer's to confirm when the message was written."""
    called: list[str] = Field(default_factory=list)
    """Remote agents."""
    usd_spent: Decimal = Decimal(0)
    model_calls: int = 0
    input_tokens: int = 0
    output_tokens: int = 0


class Replay(Record):
    kind = "replay"
    lifetime = DAY

    request: str
    """A hash of the body."""
    reply: TurnView | None = None
    progress: Progress = Field(default_factory=Progress)

    def moved_to(self, user: str) -> None:
        """Only the guest's token could ask for it again."""


class KeyClaim:
    def __init__(self, records: Records, user: str, key: Key, request: str, lease_seconds: float) -> None:
        name = digest(user, key.name, *(["implied"] if key.implied else []))
        self._records, self._key, self._replay = records, key, Replay(id=name, user=user, request=request)
        self.lease = Lease(records.store, self._replay.key, lease_seconds)

    async def take(self, budget: Budget, first_try: Progress) -> TurnView | None:
        """The first reply if there is one. Otherwise the key is now this request's."""
        tries, self._replay.progress = 0, first_try
        while (tries := tries + 1) <= 2 or (self._key.implied and budget.seconds_left):
            earlier = await self._records.get(Replay, self._replay.id)
            if earlier and earlier.request != self._replay.request and not self._key.implied:
                raise Invalid("This Idempotency-Key was used with another body.", code="idempotency_key_reused")
            if earlier and earlier.reply and self._stands(earlier, earlier.reply):
                return earlier.reply
            fresh = earlier.changed(**dict(self._replay)) if earlier else self._replay
            if earlier and not earlier.reply and earlier.request == fresh.request:
                fresh.progress = earlier.progress.model_copy(update={"tries": earlier.progress.tries + 1})
            if await self._records.update(fresh, *self.lease.taking()):
                self._replay = fresh
                return None
            await asyncio.sleep(0.05 if tries > 1 else 0)
        raise Conflict("The same request is still running.", code="in_progress")

    def finishing(self, reply: TurnView) -> list[Record | Operation]:
        """For the commit that saves the turn, so that no turn is saved without its replay."""
        return [self._replay.changed(reply=reply), *self.lease.releasing()]

    @property
    def progress(self) -> Progress:
        return self._replay.progress

    async def note(self, progress: Progress, *operations: Operation) -> None:
        if not await self._records.update(noted := self._replay.changed(progress=progress), *operations):
            raise Conflict("Another try took over this turn. Send the message again.", code="lease_lost")
        self._replay = noted

    async def give_up(self, *, has_begun: bool) -> None:
        """A turn that has begun keeps its key, so that a retry goes on with it."""
        with suppress(Unavailable):
            removal = [] if has_begun or self.progress.tries > 1 else self._records.removing(self._replay)
            await self._records.store.commit(*self.lease.releasing(), *removal, flush=False)

    def _stands(self, earlier: Replay, reply: TurnView) -> bool:
        """With no key, the same words may be a new question. They are a repeat where the first had an effect."""
        if not self._key.implied:
            return True
        decided = any(action.status != "pending" or action.approver == "admin" for action in reply.actions)
        is_recent = (now() - earlier.created_at).total_seconds() < RETRY_SECONDS
        return is_recent and (self._key.is_retry or decided or reply.status == "handed_off")


class Attempt:
    """One try at a turn. With a key, each thing that must happen once is saved together with the note that it has."""

    def __init__(self, records: Records, progress: Progress) -> None:
        self.records, self.progress, self.has_begun = records, progress, False
        self.claim: KeyClaim | None = None
        self._noting = asyncio.Lock()  # a turn's parts run together, and each note builds on the last

    def go_on_with(self, claim: KeyClaim, budget: Budget) -> None:
        self.claim, self.progress, budget.on_spending = claim, claim.progress, self._note_spending
        for name in SPENDING:
            setattr(budget, name, getattr(self.progress, name))

    async def note(self, *operations: Operation, **fields: object) -> None:
        async with self._noting:
            await self._note(*operations, **fields)

    async def is_first_call_to(self, agent: str) -> bool:
        async with self._noting:
            if agent in self.progress.called and self.progress.tries > 1:
                return False
            await self._note(called=[*self.progress.called, agent])
        return True

    async def _note_spending(self, budget: Budget) -> None:
        async with self._noting:
            await self._note(**{name: getattr(budget, name) for name in SPENDING})

    async def _note(self, *operations: Operation, **fields: object) -> None:
        progress = self.progress.model_copy(update=fields)
        if self.claim:
            await self.claim.note(progress, *operations)
        elif operations:
            await self.records.save(*operations)
        self.progress = progress

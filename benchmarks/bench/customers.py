"""Plays conversations against a server, and checks every answer."""

import asyncio
import sqlite3
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager, closing
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

import aiohttp
import jwt

from benchmarks.bench.mix import MIX, YES, Ask, Conversation, conversations, fault
from benchmarks.bench.stage import Server, Stage

AT_ONCE = 8
ROUNDS = 5


@dataclass
class Tally:
    latencies: list[float] = field(default_factory=list)
    faults: Counter[str] = field(default_factory=Counter)
    refunds: int = 0
    cpu: float = 0
    model_calls: int = 0

    @property
    def turns(self) -> int:
        return len(self.latencies)

    @property
    def cpu_ms(self) -> float:
        """For each turn."""
        return 1000 * self.cpu / self.turns

    @property
    def calls_a_turn(self) -> float:
        return self.model_calls / self.turns


def signed(stage: Stage, user: str, *roles: str) -> dict[str, str]:
    token = jwt.encode({"sub": user, "roles": roles, "exp": int(time.time()) + 3600}, stage.secret, "HS256")
    return {"Authorization": f"Bearer {token}"}


async def say(stage: Stage, server: Server, headers: dict[str, str], **body: str) -> dict[str, Any]:
    async with stage.http.post(f"{server.url}/v1/chat", json=body, headers=headers, raise_for_status=True) as response:
        return await response.json()


async def play(stage: Stage, server: Server, conversation: Conversation, tally: Tally) -> None:
    """A conversation ends at its first fault."""
    headers, going_on = signed(stage, f"g{conversation.customer}"), {}
    for turn in conversation.turns:
        started = time.perf_counter()
        try:
            answer = await say(stage, server, headers, message=turn.message, **going_on)
        except (aiohttp.ClientError, TimeoutError) as error:
            wrong = f"{type(error).__name__} {getattr(error, 'status', '')}"
        else:
            wrong, going_on = fault(turn, conversation.customer, answer), {"conversation_id": answer["conversation_id"]}
            wrong = wrong and f"{turn.message} -> {answer['reply']} ({wrong})"
        tally.latencies.append(time.perf_counter() - started)
        if wrong:
            tally.faults[wrong] += 1
            return
        tally.refunds += turn.ask is YES


async def play_all(stage: Stage, server: Server, some: Iterable[Conversation], tally: Tally, at_once: int) -> None:
    waiting = iter(some)

    async def one_after_another() -> None:
        for conversation in waiting:
            await play(stage, server, conversation, tally)

    await asyncio.gather(*(one_after_another() for _ in range(at_once)))


@asynccontextmanager
async def counting(stage: Stage, server: Server, tally: Tally) -> AsyncIterator[None]:
    """Adds the server's CPU and model calls, and checks that its database changed exactly as was confirmed."""
    (refunds, cancelled), confirmed = _changes(server), tally.refunds
    calls, cpu = await stage.model_calls(server), server.cpu()
    yield
    tally.cpu += server.cpu() - cpu
    tally.model_calls += await stage.model_calls(server) - calls
    if _changes(server) != (refunds + tally.refunds - confirmed, cancelled):
        tally.faults["The database's changes are not those that were confirmed."] += 1


def _changes(server: Server) -> tuple[int, int]:
    query = "SELECT (SELECT COUNT(*) FROM refunds), (SELECT COUNT(*) FROM orders WHERE status = 'cancelled')"
    with closing(sqlite3.connect(server.folder / "shop.db")) as database:
        return database.execute(query).fetchone()


async def warmed(stage: Stage, names: Iterable[str]) -> list[Server]:
    """The servers, each having served the mix once."""
    for name in names:
        if name not in stage.servers:
            await play_all(stage, await stage.server(name), islice(conversations(MIX, 99), len(MIX)), Tally(), AT_ONCE)
    return [stage.servers[name] for name in names]


async def in_rounds(stage: Stage, names: list[str], deck: list[list[Ask]], count: int) -> dict[str, Tally]:
    """The servers take turns at the same `count` conversations, so that a busy moment falls on all alike."""
    servers, source = await warmed(stage, names), conversations(deck, seed=1)
    tallies = {name: Tally() for name in names}
    for _ in range(ROUNDS):
        some = list(islice(source, count // ROUNDS))
        for server in servers:
            async with counting(stage, server, tallies[server.name]):
                await play_all(stage, server, some, tallies[server.name], AT_ONCE)
        servers.append(servers.pop(0))
    return tallies

"""Runs a turn as a task of its own, and gives its events to whoever listens."""

import asyncio
from collections.abc import AsyncIterator
from typing import Any

from supervisor.caller import Caller
from supervisor.errors import Unavailable
from supervisor.mail.addresses import note_tokens_address
from supervisor.services import Services
from supervisor.turns.replays import Key
from supervisor.turns.service import ChatRequest
from supervisor.turns.view import TurnView
from supervisor.values import as_json

Event = tuple[str, dict[str, Any]]
STREAM_HEADERS = {"X-Accel-Buffering": "no"}
HEARTBEAT_SECONDS = 2.0
HEARTBEAT = ": heartbeat\n\n"
"""A comment, which clients pass over. It keeps a proxy from closing a stream that is silent while a model works."""


class RunningTurn:
    """A client that goes away does not stop it."""

    def __init__(self, services: Services, caller: Caller, request: ChatRequest, key: Key | None = None) -> None:
        if len(services.running_turns) >= services.settings.max_turns:
            raise Unavailable("The server is at capacity.", code="overloaded")
        self._events: asyncio.Queue[Event | None] = asyncio.Queue()
        self._task = services.running_turns.start(self._run(services, caller, request, key))
        self._task.add_done_callback(lambda _: self._events.put_nowait(None))

    async def _run(self, services: Services, caller: Caller, request: ChatRequest, key: Key | None) -> TurnView:
        if caller.email and not services.reminders.is_off:
            await note_tokens_address(services.records, caller)
        return await services.turns.chat(caller, request, key, lambda name, data: self._events.put_nowait((name, data)))

    async def result(self) -> TurnView:
        return await asyncio.shield(self._task)

    async def ends_within_a_heartbeat(self) -> bool:
        return bool((await asyncio.wait([self._task], timeout=HEARTBEAT_SECONDS))[0])

    async def events(self) -> AsyncIterator[Event | None]:
        """None is a heartbeat. Text comes only once it is checked and saved. An error is raised where it happened."""
        while True:
            try:
                async with asyncio.timeout(HEARTBEAT_SECONDS):
                    if not (event := await self._events.get()):
                        break
            except TimeoutError:
                event = None
            yield event
        turn = await self.result()
        yield "text", {"text": turn.reply}
        yield "done", turn.model_dump(mode="json")


def server_sent(event: Event | None) -> str:
    return f"event: {event[0]}\ndata: {as_json(event[1])}\n\n" if event else HEARTBEAT

"""Server-sent events that say what has changed, so that a page fetches it again and need not poll."""

import asyncio
import resource
import time
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Annotated, Any

import jwt
from fastapi import APIRouter, Depends, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer
from sse_starlette import EventSourceResponse, ServerSentEvent
from sse_starlette.sse import SendTimeoutError
from starlette.types import Receive, Scope, Send

from supervisor.api.access import address_of, services_of
from supervisor.api.pinning import unpin
from supervisor.caller import STAFF_ROLES, Caller
from supervisor.conversations.changes import KINDS, heard_by, heard_by_staff
from supervisor.errors import Forbidden, RateLimited, Unauthenticated, Unavailable
from supervisor.store import Store
from supervisor.values import as_json

MOST_STREAMS, MOST_OF_A_CALLER, MOST_OF_AN_ADDRESS = 10_000, 20, 200
PING_SECONDS = 25
"""Under the 30 to 60 seconds after which proxies close a silent connection."""
PAUSE_SECONDS = 0.5
"""After an event. What changes several times meanwhile is told once."""
ROLES = {"conversation": {"support", "admin"}, "action": {"approver", "admin"}, "ticket": {"support", "admin"}}
ROLES |= {"run": {*STAFF_ROLES}, "controls": {*STAFF_ROLES}, "undelivered": {"support", "admin"}}
ROLES |= {"workspace": {*STAFF_ROLES}}
STREAM: dict[str, Any] = {"response_class": EventSourceResponse, "status_code": 200}

router = APIRouter(prefix="/v1")
Token = Annotated[
    HTTPAuthorizationCredentials | None, Depends(HTTPBearer(bearerFormat="JWT", scheme_name="JWT", auto_error=False))
]


class OpenStreams:
    """Of this process. They may take half of the files that it can open, so that requests still get through."""

    def __init__(self) -> None:
        files = resource.getrlimit(resource.RLIMIT_NOFILE)[0]
        self.most = MOST_STREAMS if files == resource.RLIM_INFINITY else min(MOST_STREAMS, files // 2)
        self._open = Counter[str]()

    @contextmanager
    def one_more(self, caller: Caller) -> Iterator[None]:
        limits = {caller.account: MOST_OF_AN_ADDRESS, caller.id: MOST_OF_A_CALLER}
        if self._open[""] >= self.most:
            raise Unavailable("The server has as many open streams as it can hold.", code="overloaded")
        if any(self._open[who] >= most for who, most in limits.items()):
            raise RateLimited("This caller has too many open streams.", code="too_many_streams", retry_after=30)
        self._open.update(counted := ["", *limits])
        try:
            yield
        finally:
            for who in counted:
                self._open[who] -= 1
                if not self._open[who]:
                    del self._open[who]


class Changes(EventSourceResponse):
    """The library sends the pings, and ends the stream when the client leaves or the server shuts down."""

    def __init__(self, request: Request, caller: Caller, token: str, keys: list[str], kinds: Sequence[str]) -> None:
        expires = int(jwt.decode(token, options={"verify_signature": False})["exp"])  # verified by now
        events = _events(services_of(request).records.store, keys, kinds, expires)
        super().__init__(events, ping=PING_SECONDS, ping_message_factory=_ping, sep="\n", send_timeout=PING_SECONDS)
        self._counted = request.app.state.streams.one_more(caller)
        unpin(request.scope)  # it can stay open for hours, and needs only the store

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with self._counted, suppress(SendTimeoutError):
            await super().__call__(scope, receive, send)


@router.get("/events", tags=["chat"], **STREAM)
async def own_events(token: Token, request: Request) -> EventSourceResponse:
    """`ready`, then `conversation`, `action` or `ticket` whenever one of the caller's changes.

    The data is `{"id": ...}`, with null where any may have changed. The stream ends when the token expires.
    """
    caller, text = await _caller(token, request)
    return Changes(request, caller, text, [heard_by(caller.id)], KINDS)


@router.get("/admin/events", tags=["admin"], **STREAM)
async def staff_events(token: Token, request: Request) -> EventSourceResponse:
    """As `/v1/events`, for all customers. Approvers hear of actions, and support of conversations and tickets.

    All staff hear `run` for a job's run, `controls` for the switches, and `workspace` for a reload.
    """
    caller, text = await _caller(token, request)
    if not (kinds := [kind for kind in ROLES if caller.roles & ROLES[kind]]):
        raise Forbidden("This needs the role admin or approver or support.")
    return Changes(request, caller, text, [*map(heard_by_staff, kinds)], kinds)


async def _caller(token: HTTPAuthorizationCredentials | None, request: Request) -> tuple[Caller, str]:
    """Not counted as a request: a page that reconnects must not use up its user's rate limit."""
    if not token:
        raise Unauthenticated("Send a JWT as `Authorization: Bearer TOKEN`.")
    return await services_of(request).identities.caller(token.credentials, address_of(request)), token.credentials


async def _events(store: Store, keys: list[str], kinds: Sequence[str], expires: int) -> AsyncIterator[ServerSentEvent]:
    with store.listening(*keys) as listener:
        yield _event("ready", "")
        while (left := expires - time.time()) > 0:
            with suppress(TimeoutError):
                await asyncio.wait_for(listener.wait(), left)
            heard = listener.take()
            for about in kinds if "" in heard else sorted(heard):
                yield _event(*about.partition(" ")[::2])
            await asyncio.sleep(min(PAUSE_SECONDS, expires - time.time()))


def _event(name: str, id: str) -> ServerSentEvent:
    return ServerSentEvent(as_json({"id": id or None}), event=name, sep="\n")


def _ping() -> ServerSentEvent:
    return ServerSentEvent(comment="ping", sep="\n")

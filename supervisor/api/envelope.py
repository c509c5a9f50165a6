"""What every request gets: an id, a limit on its size, a line in the log, and never a stack trace."""

import asyncio
import logging
import re
import secrets
import time
from contextlib import suppress

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from supervisor.api.problems import problem_response, response_for
from supervisor.errors import TooLarge
from supervisor.monitoring.logs import request_id
from supervisor.monitoring.metrics import Metrics

MAX_BODY_BYTES = 1_000_000
DISCARDED_BYTES = 16 * MAX_BODY_BYTES
"""A client that is still sending cannot read the refusal, so this much is read and dropped."""
DISCARDING_SECONDS = 10
UPLOADS, MAX_UPLOAD_BYTES = "/v1/extract/", 10_000_000
MAX_VALUES = 20_000
USABLE_ID = re.compile(rb"[\w.:-]{8,64}")
HEADERS = [(b"x-content-type-options", b"nosniff")]
log = logging.getLogger("supervisor.http")


class Envelope:
    def __init__(self, app: ASGIApp, metrics: Metrics) -> None:
        self._app, self._metrics = app, metrics

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        given = next((value for name, value in scope["headers"] if name == b"x-request-id"), b"")
        own_id = given if USABLE_ID.fullmatch(given) else secrets.token_hex(12).encode()
        request_id.set(own_id.decode())
        started, status = time.monotonic(), 0

        async def send_marked(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status = message["status"]
                private = [(b"cache-control", b"no-store")] if scope["path"].startswith("/v1/") else []
                message["headers"] = [*message.get("headers", []), (b"x-request-id", own_id), *HEADERS, *private]
            await send(message)

        try:
            is_upload = scope["path"].startswith(UPLOADS)
            await (self._as_upload if is_upload else self._within_size)(scope, receive, send_marked)
        except Exception:
            log.exception("The request failed.")
            if not status:
                detail = f"Something went wrong on the server. The log has the cause, under {own_id.decode()}."
                await problem_response(500, "internal_error", detail)(scope, receive, send_marked)
        self._metrics.requests.labels(getattr(scope.get("route"), "path", ""), status).inc()
        fields = {"method": scope["method"], "path": scope["path"], "status": status}
        level = (
            logging.INFO
            if (scope["path"].startswith("/v1/") and (scope["method"] != "GET" or status >= 400))
            or (scope["path"].startswith("/channels/") and status >= 400)
            else logging.DEBUG
        )
        log.log(level, "request", extra={"fields": fields | {"seconds": round(time.monotonic() - started, 4)}})
        return None

    async def _as_upload(self, scope: Scope, receive: Receive, send: Send) -> None:
        """The route reads the body itself, once it knows the caller."""
        size, more = 0, True

        async def counted() -> Message:
            nonlocal size, more
            message = await receive()
            size, more = size + len(message.get("body", b"")), message.get("more_body", False)
            return message

        async def limited() -> Message:
            message = await counted()
            if size > MAX_UPLOAD_BYTES:
                raise TooLarge(f"The body is over {MAX_UPLOAD_BYTES // 1_000_000} MB.")
            return message

        async def send_when_heard(message: Message) -> None:
            with suppress(TimeoutError):
                async with asyncio.timeout(DISCARDING_SECONDS):
                    while message["type"] == "http.response.start" and more and size <= DISCARDED_BYTES:
                        await counted()
            await send(message)

        with suppress(ClientDisconnect):
            await self._app(scope, limited, send_when_heard)

    async def _within_size(self, scope: Scope, receive: Receive, send: Send) -> None:
        chunks, size, more = [], 0, True
        while more and size <= DISCARDED_BYTES:
            message = await receive()
            if message["type"] == "http.disconnect":
                return
            size, more = size + len(message.get("body", b"")), message.get("more_body", False)
            chunks += [message.get("body", b"")] if size <= MAX_BODY_BYTES else []
        if size > MAX_BODY_BYTES:
            await problem_response(413, "too_large", "The body is over 1 MB.")(scope, receive, send)
            return
        try:
            check_values(body := b"".join(chunks))
        except TooLarge as error:
            await response_for(error)(scope, receive, send)
            return
        unread = [{"type": "http.request", "body": body}]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        await self._app(scope, replay, send)


def check_values(body: bytes) -> None:
    if _values_in(body) > MAX_VALUES:
        raise TooLarge(f"The body has over {MAX_VALUES:,} values.")


def _values_in(body: bytes) -> int:
    """Of JSON, counted without parsing it: a small body of many values takes seconds and far more memory to check."""
    if len(body) <= MAX_VALUES:
        return 0
    outside = b"".join(body.replace(b"\\\\", b"").replace(b'\\"', b"").split(b'"', 4 * MAX_VALUES)[::2])
    return outside.count(b",") + outside.count(b"[") + outside.count(b"{")

"""HTTP tools. An argument is encoded, so it can fill a path segment but never change host or path."""

import asyncio
import json
import logging
import re
import time
from dataclasses import replace
from datetime import datetime
from typing import Any
from urllib.parse import quote

import httpx2
import jwt

from supervisor.caller import Caller
from supervisor.errors import NotReached, OutcomeUnknown, ToolFailed
from supervisor.runners.answers import result_of
from supervisor.runners.connections import new_client
from supervisor.runners.departure import Departure
from supervisor.runners.outgoing import bracketed, filled
from supervisor.runners.paging import Page, Pages, next_link, total_count
from supervisor.runners.protocol import Invocation, Result
from supervisor.runners.statuses import error_of
from supervisor.templates import ONE_EXPRESSION, evaluate
from supervisor.values import items_of
from supervisor.workspace.base import VARIABLE, expand
from supervisor.workspace.http import Assertion, Http

CALLS_AT_ONCE = 64
TRIES = 4
SHORTEST_WAIT = 0.1
SPARE_SECONDS = 0.5
BEFORE_SENDING = (httpx2.NetworkError, httpx2.TimeoutException, httpx2.ProxyError, OSError)
ASSERTION_SECONDS = 60
WEB_PAGE = re.compile(r"(?i)<(!doctype html|html|head|body)")
URL_PART = re.compile(f"{VARIABLE.pattern}|{ONE_EXPRESSION.pattern}", re.DOTALL)
log = logging.getLogger(__name__)


def assertion_header(assertion: Assertion | None, caller: Caller) -> dict[str, str]:
    """Never the caller's own JWT, with which the receiver could confirm as them."""
    if not assertion:
        return {}
    issued = int(time.time())
    claims = {**caller.claims, "sub": caller.id, "roles": sorted(caller.roles), "guest": caller.guest}
    claims |= {"iss": "supervisor", "aud": assertion.audience, "iat": issued, "exp": issued + ASSERTION_SECONDS}
    token = jwt.encode(claims, expand(assertion.secret), "HS256")
    return {assertion.header: f"Bearer {token}" if assertion.header.lower() == "authorization" else token}


class HttpRunner:
    """One tool's calls, on connections of its own: a service that hangs holds up only this tool."""

    def __init__(self, spec: Http, auth: httpx2.Auth | None) -> None:
        self._spec, self._auth, self._client = spec, auth, new_client()
        self._slots = asyncio.Semaphore(CALLS_AT_ONCE)

    async def __call__(self, call: Invocation, departure: Departure) -> Result:
        request = _request(self._client, self._spec, call)
        if call.action_id:  # only the ledger can tell whether an action may be sent again
            return (await self._send(request, call, departure)).result
        until = min(call.deadline, time.monotonic() + call.tool.timeout_seconds) - SPARE_SECONDS
        first = await self._read(request, call, departure, until)
        if not self._spec.next:
            return first.result
        pages = Pages(self._spec, call, first)
        try:
            async with asyncio.timeout(until - time.monotonic()):
                while following := pages.next_request():
                    pages.add(await self._read(following, call, departure, until))
        except (ToolFailed, TimeoutError) as error:
            log.warning("The list of %s is cut: %s.", call.tool.name, str(error) or "the time ran out")
        return pages.result()

    async def close(self) -> None:
        await self._client.aclose()

    async def _read(self, request: httpx2.Request, call: Invocation, departure: Departure, until: float) -> Page:
        """Waits as `Retry-After` asks, where the wait ends in time."""
        for _ in range(TRIES - 1):
            try:
                return await self._send(request, call, departure)
            except (NotReached, OutcomeUnknown) as error:
                if error.is_final or error.retry_after is None or time.monotonic() + error.retry_after >= until:
                    raise
                await asyncio.sleep(max(error.retry_after, SHORTEST_WAIT))
        return await self._send(request, call, departure)

    async def _send(self, request: httpx2.Request, call: Invocation, departure: Departure) -> Page:
        async def trace(event: str, details: dict[str, Any]) -> None:
            # A CONNECT only asks a proxy for a tunnel.
            if event == "http11.send_request_headers.started" and details["request"].method != b"CONNECT":
                departure.leave()
            elif event == "http11.receive_response_headers.complete" and details["return_value"][1] == 401:
                departure.turn_back()  # a new token may be fetched before it is sent again

        request.extensions["trace"] = trace
        async with self._slots:
            try:
                response = await self._client.send(request, stream=True, auth=self._auth or httpx2.USE_CLIENT_DEFAULT)
            except httpx2.LocalProtocolError:
                raise ToolFailed("the request cannot be sent: a header holds a character that HTTP forbids") from None
            except (httpx2.HTTPError, OSError) as error:
                never_sent = isinstance(error, BEFORE_SENDING) and not departure.has_left
                raise (NotReached if never_sent else OutcomeUnknown)(type(error).__name__) from None
            try:
                return Page(response, await _result(response, self._spec, call))
            finally:
                await response.aclose()


def _request(client: httpx2.AsyncClient, spec: Http, call: Invocation) -> httpx2.Request:
    headers = {name: ", ".join(map(str, items_of(value))) for name, value in filled(spec.headers, call.scope).items()}
    headers |= assertion_header(spec.as_user, call.caller)
    if call.action_id:
        headers[spec.idempotency_header] = call.action_id
    try:
        url = httpx2.URL(URL_PART.sub(lambda match: _url_part(match, call), spec.url))
        if url.scheme not in ("http", "https") or not url.host:
            raise ToolFailed(f"{spec.url} does not start with http:// or https:// and a host")
        return client.build_request(
            spec.method,
            url.copy_merge_params(bracketed(filled(spec.query, call.scope))),
            json=filled(spec.body, call.scope),
            data=bracketed(filled(spec.form or {}, call.scope)),
            headers=headers,
        )
    except (httpx2.InvalidURL, ValueError, TypeError) as error:
        raise ToolFailed(f"the request cannot be built: {type(error).__name__}") from None


def _url_part(match: re.Match[str], call: Invocation) -> str:
    if match[1]:
        before_slash = match.string.startswith("/", match.end())
        return expand(match[0]).rstrip("/" if before_slash else "")
    value = evaluate(match[2], call.scope)
    if isinstance(value, list | tuple):
        raise ToolFailed("a value in the URL is a list")
    value = value.isoformat() if isinstance(value, datetime) else value
    # Encoding a slash is not enough: many servers decode a path before they route it.
    if value is None or not str(value).strip(".") or re.search(r"[/\\]", str(value)):
        raise ToolFailed("a value in the URL is empty, is only dots, or holds a slash")
    return quote(str(value), safe="")


async def _result(response: httpx2.Response, spec: Http, call: Invocation) -> Result:
    is_action = call.action_id is not None
    status, kind = response.status_code, response.headers.get("content-type", "").lower()
    if not response.is_success and (status != 404 or is_action):
        raise error_of(response)
    try:
        await response.aread()
    except httpx2.HTTPError as error:
        raise OutcomeUnknown(f"the response cannot be read: {type(error).__name__}: {error}") from None
    text = response.text.strip()
    if status == 404:
        if text and "json" not in kind:  # the service would have answered in JSON, or with nothing
            raise ToolFailed("HTTP 404, with a page that is not the service's own")
        return Result()
    if WEB_PAGE.match(text) or ("html" in kind and text.startswith("<")):
        if is_action:
            return Result(is_page=True)
        raise ToolFailed("the answer is a web page, as from a proxy or a sign-in form")
    result = result_of(_value(text, is_json="json" in kind or bool(spec.rows)), call, spec.rows)
    more = status == 206 or bool(next_link(response)) or total_count(response) > len(result.rows)
    doubt = result.doubt or ("" if status in (200, 201, 204, 205) else f"HTTP {status} does not say that it is done")
    return replace(result, cut=result.cut or more, doubt=doubt, is_created=status == 201)


def _value(text: str, *, is_json: bool) -> Any:
    try:
        return json.loads(text or "null") if is_json or text.startswith(("{", "[")) else text or None
    except (ValueError, RecursionError) as error:
        if is_json or isinstance(error, RecursionError):
            raise OutcomeUnknown(f"the response cannot be read: {type(error).__name__}") from None
        return text

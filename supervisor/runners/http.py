"""HTTP tools. An argument is encoded, so it can fill a path segment but never change host or path."""

import json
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
from supervisor.runners.outgoing import filled
from supervisor.runners.protocol import Invocation, Result
from supervisor.templates import ONE_EXPRESSION, evaluate
from supervisor.values import items_of
from supervisor.workspace.base import VARIABLE, expand
from supervisor.workspace.http import Assertion, Http

MAX_RESPONSE_BYTES = 1_000_000
ASSERTION_SECONDS = 60
WEB_PAGE = re.compile(r"(?i)<(!doctype html|html|head|body)")
URL_PART = re.compile(f"{VARIABLE.pattern}|{ONE_EXPRESSION.pattern}", re.DOTALL)


def assertion_header(assertion: Assertion | None, caller: Caller) -> dict[str, str]:
    """Never the caller's own JWT, with which the receiver could confirm as them."""
    if not assertion:
        return {}
    issued = int(time.time())
    claims = {**caller.claims, "sub": caller.id, "roles": sorted(caller.roles), "guest": caller.guest}
    claims |= {"iss": "supervisor", "aud": assertion.audience, "iat": issued, "exp": issued + ASSERTION_SECONDS}
    token = jwt.encode(claims, expand(assertion.secret), "HS256")
    return {assertion.header: f"Bearer {token}" if assertion.header.lower() == "authorization" else token}


async def run_http(client: httpx2.AsyncClient, spec: Http, call: Invocation) -> Result:
    request = _request(client, spec, call)
    try:
        response = await client.send(request, stream=True)
    except (httpx2.ConnectError, httpx2.ConnectTimeout, httpx2.PoolTimeout) as error:
        raise NotReached(type(error).__name__) from None
    except httpx2.LocalProtocolError:
        raise ToolFailed("the request cannot be sent: a header holds a character that HTTP forbids") from None
    except httpx2.HTTPError as error:
        raise OutcomeUnknown(type(error).__name__) from None
    try:
        return await _read(response, spec, call)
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
            url.copy_merge_params(filled(spec.query, call.scope)),
            json=filled(spec.body, call.scope),
            data=filled(spec.form, call.scope),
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


async def _read(response: httpx2.Response, spec: Http, call: Invocation) -> Result:
    is_action = call.action_id is not None
    status, kind = response.status_code, response.headers.get("content-type", "").lower()
    if status == 429:
        raise NotReached("HTTP 429")
    if not response.is_success and (status != 404 or is_action):
        # 409 is how providers say that a call with this key is still under way.
        refused = response.is_client_error and status not in (408, 409)
        raise (ToolFailed if refused else OutcomeUnknown)(f"HTTP {status}")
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
    total = response.headers.get("x-total-count", "")[:12]
    more = status == 206 or "next" in response.links or (total.isdecimal() and int(total) > len(result.rows))
    doubt = result.doubt or ("" if status in (200, 201, 204, 205) else f"HTTP {status} does not say that it is done")
    return replace(result, cut=result.cut or more, doubt=doubt, is_created=status == 201)


def _value(text: str, *, is_json: bool) -> Any:
    try:
        return json.loads(text or "null") if is_json or text.startswith(("{", "[")) else text or None
    except (ValueError, RecursionError) as error:
        if is_json or isinstance(error, RecursionError):
            raise OutcomeUnknown(f"the response cannot be read: {type(error).__name__}") from None
        return text

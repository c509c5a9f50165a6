"""OAuth 2.0 client credentials (RFC 6749, section 4.4), as an httpx2 auth."""

import asyncio
import math
import re
import time
from collections.abc import AsyncGenerator
from typing import Any

import httpx2

from supervisor.errors import NotReached
from supervisor.runners.connections import client_options
from supervisor.runners.statuses import retry_after
from supervisor.workspace.base import expand
from supervisor.workspace.http import OAuth

FETCH_SECONDS = 10
EARLY_SECONDS = 60
PAUSE_SECONDS = 1
LONGEST_PAUSE = 300
METHODS = {"header": "client_secret_basic", "body": "client_secret_post"}
TOKEN = re.compile(r"[!-~]+")
ERROR_CODE = re.compile(r"[a-z_]{1,40}")


class ClientCredentials(httpx2.Auth):
    """Keeps one token in memory for all its callers. With no token it raises `NotReached`, and sends nothing."""

    def __init__(self, spec: OAuth) -> None:
        self._spec, self._token = spec, ""
        self._fetch: asyncio.Task[str | NotReached] | None = None
        self._holds_until = 0.0
        """Until then, the outcome of the last fetch stands, be it a token or a failure."""

    async def async_auth_flow(self, request: httpx2.Request) -> AsyncGenerator[httpx2.Request, httpx2.Response]:
        await request.aread()  # it may be sent twice
        request.headers["Authorization"] = f"Bearer {(token := await self._current())}"
        if (yield request).status_code == 401:
            if token == self._token:  # or another caller has already renewed it
                self._token, self._holds_until = "", 0
            request.headers["Authorization"] = f"Bearer {await self._current()}"
            yield request

    async def _current(self) -> str:
        if not self._fetch or (self._fetch.done() and time.monotonic() >= self._holds_until):
            self._token, self._fetch = "", asyncio.create_task(self._renew())
        # Shielded: a caller that runs out of time must not end the fetch for the others.
        if isinstance(outcome := await asyncio.shield(self._fetch), NotReached):
            wait = max(self._holds_until - time.monotonic(), 0) if outcome.retry_after is not None else None
            raise NotReached(f"no OAuth token: {outcome}", retry_after=wait)
        return outcome

    async def _renew(self) -> str | NotReached:
        asked = time.monotonic()
        try:
            self._token, life = _checked(await self._ask())
        except NotReached as failure:
            self._holds_until = time.monotonic() + min(failure.retry_after or PAUSE_SECONDS, LONGEST_PAUSE)
            return failure
        self._holds_until = asked + life - min(EARLY_SECONDS, life / 10)
        return self._token

    async def _ask(self) -> dict[str, Any]:
        from authlib.integrations.httpx_client import AsyncOAuth2Client, OAuthError  # slow, and few need it

        spec = self._spec
        client = AsyncOAuth2Client(
            expand(spec.client_id),
            expand(spec.client_secret),
            token_endpoint_auth_method=METHODS[spec.credentials_in],
            scope=expand(" ".join(spec.scope)) or None,
            **client_options(),
        )
        client.register_compliance_hook("access_token_response", _unless_busy)
        audience: dict[str, Any] = {"audience": expand(spec.audience)} if spec.audience else {}
        try:
            async with asyncio.timeout(FETCH_SECONDS), client:
                return dict(
                    await client.fetch_token(expand(spec.token_url), grant_type="client_credentials", **audience)
                )
        except OAuthError as error:  # its description is free text, which could quote the secret
            code = error.error if ERROR_CODE.fullmatch(str(error.error)) else "an error"
            raise NotReached(f"the token endpoint answered {code}") from None
        except httpx2.HTTPStatusError as error:
            status, wait = error.response.status_code, retry_after(error.response)
            raise NotReached(f"the token endpoint answered HTTP {status}", retry_after=wait) from None
        except (httpx2.HTTPError, httpx2.InvalidURL, OSError) as error:
            raise NotReached(f"the token endpoint cannot be reached: {type(error).__name__}") from None
        except (ValueError, TypeError, OverflowError, RecursionError):
            raise NotReached("the token endpoint's answer cannot be read") from None


def _unless_busy(response: httpx2.Response) -> httpx2.Response:
    """Section 5.2 gives its errors 400 or 401. Any other failure is told by its status."""
    return response if response.status_code in (400, 401) else response.raise_for_status()


def _checked(answer: dict[str, Any]) -> tuple[str, float]:
    """The token and its seconds of life. One with no `expires_in` is kept until it is refused."""
    token, life = answer.get("access_token"), str(answer.get("expires_in"))
    if not isinstance(token, str) or not TOKEN.fullmatch(token):
        raise NotReached("the token endpoint's answer has no usable access_token")
    if str(answer.get("token_type") or "bearer").lower() != "bearer":  # section 7.1
        raise NotReached("the token is not a bearer token")
    return token, float(life) if life.replace(".", "", 1).isdecimal() else math.inf

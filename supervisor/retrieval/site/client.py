"""Requests to one site: on its host alone, at its pace, and within limits."""

import asyncio
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC
from email.utils import parsedate_to_datetime
from functools import cache
from importlib.metadata import version

import httpx2
from httpx2 import URL

from supervisor.bounded import TooLong, bounded
from supervisor.retrieval.site.scope import Scope

AGENT = "support-supervisor"
MOST_BYTES = 52_428_800  # what the sitemap protocol allows
MOST_BYTES_IN_ALL = 2_000_000_000
MOST_REDIRECTS = 5
REQUEST_SECONDS = 30
RETRY_WAITS = (0.5, 2.0)
LONGEST_WAIT = 120
PASSING = (408, 429, 500, 502, 503, 504)
trusted_certificates = cache(httpx2.create_ssl_context)


class Failed(Exception):
    """No answer that tells what is at the address, so what was there before is kept. The message is the cause."""


class Stopped(Failed):
    """Nor should anything more be asked in this visit."""


class LeftOut(Exception):
    """The site's answer is clear, and it is nothing to index. The message is the cause."""


@dataclass(frozen=True)
class Fetched:
    url: URL
    """Where the redirects ended."""
    response: httpx2.Response
    content: bytes


class SiteClient:
    def __init__(self, scope: Scope) -> None:
        self._scope, self._received, self._not_before = scope, 0, 0.0
        self.delay = 0.0
        """Seconds from one request to the next."""
        self.http = httpx2.AsyncClient(
            headers={"User-Agent": f"{AGENT}/{version(AGENT)}"},
            timeout=None,
            verify=trusted_certificates(),
            event_hooks=bounded(MOST_BYTES),
        )

    async def get(
        self, url: URL, most_bytes: int, headers_for: Callable[[URL], Mapping[str, str]] = lambda _: {}
    ) -> Fetched:
        """`headers_for` sees each address before it is asked for, and may refuse it with `LeftOut`."""
        for _ in range(MOST_REDIRECTS + 1):
            fetched = await self._patiently(url, most_bytes, headers_for(url))
            if not fetched.response.has_redirect_location:
                return fetched
            location = fetched.response.headers["Location"]
            if not (onward := self._scope.on_host(location, url)):
                raise LeftOut(f"it redirects off the host, to {location[:200]!r}")
            url = onward
        raise Failed(f"it redirects more than {MOST_REDIRECTS} times")

    async def _patiently(self, url: URL, most_bytes: int, headers: Mapping[str, str]) -> Fetched:
        for wait in RETRY_WAITS:
            with suppress(httpx2.HTTPError):
                return await self._once(url, most_bytes, headers)
            await asyncio.sleep(wait)
        try:
            return await self._once(url, most_bytes, headers)
        except httpx2.HTTPError as error:
            raise Failed(str(error) or f"the connection broke ({type(error).__name__})") from None

    async def _once(self, url: URL, most_bytes: int, headers: Mapping[str, str]) -> Fetched:
        while (wait := self._not_before - time.monotonic()) > 0:
            await asyncio.sleep(wait)
        self._not_before = time.monotonic() + self.delay
        content = bytearray()
        try:
            async with asyncio.timeout(REQUEST_SECONDS), self.http.stream("GET", url, headers=headers) as response:
                if response.status_code in PASSING:
                    self._hold_off(response.headers.get("Retry-After", ""))
                    raise httpx2.HTTPError(answered(response))
                async for part in response.aiter_bytes():
                    content += part
                    self._received += len(part)
                    if self._received > MOST_BYTES_IN_ALL:
                        raise Stopped(f"the site has sent more than {MOST_BYTES_IN_ALL // 10**9} GB; narrow `under`")
                    if len(content) > most_bytes:
                        raise TooLong("")
        except TooLong:
            raise LeftOut(f"it is larger than {most_bytes // 2**20} MB") from None
        except TimeoutError:
            raise Failed(f"no whole answer came in {REQUEST_SECONDS} seconds") from None
        return Fetched(url, response, bytes(content))

    def _hold_off(self, asked: str) -> None:
        """Every request waits, and not only the one that was told to."""
        seconds = float(asked) if asked.isdecimal() else (timestamp(asked) or 0) - time.time()
        if seconds > LONGEST_WAIT:
            raise Stopped(f"the site asks to be left alone for {seconds:.0f} seconds")
        self._not_before = max(self._not_before, time.monotonic() + seconds)


def answered(response: httpx2.Response) -> str:
    return f"the site answered {response.status_code}"


def timestamp(http_date: str) -> float | None:
    try:
        moment = parsedate_to_datetime(http_date)
    except (ValueError, OverflowError):
        return None
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()

"""Makes HTTP clients. Each user of one gets its own, so that a service that hangs fills no one else's pool."""

import ssl
from functools import cache
from http.cookiejar import CookieJar, DefaultCookiePolicy
from typing import Any

import httpx2

from supervisor.bounded import bounded

MAX_RESPONSE_BYTES = 1_000_000
# Many servers close an idle connection after 5 seconds. A call that met that moment would be `unknown`.
IDLE_SECONDS = 2


def client_options(most_bytes: int = MAX_RESPONSE_BYTES) -> dict[str, Any]:
    """The caller limits the time of a call, and how many it makes at once."""
    return {
        "timeout": httpx2.Timeout(None, connect=5),
        "limits": httpx2.Limits(max_connections=None, max_keepalive_connections=20, keepalive_expiry=IDLE_SECONDS),
        "cookies": CookieJar(DefaultCookiePolicy(allowed_domains=[])),  # a client serves every user
        "event_hooks": bounded(most_bytes),
        "verify": _trusted(),
    }


def new_client(most_bytes: int = MAX_RESPONSE_BYTES) -> httpx2.AsyncClient:
    return httpx2.AsyncClient(**client_options(most_bytes))


@cache
def _trusted() -> ssl.SSLContext:
    """Loading the certificates would block the event loop once for each client."""
    return httpx2.create_ssl_context()

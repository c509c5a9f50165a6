"""The staff's OpenID Connect provider: the code flow (Core 1.0, section 3.1) with PKCE (RFC 7636)."""

import asyncio
import ipaddress
import logging
import re
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any
from urllib.parse import urlsplit

import httpx2

from supervisor.caller import STAFF_ROLES
from supervisor.errors import SetupError, Unauthenticated, Unavailable
from supervisor.identity import SKEW_SECONDS, claim_at
from supervisor.runners.connections import client_options
from supervisor.settings import Settings

SECONDS = 15
ENDPOINTS = ("authorization_endpoint", "token_endpoint", "jwks_uri")
ERROR_CODE = re.compile(r"[a-z_]{1,40}")
log = logging.getLogger(__name__)


def check_settings(settings: Settings) -> None:
    s = settings
    needed = ["oidc_issuer", "oidc_client_id", "oidc_redirect_url", "oidc_roles"]
    if not any(getattr(s, name) for name in [*needed, "oidc_client_secret"]):
        return
    # The console's tokens are signed with the staff's secret, since a storefront knows the customers'.
    if missing := [f"SUPERVISOR_{name.upper()}" for name in [*needed, "staff_jwt_secret"] if not getattr(s, name)]:
        raise SetupError(f"Staff login by OpenID Connect also needs {', '.join(missing)}.")
    for name in ("oidc_issuer", "oidc_redirect_url"):
        if not _is_secure(url := getattr(s, name)) or "?" in url or "#" in url:
            raise SetupError(
                f"SUPERVISOR_{name.upper()} must be an https:// URL (http:// on loopback), with no ? or #."
            )
    if not str(s.oidc_redirect_url).endswith("/console"):
        raise SetupError("SUPERVISOR_OIDC_REDIRECT_URL must be the console's address, which ends in /console.")
    if "openid" not in s.oidc_scope.split():
        raise SetupError("SUPERVISOR_OIDC_SCOPE must include openid.")
    if STAFF_ROLES.isdisjoint(s.oidc_roles or ()):
        raise SetupError(f"SUPERVISOR_OIDC_ROLES must have one of the keys {', '.join(sorted(STAFF_ROLES))}.")


async def authorization(settings: Settings, *, ask_again: bool) -> dict[str, str]:
    """The `url` to send a browser to, with its `state`, `nonce` and `code_verifier`."""
    async with _provider(settings) as provider:
        prompt = {"prompt": "login"} if ask_again else {}
        return dict(await provider.create_authorization_url(settings.oidc_redirect_url, **prompt))


async def claims_for(settings: Settings, code: str, issuer: str | None, started: Mapping[str, str]) -> dict[str, Any]:
    """Who signed in. `issuer` is the `iss` that came back with the code."""
    async with _provider(settings) as provider:
        must_name_itself = provider.server_metadata.get("authorization_response_iss_parameter_supported")
        if (issuer or must_name_itself) and issuer != settings.oidc_issuer:  # RFC 9207, section 2.4
            raise _refused("the answer is from another issuer")
        token = await provider.fetch_access_token(
            settings.oidc_redirect_url, code=code, code_verifier=started["code_verifier"]
        )
        claims = await provider.parse_id_token(token, started["nonce"], leeway=SKEW_SECONDS)
        if not claims:
            raise _refused("the provider gave no ID token")
        # In the code flow, a provider may give a scope's claims only at its UserInfo endpoint (section 5.4).
        lacks_one = any(
            claim_at(claims, path) is None for path in (settings.oidc_user_claim, settings.oidc_groups_claim)
        )
        if lacks_one and _is_secure(provider.server_metadata.get("userinfo_endpoint")):
            return {**await provider.userinfo(token={**token, "userinfo": claims}), **claims}
        return dict(claims)


@asynccontextmanager
async def _provider(settings: Settings) -> AsyncIterator[Any]:
    """Discovered anew each time: logins are few, and a key that was withdrawn is then never trusted."""
    from authlib.common.errors import AuthlibBaseError  # slow, and few need it
    from authlib.integrations.starlette_client import OAuth
    from joserfc.errors import JoseError

    s = settings
    provider: Any = OAuth().register(
        "staff",
        client_id=s.oidc_client_id,
        client_secret=s.oidc_client_secret,
        server_metadata_url=f"{str(s.oidc_issuer).removesuffix('/')}/.well-known/openid-configuration",
        client_kwargs=client_options() | {"scope": s.oidc_scope, "code_challenge_method": "S256"},
    )
    try:
        async with asyncio.timeout(SECONDS):
            metadata = await provider.load_server_metadata()
            if metadata["issuer"] != s.oidc_issuer:  # Discovery 1.0, section 4.3
                raise _refused(f"SUPERVISOR_OIDC_ISSUER is not exactly the provider's, {metadata['issuer']!r:.200}")
            if unfit := [name for name in ENDPOINTS if not _is_secure(metadata.get(name))]:
                raise _refused(f"the provider names no https:// {unfit[0]}")
            provider.client_kwargs["token_endpoint_auth_method"] = _way_to_authenticate(s, metadata)
            yield provider
    except (AuthlibBaseError, JoseError) as error:  # its description is free text, which could quote a secret
        raise _refused(str(error.error) if ERROR_CODE.fullmatch(str(error.error)) else "an error") from None
    except (httpx2.HTTPError, httpx2.InvalidURL, OSError, ValueError, TypeError, KeyError, AttributeError) as error:
        log.warning("The staff's identity provider gave no usable answer (%s).", type(error).__name__)
        raise Unavailable("The identity provider gave no usable answer.", code="provider_unavailable") from None


def _way_to_authenticate(settings: Settings, metadata: Mapping[str, Any]) -> str:
    if not settings.oidc_client_secret:
        return "none"
    offered = metadata.get("token_endpoint_auth_methods_supported") or ["client_secret_basic"]
    return "client_secret_basic" if "client_secret_basic" in offered else "client_secret_post"


def _refused(cause: str) -> Unauthenticated:
    log.warning("A staff login failed: %s.", cause)
    return Unauthenticated(f"The sign-in failed: {cause}.", code="login_failed")


def _is_secure(url: Any) -> bool:
    try:
        parts = urlsplit(url if isinstance(url, str) else "")
        if parts.scheme == "http":
            return parts.hostname == "localhost" or ipaddress.ip_address(parts.hostname or "").is_loopback
    except ValueError:
        return False
    return parts.scheme == "https" and bool(parts.hostname)

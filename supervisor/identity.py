"""JWTs: the only source of a caller's identity."""

import asyncio
import hmac
import logging
import secrets
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

import httpx2
import jwt

from supervisor.caller import GUEST_PREFIX, JOB_PREFIX, STAFF_PREFIX, STAFF_ROLES, Caller
from supervisor.errors import SetupError, Unauthenticated, Unavailable
from supervisor.settings import DAY, Settings

USER_ID_RULE = f"must be 1 to 255 printable characters, and not start with {GUEST_PREFIX!r} or {JOB_PREFIX!r}"
PUBLIC_KEY_ALGORITHMS = ["RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA"]
KEYS_FRESH_SECONDS, KEYS_RETRY_SECONDS = 300, 2
SKEW_SECONDS = 30
"""How far an issuer's clock may run ahead of ours."""
VERIFIED_SECONDS, VERIFIED_TOKENS = 10, 4096
"""A verified token is remembered briefly, never past its `exp`: checking is a large part of a cheap turn."""
NO_STAFF_ISSUER = (
    "Beside SUPERVISOR_JWKS_URL, staff roles count only from an issuer for staff. "
    "Set SUPERVISOR_STAFF_JWT_SECRET or SUPERVISOR_STAFF_JWKS_URL."
)
log = logging.getLogger(__name__)


class KeySet:
    """An identity provider's public keys. An unknown key id fetches them again, though not at any rate."""

    def __init__(self, url: str, http: httpx2.AsyncClient) -> None:
        self._url, self._http, self._lock = url, http, asyncio.Lock()
        self._keys: dict[str | None, Any] = {}
        self._tried = float("-inf")

    async def key(self, key_id: str | None) -> Any:
        if key_id not in self._keys or time.monotonic() - self._tried > KEYS_FRESH_SECONDS:
            async with self._lock:
                if time.monotonic() - self._tried > KEYS_RETRY_SECONDS:
                    await self._fetch()
        if not self._keys:
            raise Unavailable("The identity provider's keys cannot be fetched.")
        return self._keys.get(key_id)

    async def _fetch(self) -> None:
        try:
            response = (await self._http.get(self._url, timeout=3)).raise_for_status()
            keys = [key for key in jwt.PyJWKSet.from_dict(response.json()).keys if key.public_key_use != "enc"]
            self._keys = {key.key_id: key.key for key in keys} | ({None: keys[0].key} if len(keys) == 1 else {})
        except (httpx2.HTTPError, httpx2.InvalidURL, jwt.PyJWTError, ValueError, TypeError, AttributeError) as error:
            log.warning("A JWKS could not be fetched (%s). Known keys stay in use.", type(error).__name__)
        finally:
            self._tried = time.monotonic()


@dataclass(frozen=True)
class Issuer:
    secret: str | None
    keys: KeySet | None = None
    issuer: str | None = None
    audience: str | None = None
    in_place_of_aud: tuple[str, ...] = ("client_id", "azp")
    """Cognito's access tokens name only their client, and Clerk's only their origin."""

    async def claims(self, token: str, unverified: Mapping[str, Any]) -> dict[str, Any] | None:
        """None where the token is not signed by this issuer."""
        if self.issuer and unverified["payload"].get("iss") != self.issuer:
            return None  # before any keys are fetched, so one provider's outage does not lock out the other's users
        header = unverified["header"]
        key: Any
        if header.get("alg") == "HS256":
            key, algorithms = self.secret, ["HS256"]
        else:
            key, algorithms = self.keys and await self.keys.key(header.get("kid")), PUBLIC_KEY_ALGORITHMS
        if not key:
            return None
        stand_in = self._stand_in(unverified["payload"])
        # `iat` is not checked: it says nothing that `nbf` and `exp` do not.
        options: Any = {"require": ["exp", "sub"], "verify_iat": False, "verify_aud": not stand_in}
        if stand_in and unverified["payload"][stand_in] != self.audience:
            return None
        try:
            claims = jwt.decode(
                token, key, algorithms, options, issuer=self.issuer, audience=self.audience, leeway=SKEW_SECONDS
            )
        except (
            jwt.InvalidSignatureError,
            jwt.InvalidKeyError,
            jwt.InvalidIssuerError,
            jwt.InvalidAudienceError,
            TypeError,
        ):
            return None
        except jwt.MissingRequiredClaimError as error:
            if error.claim == "aud":  # the next issuer may share the keys, and accept what stands in for it
                return None
            raise
        if int(claims["exp"]) <= time.time():  # the leeway is for `nbf` alone
            raise jwt.ExpiredSignatureError
        return claims

    def _stand_in(self, payload: Mapping[str, Any]) -> str | None:
        """The claim that must hold the audience, in a provider's token with no `aud`."""
        if not self.keys or "aud" in payload:
            return None
        return next((name for name in self.in_place_of_aud if name in payload), None)


class Identities:
    def __init__(self, settings: Settings, claims: Mapping[str, str], guests: bool, http: httpx2.AsyncClient) -> None:
        s = self._settings = settings
        self._claims = claims
        self._verified: dict[str, tuple[float, Issuer, dict[str, Any]]] = {}
        secret = s.jwt_secret if s.jwks_url else s.secret()
        self._customers = _issuer("SUPERVISOR_", secret, s.jwks_url, s.jwt_issuer, s.jwt_audience, http)
        self._staff = _issuer(
            "SUPERVISOR_STAFF_", s.staff_jwt_secret, s.staff_jwks_url, s.staff_jwt_issuer, s.staff_jwt_audience, http
        )
        self._guests, self._by_code = (
            Issuer(hmac.new(s.secret().encode(), name, "sha256").hexdigest()) if guests else None
            for name in (b"guests", b"signed in by code")
        )
        if self._staff and s.staff_jwt_issuer == s.jwt_issuer:
            # Whoever asks Clerk for a token chooses its `azp`, so that cannot tell staff from customers.
            self._staff = replace(self._staff, in_place_of_aud=("client_id",))
        if s.staff_jwt_secret and s.staff_jwt_secret == secret:
            raise SetupError("SUPERVISOR_STAFF_JWT_SECRET must differ from SUPERVISOR_JWT_SECRET.")
        if s.staff_jwt_issuer and not self._staff:
            raise SetupError(
                "SUPERVISOR_STAFF_JWT_ISSUER needs SUPERVISOR_STAFF_JWKS_URL or SUPERVISOR_STAFF_JWT_SECRET."
            )
        if s.jwks_url and (s.jwt_issuer, s.jwt_audience) == (s.staff_jwt_issuer, s.staff_jwt_audience):
            raise SetupError(
                "Staff need an issuer or an audience of their own, or a customer's token would pass for theirs. "
                "Change SUPERVISOR_STAFF_JWT_ISSUER or SUPERVISOR_STAFF_JWT_AUDIENCE."
            )

    async def caller(self, token: str, address: str = "") -> Caller:
        known = self._verified.get(token)
        if not known or time.time() >= known[0]:
            issuer, claims = await self._verify(token)
            if len(self._verified) >= VERIFIED_TOKENS:
                self._verified.clear()
            known = self._verified[token] = min(int(claims["exp"]), time.time() + VERIFIED_SECONDS), issuer, claims
        if known[1] is self._by_code:
            return Caller(known[2]["sub"], claims={name: known[2]["claims"].get(name) for name in self._claims})
        return self._caller(known[1], known[2], address)

    async def _verify(self, token: str) -> tuple[Issuer, dict[str, Any]]:
        try:
            unverified = jwt.decode_complete(token, options={"verify_signature": False})
            for issuer in (self._staff, self._customers, self._guests, self._by_code):
                if issuer and (claims := await issuer.claims(token, unverified)):
                    return issuer, claims
        except jwt.ExpiredSignatureError:
            raise Unauthenticated("The token has expired.", code="token_expired") from None
        except jwt.MissingRequiredClaimError as error:
            raise Unauthenticated(f"The token lacks the claim {error.claim}.") from None
        except jwt.ImmatureSignatureError:
            raise Unauthenticated("The token is not valid yet (`nbf`).") from None
        except jwt.exceptions.InvalidSubjectError:
            raise Unauthenticated("The token's `sub` must be a string.") from None
        except (jwt.PyJWTError, RecursionError, OverflowError):
            raise Unauthenticated("The token is not a valid JWT.") from None
        raise Unauthenticated("The token's signature, issuer or audience is not accepted.")

    def signed_in_token(self, user: Caller) -> str:
        """For one who gave a mailed code. It holds the claims under the workspace's names, and no roles."""
        assert self._by_code and self._by_code.secret, "only a guest can give a code"
        claims = {"sub": user.id, "claims": dict(user.claims), "exp": int(time.time()) + DAY}
        return jwt.encode(claims, self._by_code.secret, "HS256")

    def guest_token(self, guest: str | None = None) -> str | None:
        """For that guest, or a new one. None where guests are not allowed."""
        claims = {"sub": guest or GUEST_PREFIX + secrets.token_hex(12), "exp": int(time.time()) + 30 * DAY}
        return jwt.encode(claims, self._guests.secret or "", "HS256") if self._guests else None

    def _caller(self, issuer: Issuer, claims: dict[str, Any], address: str) -> Caller:
        user, roles = claims["sub"], claim_at(claims, self._settings.roles_claim) or []
        if issuer is self._guests:
            return Caller(user, guest=True, address=address)
        if not is_user_id(user):
            raise Unauthenticated(f"The token's `sub` {USER_ID_RULE}.")
        roles = [roles] if isinstance(roles, str) else roles
        if not isinstance(roles, list) or not all(isinstance(role, str) for role in roles):
            raise Unauthenticated("The token's roles must be one string or a list of strings.")
        mapped = {name: vouched_for(claims, path) for name, path in self._claims.items()}
        name = " ".join(given.split())[:80] if isinstance(given := claims.get("name"), str) else ""
        name = name if name.isprintable() else ""
        if issuer is self._staff:
            if not is_user_id(STAFF_PREFIX + user):
                raise Unauthenticated("The token's `sub` is too long.")
            return Caller(STAFF_PREFIX + user, frozenset(roles), claims=mapped, staff=True, display_name=name)
        if self._staff and user.startswith(STAFF_PREFIX):
            raise Unauthenticated(f"Only the staff's issuer gives ids that start with {STAFF_PREFIX!r}.")
        # A provider's `admin` is often just the owner of a customer's account.
        withheld = STAFF_ROLES if self._staff or self._settings.jwks_url else frozenset()
        caller = Caller(user, frozenset(roles) - withheld, claims=mapped, display_name=name)
        return _with_email(caller, claims, self._claims.values())


def _with_email(caller: Caller, claims: dict[str, Any], trusted: Iterable[str]) -> Caller:
    """The address is proved where the token says so, or the workspace's tools rely on it."""
    if "email" not in claims or not isinstance(email := vouched_for(claims, "email"), str):
        return caller
    return replace(caller, email=email, email_is_proved=claims.get("email_verified") is not None or "email" in trusted)


def mint_token(
    settings: Settings,
    user: str,
    roles: Iterable[str] = (),
    seconds: float = 3600,
    more: Mapping[str, Any] | None = None,
) -> str:
    """An HS256 token that a server with these settings accepts."""
    s, roles = settings, list(roles)
    if not is_user_id(user):
        raise SetupError(f"The user {USER_ID_RULE}.")
    if STAFF_ROLES & set(roles) and (s.staff_jwt_secret or s.staff_jwks_url):
        secret, issuer, audience = s.staff_jwt_secret, s.staff_jwt_issuer, s.staff_jwt_audience
    elif STAFF_ROLES & set(roles) and s.jwks_url:
        raise SetupError(NO_STAFF_ISSUER)
    else:
        secret, issuer, audience = s.jwt_secret if s.jwks_url else s.secret(), s.jwt_issuer, s.jwt_audience
    if not secret:
        raise SetupError("This server takes such tokens only from its identity provider.")
    claims = {
        **(more or {}),
        "sub": user,
        s.roles_claim: roles,
        "exp": int(time.time() + seconds),
        "iss": issuer,
        "aud": audience,
    }
    return jwt.encode({name: value for name, value in claims.items() if value is not None}, secret, "HS256")


def is_user_id(user: str) -> bool:
    is_reserved = user.startswith(GUEST_PREFIX) or user.lower().startswith(JOB_PREFIX)
    return 0 < len(user) <= 255 and user.isprintable() and not is_reserved


def _issuer(
    prefix: str, secret: str | None, url: str | None, issuer: str | None, audience: str | None, http: httpx2.AsyncClient
) -> Issuer | None:
    if url and not (issuer and audience):
        raise SetupError(f"{prefix}JWKS_URL needs {prefix}JWT_ISSUER and {prefix}JWT_AUDIENCE.")
    if url and not url.lower().startswith(("https://", "http://")):
        raise SetupError(f"{prefix}JWKS_URL must start with https:// or http://.")
    return Issuer(secret, KeySet(url, http) if url else None, issuer, audience) if secret or url else None


def vouched_for(claims: dict[str, Any], path: str) -> Any:
    """None for a claim that the token calls unverified, as OpenID Connect's `email_verified` does, under any name."""
    value = claim_at(claims, path)
    for name in {path, *(name for name, other in claims.items() if other == value)}:
        for flag in (claim_at(claims, f"{name}_verified"), claims.get(f"verified_{name}")):
            if flag is not None and str(flag).lower() not in ("true", "1"):
                return None
    return value


def claim_at(claims: Any, path: str) -> Any:
    """A claim by its name or, failing that, by a dotted path such as realm_access.roles."""
    if path in claims:
        return claims[path]
    for step in path.split("."):
        claims = claims.get(step) if isinstance(claims, dict) else None
    return claims

"""Staff login by OpenID Connect. The console's tab holds the attempt, so there is no cookie and nothing is stored.

The server redirects nowhere: the page goes to the provider, and the provider to the one configured address.
"""

import hmac
import time
from typing import Annotated, Any

import jwt
from fastapi import APIRouter, Depends, Request, Response
from pydantic import BaseModel, Field

from supervisor.api import staff_provider
from supervisor.api.access import address_of, count_request, services_of
from supervisor.api.shapes import Body
from supervisor.caller import STAFF_ROLES
from supervisor.errors import Forbidden, NotFound, Unauthenticated
from supervisor.identity import is_user_id, mint_token, vouched_for
from supervisor.settings import Settings

ATTEMPT_SECONDS = 600
router = APIRouter(prefix="/console", include_in_schema=False)
Text = Annotated[str, Field(min_length=1, max_length=8192, pattern=r"^[ -~]+$")]


class Start(Body):
    ask_again: bool = False
    """The provider must ask who this is, though it may remember someone."""


class Started(BaseModel):
    url: str
    attempt: str


class Answer(Body):
    attempt: Text
    state: Text
    code: Text
    iss: Text | None = None


async def _login_settings(request: Request, response: Response) -> Settings:
    services = services_of(request)
    if not services.settings.oidc_issuer:
        raise NotFound("This server has no identity provider for staff.")
    await count_request(services, f"login:{address_of(request)}")
    response.headers["Cache-Control"] = "no-store"
    return services.settings


LoginSettings = Annotated[Settings, Depends(_login_settings)]


@router.get("/login")
async def read_ways_to_log_in(request: Request) -> dict[str, bool]:
    return {"provider": bool(services_of(request).settings.oidc_issuer)}


@router.post("/login")
async def start_login(body: Start, settings: LoginSettings) -> Started:
    started = await staff_provider.authorization(settings, ask_again=body.ask_again)
    url = started.pop("url")
    attempt = jwt.encode({**started, "exp": int(time.time()) + ATTEMPT_SECONDS}, _attempt_key(settings), "HS256")
    return Started(url=url, attempt=attempt)


@router.post("/token")
async def finish_login(body: Answer, settings: LoginSettings, request: Request) -> dict[str, str]:
    try:
        started = jwt.decode(body.attempt, _attempt_key(settings), ["HS256"])
    except (jwt.PyJWTError, RecursionError):
        started = None
    if not started or not hmac.compare_digest(started["state"], body.state):
        raise Unauthenticated("The sign-in took too long, or was started elsewhere.", code="login_lapsed")
    claims = await staff_provider.claims_for(settings, body.code, body.iss, started)
    user, roles = vouched_for(claims, settings.oidc_user_claim), _roles(settings, claims)
    if not isinstance(user, str) or not is_user_id(user):
        raise Forbidden(f"The provider gave no usable, verified claim {settings.oidc_user_claim}.")
    if STAFF_ROLES.isdisjoint(roles):
        raise Forbidden(f"SUPERVISOR_OIDC_ROLES gives {user} no staff role.", code="no_staff_role")
    paths = ["name", *services_of(request).workspace.config.claims.values()]
    carried = {path: vouched_for(claims, path) for path in paths}
    return {"token": mint_token(settings, user, roles, settings.oidc_hours * 3600, carried)}


def _roles(settings: Settings, claims: dict[str, Any]) -> list[str]:
    """Only by the map: a provider's own `admin` is seldom meant to move money here."""
    groups = vouched_for(claims, settings.oidc_groups_claim)
    held = groups if isinstance(groups, list | dict) else [groups]
    return [role for role, granting in (settings.oidc_roles or {}).items() if any(group in held for group in granting)]


def _attempt_key(settings: Settings) -> str:
    return hmac.new(str(settings.staff_jwt_secret).encode(), b"login attempts", "sha256").hexdigest()

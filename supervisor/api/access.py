"""Who is calling, whether they are staff, and how often they may."""

import ipaddress
import math
import time
from typing import Annotated

from fastapi import Depends, Request
from fastapi.security import HTTPBearer

from supervisor.api.pinning import PINNED
from supervisor.caller import STAFF_ROLES, Caller
from supervisor.errors import Forbidden, RateLimited, Unauthenticated
from supervisor.services import Services
from supervisor.store import Add

STAFF_RATE_FACTOR = 20
"""A console reads again after each change, so staff at work make many more requests than a customer does."""


def services_of(request: Request) -> Services:
    """Those that were served when the request began."""
    services: Services = request.scope[PINNED]
    return services


def address_of(request: Request) -> str:
    """An IPv6 customer owns a whole /64, so that is what counts as one address."""
    host = request.client.host if request.client else ""
    try:
        address = ipaddress.IPv6Address(host) if ":" in host else None
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((address, 64), strict=False)) if address else host


async def count_request(services: Services, account: str, *, at_desk: bool = False) -> None:
    if limit := services.settings.rate_limit * (STAFF_RATE_FACTOR if at_desk else 1):
        minute, second = divmod(time.time(), 60)
        key = f"{'staff-rate' if at_desk else 'rate'}:{minute:.0f}:{account}"
        if not await services.records.store.commit(Add(key, 1, 120, limit), flush=False):
            raise RateLimited(f"Over {limit} requests a minute.", retry_after=math.ceil(60 - second))


class Bearer(HTTPBearer):
    """Any caller with a valid token or, with `roles`, one who has one of them."""

    def __init__(self, *roles: str) -> None:
        super().__init__(bearerFormat="JWT", scheme_name="JWT")
        self._roles = roles

    async def __call__(self, request: Request) -> Caller:  # type: ignore[override]
        services = services_of(request)
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        if scheme.lower() != "bearer" or not token.strip():
            raise Unauthenticated("Send a JWT as `Authorization: Bearer TOKEN`.")
        caller = await services.identities.caller(token.strip(), address_of(request))
        has_role = not caller.roles.isdisjoint(self._roles)
        await count_request(services, caller.account, at_desk=has_role)
        if self._roles and not has_role:
            raise Forbidden(f"This needs the role {' or '.join(self._roles)}.")
        return caller


Anyone = Annotated[Caller, Depends(Bearer())]
Staff = Annotated[Caller, Depends(Bearer(*sorted(STAFF_ROLES)))]
Approver = Annotated[Caller, Depends(Bearer("approver", "admin"))]
Support = Annotated[Caller, Depends(Bearer("support", "admin"))]
Admin = Annotated[Caller, Depends(Bearer("admin"))]

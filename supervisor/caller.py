"""Who is calling, and what that lets them reach."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Access = Literal["own", "signed_in", "public"] | list[str]
STAFF_ROLES = frozenset({"admin", "approver", "support"})
GUEST_PREFIX, STAFF_PREFIX, JOB_PREFIX = "guest:", "staff:", "job:"
GUESTS_TO_AN_ADDRESS = 3


@dataclass(frozen=True)
class Caller:
    id: str
    """Owns records, and is the tools' `user_id`. From the staff's own issuer it is `staff:` and the token's `sub`."""
    roles: frozenset[str] = frozenset()
    guest: bool = False
    claims: Mapping[str, Any] = field(default_factory=dict)
    """The token's claims that the workspace maps, under the workspace's names."""
    email: str = field(default="", repr=False)
    """The token's `email` claim, unless it calls that unverified."""
    email_is_proved: bool = False
    address: str = ""
    staff: bool = False
    """Whether the token is from the staff's own issuer."""
    display_name: str = ""
    """The token's `name` claim."""

    def __post_init__(self) -> None:
        # An empty claim would match every row that has no value either.
        stated = {name: None if _is_blank(value) else value for name, value in self.claims.items()}
        object.__setattr__(self, "claims", stated)

    @property
    def name(self) -> str:
        """The token's `sub`."""
        return self.id.removeprefix(STAFF_PREFIX) if self.staff else self.id

    @property
    def account(self) -> str:
        """What limits are counted against. Anyone can get a new guest id, so for guests it is the address."""
        return f"{GUEST_PREFIX}{self.address}" if self.guest else self.id

    def limits(self, most: int) -> dict[str, int]:
        """By account. Several guests can share an address, so that has room for a few."""
        return {self.account: most * GUESTS_TO_AN_ADDRESS, self.id: most}

    def may_be(self, user: str) -> bool:
        """One person can have the same `sub` at both issuers."""
        return user in (self.id, self.name)

    def may_use(self, access: Access) -> bool:
        if access == "public":
            return True
        return not self.guest and (access in ("own", "signed_in") or not self.roles.isdisjoint(access))


def _is_blank(value: Any) -> bool:
    return not value.strip() if isinstance(value, str) else value in ([], {})

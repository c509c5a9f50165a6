"""Who is calling, and what that lets them reach."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Access = Literal["own", "public"] | list[str]
STAFF_ROLES = frozenset({"admin", "approver", "support"})


@dataclass(frozen=True)
class Caller:
    id: str
    roles: frozenset[str] = frozenset()
    guest: bool = False
    claims: Mapping[str, Any] = field(default_factory=dict)
    """The token's claims that the workspace maps, under the workspace's names."""
    address: str = ""

    @property
    def account(self) -> str:
        """What limits are counted against. Anyone can get a new guest id, so for guests it is the address."""
        return f"guest:{self.address}" if self.guest else self.id

    def may_use(self, access: Access) -> bool:
        if access == "public":
            return True
        return not self.guest and (access == "own" or not self.roles.isdisjoint(access))

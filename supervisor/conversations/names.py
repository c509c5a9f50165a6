"""What the console calls a user, and the mark by which a search finds that name in an index."""

from supervisor.caller import GUEST_PREFIX
from supervisor.values import digest

SHOWN_OF_A_GUEST = 6
"""As `nameOf` in web/static/console/layout.js."""
GUEST_MARK, CUSTOMER_MARK = "g", "u"


def mark_of(user: str) -> str:
    """It does not spell the name, since an index can hold a member for a day longer than its record."""
    if user.startswith(GUEST_PREFIX):
        return GUEST_MARK + digest(user.removeprefix(GUEST_PREFIX)[:SHOWN_OF_A_GUEST])[:12]
    return CUSTOMER_MARK + digest(user.casefold())[:12]

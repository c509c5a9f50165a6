"""What an HTTP answer that is no success says about the call, and about sending it again."""

from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

import httpx2

from supervisor.errors import NotReached, OutcomeUnknown, ToolFailed

LONGEST_WAIT = 86_400.0


def error_of(response: httpx2.Response) -> ToolFailed:
    status, advice = response.status_code, response.headers.get("stripe-should-retry", "").lower()
    is_replay = response.headers.get("idempotent-replayed", "").lower() == "true"
    is_final = advice == "false" or (is_replay and advice != "true")
    kind: type[ToolFailed]
    # 409 is how providers say that a call with this key is still under way.
    if not response.is_client_error or status in (408, 409):
        kind = OutcomeUnknown
    else:
        kind = NotReached if (status == 429 or advice == "true") and not is_final else ToolFailed
    return kind(
        f"HTTP {status}", retry_after=retry_after(response), is_replay=is_replay, is_final=is_final, http_status=status
    )


def retry_after(response: httpx2.Response) -> float | None:
    """Seconds from now. A date is read against the answer's own `Date`, since the two clocks may differ."""
    given = response.headers.get("retry-after", "").strip()
    if given.replace(".", "", 1).isdecimal():
        return min(float(given), LONGEST_WAIT)
    if not (then := _moment(given)):
        return None
    sent = _moment(response.headers.get("date", "")) or datetime.now(UTC)
    return min(max((then - sent).total_seconds(), 0), LONGEST_WAIT)


def _moment(text: str) -> datetime | None:
    try:
        moment = parsedate_to_datetime(text)
    except (ValueError, OverflowError):
        return None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)

"""What staff can ask of the list of actions."""

import unicodedata
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, Field

from supervisor.actions.record import Approver, Status
from supervisor.actions.search import Wanted
from supervisor.api.shapes import Cursor, Limit


def _day_or_time(given: Any) -> date | None:
    """Pydantic would take a midnight for a day."""
    if not (text := str(given or "").strip()):
        return None
    try:
        moment = date.fromisoformat(text) if len(text) <= len("2000-01-01") else datetime.fromisoformat(text)
    except ValueError:
        raise ValueError("give a day or a time in ISO 8601, as in 2026-03-01T09:00:00Z. Send a + as %2B") from None
    if not 1 < moment.year < 4000:
        raise ValueError("the year is out of range")
    return moment


Language = Annotated[str | None, Field(max_length=35, description="For captions and values. By default the first.")]
Name = Annotated[str | None, Field(max_length=255)]
Moment = Annotated[datetime | date | None, BeforeValidator(_day_or_time)]


class ActionQuery(BaseModel):
    status: list[Status] = Field([], description="Give it several times for any of several.")
    approver: Approver | None = None
    user: Name = None
    decided_by: Name = Field(None, description="Who approved, rejected or resolved it.")
    tool: Name = None
    since: Moment = Field(None, description="Proposed at this time or later. With no offset, in the workspace's zone.")
    until: Moment = Field(None, description="Proposed before this time, or on this day at the latest.")
    q: Name = Field(None, description="Words that all stand in its summary, request, arguments, reason or ids.")
    stuck: bool = Field(False, description="Only those that have been running, or unreadable, for two minutes.")
    order: Literal["newest", "oldest"] = Field("newest", description="A `cursor` goes with the order that gave it.")
    language: Language = None
    limit: Limit = 50
    cursor: Cursor = None

    def wanted(self, zone: tzinfo) -> Wanted:
        words = (word.strip("#\"'") for word in unicodedata.normalize("NFC", self.q or "").lower().split())
        return Wanted(
            statuses=frozenset(self.status),
            approver=self.approver,
            user=self.user or None,
            decided_by=self.decided_by or None,
            tool=self.tool or None,
            since=_as_time(self.since, zone, 0),
            until=_as_time(self.until, zone, 1),
            words=tuple(filter(None, words)),
            stuck=self.stuck,
        )


def _as_time(moment: date | None, zone: tzinfo, days_on: int) -> datetime | None:
    if isinstance(moment, datetime):
        return moment if moment.tzinfo else moment.replace(tzinfo=zone)
    return datetime.combine(moment + timedelta(days_on), time(), zone) if moment else None

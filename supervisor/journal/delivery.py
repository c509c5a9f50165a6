"""One thing that must reach a destination outside. It is saved in the commit that makes it true."""

import time
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from pydantic import Field

from supervisor.conversations.changes import heard_by_staff
from supervisor.settings import DAY
from supervisor.store import Notify
from supervisor.store.ids import stamp
from supervisor.store.records import Record, now

WEBHOOK = "webhook"
UNDELIVERED = "undelivered"
PATIENCE_SECONDS = 3 * DAY


def due_for(destination: str) -> str:
    return "outbox" if destination == WEBHOOK else f"outbox:{destination}"  # earlier releases had only the webhook's


class Delivery(Record):
    kind = "delivery"

    format: int = 2
    destination: str
    type: str
    data: dict[str, Any] = Field(default_factory=dict)
    """Masked already."""
    sealed: str = ""
    """What no reader of the store may see. It is dropped with the last try."""
    conversation_id: str | None = None
    """Those of one conversation and destination stand in a line, and only the first is sent."""
    thread_id: str | None = None
    """A helpdesk's conversation. Where there is one, the line is that one's."""
    place: str = ""
    """In that line: a stamp, which the outbox gives."""
    is_held: bool = False
    """It was due, but not the first in its line."""
    due: float = Field(default_factory=lambda: time.time())
    give_up_at: float = Field(default_factory=lambda: time.time() + PATIENCE_SECONDS)
    attempts: int = 0
    cause: str = ""
    """Why the last try failed."""
    failed_at: datetime | None = None
    """When it was given up. It is then kept for staff."""

    @classmethod
    def upgraded(cls, fields: dict[str, Any]) -> dict[str, Any]:
        give_up_at = datetime.fromisoformat(fields["created_at"]).timestamp() + PATIENCE_SECONDS
        return fields | {"destination": WEBHOOK, "give_up_at": give_up_at}

    @property
    def line(self) -> str | None:
        name = self.thread_id or self.conversation_id
        return name and f"outbox-line:{self.destination}:{name}"

    def listings(self) -> Iterable[tuple[str, str]]:
        if self.failed_at:
            yield UNDELIVERED, stamp(self.failed_at.timestamp()) + self.id
            return
        yield due_for(self.destination), stamp(self.due) + self.id
        if self.line:
            yield self.line, self.place + self.id


def given_up(delivery: Delivery, cause: str) -> tuple[Delivery, Notify]:
    """To be saved together: an open console hears of it."""
    failed = delivery.changed(failed_at=now(), cause=cause, sealed="")
    return failed, Notify(heard_by_staff("undelivered"), f"undelivered {delivery.id}")

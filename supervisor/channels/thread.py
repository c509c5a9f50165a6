"""Joins a helpdesk's conversation to one of ours, and remembers who is writing in it."""

import time
from collections.abc import Iterable
from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from supervisor.caller import GUEST_PREFIX, STAFF_PREFIX, Caller
from supervisor.channels.channel import Arrival, Place, Receipt, Sender
from supervisor.identity import is_user_id
from supervisor.store.records import Record, now
from supervisor.values import digest


def said_key(thread_id: str) -> str:
    return f"said:{thread_id}"


class Said(BaseModel):
    """The last message of ours that the customer was given."""

    turn_id: str | None
    """Set where it is the end of that turn's reply."""
    receipt: Receipt

    def came_before(self, arrival: Arrival) -> bool:
        return self.receipt.number < arrival.received.number and self.receipt.at <= arrival.written_at


class Thread(Record):
    """Its id is made from its place. Its `user` is the last that its writer was known to be, or else their guest."""

    kind = "thread"

    place: Place
    conversation_id: str = ""
    updated_at: datetime = Field(default_factory=now)

    first_proved: str = ""
    """A hash of the first user whom the helpdesk vouched for here."""
    is_proved: bool = False
    guest: str = ""
    """Who the writer is without proof. It is made from the contact, so another writer is another guest."""
    contact: str = ""

    email: str = ""
    """Where the guest asked for a code to be sent."""
    code_asked_at: float = 0
    signed_in_until: float = 0
    claims: dict[str, Any] = Field(default_factory=dict)

    @classmethod
    def first(cls, place: Place, sender: Sender) -> "Thread":
        return cls(id=place.thread_id, user="", place=place).written_by(sender)

    @property
    def kept_from(self) -> datetime:
        return self.updated_at

    def attached_keys(self) -> Iterable[str]:
        return [said_key(self.id)]

    def written_by(self, sender: Sender) -> "Thread":
        """Nothing of one writer's is left to the next.

        A helpdesk can keep its mark of proof on a conversation whose contact is merged into another, or edited.
        So only the first user whom it vouched for is believed.
        """
        user = sender.user if sender.user and is_user_id(sender.user) else None
        if user and not user.startswith(STAFF_PREFIX) and self.first_proved in ("", digest(user)):
            return self._anew(user=user, is_proved=True, contact="", first_proved=digest(user))
        guest = GUEST_PREFIX + digest(self.id, sender.contact, sender.mailbox)[:24]
        if guest == self.guest and not self.is_proved:
            return self
        return self._anew(user=guest, is_proved=False, guest=guest, contact=sender.contact)

    def caller(self, claim_names: Iterable[str] = ()) -> Caller:
        """With no roles. The helpdesk vouches for an id alone, so its user has no claims either."""
        if self.is_proved or time.time() < self.signed_in_until:
            return Caller(self.user, claims=dict.fromkeys(claim_names) | self.claims)
        return Caller(self.guest, guest=True, address=digest(self.place.channel, self.contact))

    def reaches(self, user: str, sender: Sender | None) -> bool:
        """Whether what is for that user may be said here, where the helpdesk now has that sender."""
        if user not in (self.user, self.guest):
            return False
        if not sender or user == self.guest:
            return True
        return sender.user == user if self.is_proved else sender.contact == self.contact

    def _anew(self, **fields: Any) -> "Thread":
        return self.changed(**fields, email="", signed_in_until=0, claims={})

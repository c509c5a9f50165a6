"""What a write to a ticket with an `Idempotency-Key` made. It is saved in that write's commit."""

from typing import Self

from supervisor.caller import Caller
from supervisor.conversations.transcript import Message
from supervisor.desk.notes import Note
from supervisor.desk.ticket import Ticket
from supervisor.errors import Invalid
from supervisor.settings import DAY
from supervisor.store.records import Change, Record, Records
from supervisor.values import digest


class Receipt(Record):
    kind = "ticket-receipt"
    lifetime = DAY

    request: str
    """A hash of the verb and the text. It leaves out `after`, which a second try may have moved on."""
    message: Message | None = None
    note_id: str | None = None

    @classmethod
    def of(cls, ticket: Ticket, staff: Caller, key: str | None, verb: str, text: str = "") -> Self | None:
        return cls(id=digest(ticket.id, staff.id, key), user=ticket.user, request=digest(verb, text)) if key else None


async def first_try(records: Records, receipt: Receipt | None) -> Receipt | None:
    """The receipt that is stored under the same key, if there is one."""
    earlier = await records.get(Receipt, receipt.id) if receipt else None
    if earlier and receipt and earlier.request != receipt.request:
        raise Invalid("This Idempotency-Key was used with another body.", code="idempotency_key_reused")
    return earlier


def keeping(receipt: Receipt | None, *, message: Message | None = None, note: Note | None = None) -> list[Change]:
    if not receipt:
        return []
    return [receipt.unchanged(), receipt.changed(message=message, note_id=note.id if note else None)]

"""The address at which a user can be mailed."""

from datetime import timedelta
from email.errors import MessageError
from email.headerregistry import Address as Mailbox

from supervisor.caller import Caller
from supervisor.errors import Invalid
from supervisor.store.records import Record, Records, now
from supervisor.values import digest
from supervisor.workspace.value_types import LONGEST_EMAIL

"""RFC 5321, 4.5.3.1."""
RENEWED_AFTER = timedelta(hours=1)


class Address(Record):
    """Its id is made from the user's, so a user has one."""

    kind = "address"

    email: str
    proved: bool
    """Someone else may read what is sent to one that is not."""

    def moved_to(self, user: str) -> None:
        """What a guest left is not proved, and must not get the user's mail."""


def checked_address(text: str) -> str:
    """One plain address, with no name or comment."""
    text = text.strip()
    try:
        is_plain = len(text) <= LONGEST_EMAIL and text.isprintable() and not set(text) & set(' "(),:;<>[]\\')
        if is_plain and "=?" not in text and Mailbox(addr_spec=text).addr_spec == text:  # =? begins an encoded word
            return text
    except (ValueError, IndexError, MessageError):
        pass
    raise Invalid("email: give one e-mail address, such as name@example.com.")


async def address_of(records: Records, user: str) -> Address | None:
    return await records.get(Address, digest(user))


async def set_address(records: Records, user: str, email: str, *, proved: bool) -> None:
    """One that is not proved never replaces one that is."""
    fresh = Address(id=digest(user), user=user, email=checked_address(email), proved=proved)
    records = await records.for_work_of(user)
    while True:
        if known := await address_of(records, user):
            is_same = (known.email, known.proved) == (fresh.email, proved)
            if known.proved > proved or (is_same and now() - known.created_at < RENEWED_AFTER):
                return
        if await records.update(known.changed(**dict(fresh)) if known else fresh):
            return


async def note_tokens_address(records: Records, caller: Caller) -> None:
    try:
        email = checked_address(caller.email)
    except Invalid:
        return
    await set_address(records, caller.id, email, proved=caller.email_is_proved)

"""Tells open pages that something has changed, in the commit that changes it. A notification holds no text."""

from collections.abc import Sequence

from supervisor.conversations.conversation import conversation_told
from supervisor.conversations.transcript import Told
from supervisor.store import Notify
from supervisor.store.records import Change, Record, Records
from supervisor.values import digest

KINDS = ("conversation", "action", "ticket")
CUSTOMER_SEES_OF_A_TICKET = ("status", "assignee", "unread")


def heard_by(user: str) -> str:
    return f"changes-of:{digest(user)}"


def heard_by_staff(kind: str) -> str:
    return f"changes:{kind}"


async def notifications(records: Records, changes: Sequence[Change]) -> list[Change]:
    """Each is about `KIND ID`."""
    found: list[tuple[str, str, str | None]] = []
    for change in changes:
        if isinstance(change, Record) and change.kind in KINDS:
            is_private = change.kind == "ticket" and not change.differs_in(CUSTOMER_SEES_OF_A_TICKET)
            found.append((change.kind, change.id, None if is_private else change.user))
        elif isinstance(change, Record) and change.kind == "run":
            found.append((change.kind, change.id, None))
        elif isinstance(change, Told) and (conversation := await conversation_told(records, change, changes)):
            found.append(("conversation", conversation.id, conversation.user))
            found += [("ticket", conversation.id, None)] if conversation.has_ticket else []
    return [
        *{Notify(heard_by_staff(kind), f"{kind} {id}") for kind, id, _ in found},
        *{Notify(heard_by(user), f"{kind} {id}") for kind, id, user in found if user},
    ]

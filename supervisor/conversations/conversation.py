"""What a conversation remembers from one turn to the next."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, Self

from pydantic import Field

from supervisor.caller import Caller
from supervisor.conversations.names import mark_of
from supervisor.conversations.results import ToolResult
from supervisor.conversations.transcript import Told, mailed_key, read_key, transcript_key
from supervisor.dialogue.format_1 import state_of
from supervisor.dialogue.state import State
from supervisor.errors import NotFound
from supervisor.store.ids import stamp
from supervisor.store.records import Backfill, Change, Record, Records, now

CONVERSATIONS, BY_ACTIVITY = "conversations", "conversations-by-activity"


def conversations_of(user: str) -> str:
    return f"{CONVERSATIONS}-of:{user}"


class Conversation(Record):
    kind = "conversation"
    backfills = (
        Backfill("by-user", CONVERSATIONS, lambda conversation: [conversation.owners_listing()]),
        Backfill("by-activity", CONVERSATIONS, lambda conversation: [conversation.staffs_listing()]),
    )

    format: int = 2
    guest: bool = False
    either_issuer: bool = False
    """Format 1 did not record whether `user` was a customer's id or a staff member's."""
    updated_at: datetime = Field(default_factory=now)
    language: str | None = None
    state: State = Field(default_factory=State)
    turn_id: str | None = None
    reply_id: str | None = None
    """The last turn, and its message in the transcript."""
    may_be_sensitive: bool = False
    """The next message may give or correct a sensitive value."""
    results: list[ToolResult] = Field(default_factory=list)
    """What tools returned lately. Kept only where there is a model to read it."""
    has_ticket: bool = False
    thread_id: str | None = None
    """Set where its customer writes in another helpdesk."""
    sealed: str = ""
    """Its sensitive values, and `state` where that may hold one, encrypted."""

    @classmethod
    def upgraded(cls, fields: dict[str, Any]) -> dict[str, Any]:
        last = {name: fields["expecting"][name] for name in ("turn_id", "reply_id")}
        return fields | last | {"either_issuer": True, "state": state_of(fields)}

    def belongs_to(self, caller: Caller) -> bool:
        return self.user == caller.id or (self.either_issuer and caller.may_be(self.user))

    def moved_to(self, user: str) -> Self:
        return self.changed(user=user, guest=False)

    @property
    def kept_from(self) -> datetime:
        return self.updated_at

    def attached_keys(self) -> Iterable[str]:
        return [transcript_key(self.id), read_key(self.id), mailed_key(self.id)]

    def listings(self) -> Iterable[tuple[str, str]]:
        return [(CONVERSATIONS, self.id), self.owners_listing(), self.staffs_listing()]

    def staffs_listing(self) -> tuple[str, str]:
        return BY_ACTIVITY, stamp(self.updated_at.timestamp()) + mark_of(self.user) + self.id

    def owners_listing(self) -> tuple[str, str]:
        return conversations_of(self.user), stamp(self.updated_at.timestamp()) + self.id

    @classmethod
    def indexes_of(cls, user: str) -> Iterable[str]:
        return [conversations_of(user)]


async def conversation_told(records: Records, told: Told, beside: Sequence[Change]) -> Conversation | None:
    """As it will be after the commit. None where it has expired, or its first turn is not saved yet."""
    saved = (each for each in beside if isinstance(each, Conversation) and each.id == told.conversation_id)
    return next(saved, None) or await records.get(Conversation, told.conversation_id)


async def conversation_of(records: Records, conversation_id: str, owner: Caller | None) -> Conversation:
    """With an `owner`, someone else's is not found."""
    conversation = await records.get(Conversation, conversation_id)
    if conversation is None or (owner and not conversation.belongs_to(owner)):
        raise NotFound("There is no such conversation.")
    return conversation

"""What a conversation remembers from one turn to the next."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from supervisor.caller import Caller
from supervisor.conversations.transcript import transcript_key
from supervisor.dialogue.state import Choice, Question, Request
from supervisor.errors import NotFound
from supervisor.store.records import Record, Records, now

CONVERSATIONS = "conversations"


class Expectation(BaseModel):
    """What the last reply left open. Every turn replaces it."""

    reply_id: str | None = None
    turn_id: str | None = None
    confirming: str | None = None
    """The action whose question ended the reply."""
    proposed: list[str] = Field(default_factory=list)
    person_offered: bool = False
    question: Question | None = None
    queued: list[Request] = Field(default_factory=list)
    """Further requests of the same message, to be served once the question is answered."""
    served: Request | None = None
    talking_to: str | None = None
    """The model or remote agent that wrote the reply."""
    it_asked: bool = False
    withdrawing: list[str] = Field(default_factory=list)
    """Requests that wait for staff. The reply asked whether to withdraw the first."""
    may_be_sensitive: bool = False
    """It asked something for a tool that takes a sensitive value."""


class Conversation(Record):
    kind = "conversation"

    format: int = 2
    guest: bool = False
    either_issuer: bool = False
    """Format 1 did not record whether `user` was a customer's id or a staff member's."""
    updated_at: datetime = Field(default_factory=now)
    language: str | None = None
    expecting: Expectation = Field(default_factory=Expectation)
    focus: dict[str, Any] = Field(default_factory=dict)
    shown: dict[str, list[Choice]] = Field(default_factory=dict)
    misses: int = 0
    has_ticket: bool = False
    sealed: str = ""
    """Its sensitive values, and `expecting` where that holds one, encrypted."""

    @classmethod
    def upgraded(cls, fields: dict[str, Any]) -> dict[str, Any]:
        return fields | {"either_issuer": True}

    def belongs_to(self, caller: Caller) -> bool:
        return self.user == caller.id or (self.either_issuer and caller.may_be(self.user))

    @property
    def kept_from(self) -> datetime:
        return self.updated_at

    def attached_keys(self) -> Iterable[str]:
        return [transcript_key(self.id)]

    def listings(self) -> Iterable[tuple[str, str]]:
        return [(CONVERSATIONS, self.id)]


async def conversation_of(records: Records, conversation_id: str, owner: Caller | None) -> Conversation:
    """With an `owner`, someone else's is not found."""
    conversation = await records.get(Conversation, conversation_id)
    if conversation is None or (owner and not conversation.belongs_to(owner)):
        raise NotFound("There is no such conversation.")
    return conversation

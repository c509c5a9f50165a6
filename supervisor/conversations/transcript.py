"""A conversation's messages: a log that turns, actions and staff all add to."""

from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field

from supervisor.store import Append, Store
from supervisor.store.ids import new_id
from supervisor.store.records import Records, Stored, now


class RemotePart(BaseModel):
    """What a remote agent was asked in a turn, and its answer. None stands for the whole message or reply."""

    agent: str
    asked: str | None = None
    answer: str | None = None


class Message(Stored):
    id: str = Field(default_factory=new_id)
    at: datetime = Field(default_factory=now)
    role: Literal["user", "assistant", "staff"]
    text: str
    author: str | None = None
    """The name of the member of staff who wrote it."""
    turn_id: str | None = None
    agents: list[str] = Field(default_factory=list)
    """Those that wrote a reply."""
    remote_parts: list[RemotePart] | None = None
    """Of a reply. Where none were recorded, a turn that one agent wrote is all that agent's."""
    action_id: str | None = None
    """Set where the message tells an action's outcome."""
    unprompted: bool | None = None
    """For an outcome: it did not come in answer to the customer's own yes or no, so they may not have seen it."""


class Told(Append):
    """The writing of a message, by which the sequels of a commit know it."""

    conversation_id: str
    message: Message


def transcript_key(conversation_id: str) -> str:
    return f"messages:{conversation_id}"


def read_key(conversation_id: str) -> str:
    """How many of its messages the customer has read."""
    return f"read:{conversation_id}"


def mailed_key(conversation_id: str) -> str:
    """How many of its messages there were when the customer was last mailed about it."""
    return f"mailed:{conversation_id}"


def telling(records: Records, conversation_id: str, message: Message) -> Told:
    """To be given to `Records.save`, which also tells open pages and the outbox."""
    told = Told(transcript_key(conversation_id), message.model_dump_json(), records.retention)
    told.conversation_id, told.message = conversation_id, message
    return told


async def read_messages(store: Store, conversation_id: str, start: int, count: int) -> list[Message]:
    return [Message.parse(raw) for raw in await store.log(transcript_key(conversation_id), start, count)]

"""What an adapter gives and does. Order, identity, consent, retries and crashes are seen to around it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar, Literal

from pydantic import BaseModel

from supervisor.values import digest

Holder = Literal["bot", "person", "nobody"]
"""Who has a conversation. Nobody has one that was closed."""


class Place(BaseModel, frozen=True):
    """A conversation in the helpdesk, and what its customer's end can show."""

    channel: str
    key: str
    """The adapter's own name for it."""
    medium: str = ""
    has_buttons: bool = False
    """Only where a press comes back with the button's value. Its label alone could be that of an older one."""
    is_mail: bool = False
    longest: int
    """Characters in one message."""

    @property
    def thread_id(self) -> str:
        return digest(self.channel, self.key)


class Sender(BaseModel, frozen=True):
    contact: str
    mailbox: str = ""
    """Of a mail: anyone who got a copy can answer in the contact's conversation."""
    user: str | None = None
    """Only where the helpdesk has proof of it."""


class Button(BaseModel, frozen=True):
    label: str
    value: str


class Receipt(BaseModel, frozen=True):
    """A message's place in the helpdesk's own order, and a time by its own clock. Ours is never compared with it."""

    number: int
    at: float


class Arrival(BaseModel):
    """Something that a customer sent."""

    id: str
    """The same each time that it comes."""
    kind: Literal["text", "press", "attachment", "unreadable", "unproved"]
    text: str = ""
    """Of a press, the button's value."""
    received: Receipt
    written_at: float
    """Earlier than it was received, where the sender's own device says so."""
    code_proof: str = ""
    """Stands for a sign-in code, which is taken out of the text before that is stored."""


@dataclass(frozen=True)
class Interjection:
    """A member of staff wrote to the customer."""

    id: str


@dataclass(frozen=True)
class Bounce:
    """The helpdesk took a message of ours, and then could not pass it on."""

    id: str
    text: str
    cause: str


@dataclass(frozen=True)
class Event:
    place: Place
    sender: Sender
    holder: Holder
    at: float
    """When that was so, by the helpdesk's clock."""
    news: Arrival | Interjection | Bounce | None = None


@dataclass(frozen=True)
class Sight:
    """A conversation as the helpdesk has it now. None is what it does not say."""

    holder: Holder | None = None
    sender: Sender | None = None
    can_reply: bool = True
    last: tuple[str, Receipt] | None = None
    """The mark of its last message, where that is ours."""


class Channel(ABC):
    """Its calls raise `NotReached` to be tried again, and any other `ToolFailed` for a refusal."""

    name: ClassVar[str]
    is_draft: bool
    """Staff get each reply as a note, and the customer gets nothing."""

    @abstractmethod
    async def look(self, place: Place) -> Sight: ...

    @abstractmethod
    async def say(self, place: Place, mark: str, text: str, buttons: Sequence[Button]) -> Receipt:
        """The text is plain, and must show as it is. The receipt's time is not before the message was taken."""

    @abstractmethod
    async def note(self, place: Place, mark: str, text: str) -> None:
        """For staff alone."""

    @abstractmethod
    async def hand_over(self, place: Place) -> None:
        """Puts it in the staff's queue."""

"""What a reader of the outbox must do. The outbox sees to order, retries, replicas and crashes."""

from abc import ABC, abstractmethod
from typing import ClassVar

from supervisor.conversations.conversation import Conversation
from supervisor.conversations.transcript import Message
from supervisor.journal.delivery import Delivery
from supervisor.store.records import Change


class Destination(ABC):
    name: ClassVar[str]
    at_once: ClassVar[int]
    """How many deliveries one process may have under way."""

    @property
    @abstractmethod
    def is_off(self) -> bool:
        """Then this replica neither writes nor sends anything for it."""

    async def deliveries_of(self, conversation: Conversation, message: Message) -> list[Delivery]:
        """Asked for every message that is added to a conversation. They are saved in the message's commit."""
        return []

    @abstractmethod
    async def send(self, delivery: Delivery) -> list[Change]:
        """Gives what is to be saved with the delivery's removal, with no `Check`. It must end in bounded time.

        It raises `NotReached` to be tried again, and any other `ToolFailed` to give up. Staff read the error's text.
        It may also find that nothing should be said any more, and send nothing.
        After a crash it is called again, so the far side should be given `delivery.id` to tell a repeat by.
        """

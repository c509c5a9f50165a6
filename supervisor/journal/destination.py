"""What a reader of the outbox must do. The outbox sees to order, retries, replicas and crashes."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from supervisor.conversations.conversation import Conversation
from supervisor.conversations.transcript import Message
from supervisor.journal.delivery import Delivery
from supervisor.store.records import Change


class Destination(ABC):
    name: str
    at_once: int
    """How many deliveries one process may have under way."""

    @property
    def is_off(self) -> bool:
        """Then this replica neither writes nor sends anything for it."""
        return False

    async def following(self, told: Sequence[tuple[Conversation, Message]], changes: Sequence[Change]) -> list[Change]:
        """Asked for every commit, with the messages that it adds. What it gives is saved in that commit."""
        return [each for conversation, message in told for each in await self.deliveries_of(conversation, message)]

    async def deliveries_of(self, conversation: Conversation, message: Message) -> list[Delivery]:
        """For a destination that needs to know of messages alone."""
        return []

    @abstractmethod
    async def send(self, delivery: Delivery) -> list[Change]:
        """Gives what is to be saved with the delivery's removal, with no `Check`. It must end in bounded time.

        It raises `NotReached` to be tried again, and any other `ToolFailed` to give up. Staff read the error's text.
        It may also find that nothing should be said any more, and send nothing.
        After a crash it is called again, so the far side should be given `delivery.id` to tell a repeat by.
        """

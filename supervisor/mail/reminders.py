"""Mails a customer the answers and decisions that they have not read after a few minutes."""

import time
from collections.abc import Callable

from supervisor.conversations.conversation import Conversation
from supervisor.conversations.transcript import Message, mailed_key
from supervisor.conversations.unread import may_be_news, unread_messages
from supervisor.journal.delivery import Delivery
from supervisor.journal.destination import Destination
from supervisor.languages import Phrases
from supervisor.mail.addresses import Address, address_of
from supervisor.runners.email import Mailer
from supervisor.settings import Settings
from supervisor.store import Put
from supervisor.store.allowance import one_more
from supervisor.store.records import Change, Records
from supervisor.workspace.config import Config

DAILY_TO_AN_UNPROVED_ADDRESS = 3
MOST_QUOTED = 20


class Reminders(Destination):
    """Each such message gets a delivery that waits. The first to come due mails all that is unread by then."""

    name, at_once = "reminder", 4

    def __init__(self, settings: Settings, config: Config, records: Records, mailer: Mailer, phrases: Phrases) -> None:
        self._settings, self._config, self._records = settings, config, records
        self._mailer, self._phrases = mailer, phrases

    @property
    def is_off(self) -> bool:
        return self._mailer.is_off or not self._settings.mail_unread_seconds

    async def deliveries_of(self, conversation: Conversation, message: Message) -> list[Delivery]:
        if conversation.thread_id or not (may_be_news(message) and _is_worth_a_mail(message)):
            return []
        waiting = Delivery(
            destination=self.name,
            type="unread",
            user=conversation.user,
            conversation_id=conversation.id,
            data={"message_id": message.id},
            due=time.time() + self._settings.mail_unread_seconds,
        )
        return [waiting]

    async def send(self, delivery: Delivery) -> list[Change]:
        store = self._records.store
        conversation = await self._records.get(Conversation, delivery.conversation_id or "")
        if not conversation or not (address := await address_of(self._records, conversation.user)):
            return []
        unread = await unread_messages(store, conversation.id)
        mailed = int(await store.get(mailed_key(conversation.id)) or 0)
        untold = [message for position, message in unread.items() if position >= mailed]
        if delivery.data["message_id"] not in (message.id for message in untold):
            return []
        # Whoever has an unproved address may never have asked for mail. One is enough until the customer is back.
        if not address.proved and (len(untold) < len(unread) or not await self._counted(delivery, address)):
            return []
        say = self._phrases.speaker(conversation.language or self._config.languages[0])
        subject = say("unread_subject", name=self._config.name)
        body = self._body(say, untold if address.proved else [])
        await self._mailer.write_to(conversation.user, delivery.id, address.email, subject, body)
        return [Put(mailed_key(conversation.id), str(max(unread) + 1), self._records.retention)]

    async def _counted(self, delivery: Delivery, address: Address) -> bool:
        """Against the mailbox's allowance for the day. Further tries of one mail count once."""
        if delivery.attempts > 1:
            return True
        local, _, domain = address.email.casefold().rpartition("@")
        limits = {f"{local.partition('+')[0].replace('.', '')}@{domain}": DAILY_TO_AN_UNPROVED_ADDRESS}
        adds = await one_more(self._records.store, self._config.zone, "reminders", limits)
        return adds is not None and await self._records.store.commit(*adds)

    def _body(self, say: Callable[..., str], messages: list[Message]) -> str:
        """The transcript's text is masked already."""
        opening = say("unread_opening" if messages else "unread_unproved", name=self._config.name)
        quoted = [message.text for message in messages[-MOST_QUOTED:]]
        return "\n\n".join(filter(None, [opening, *quoted, say("unread_closing"), self._settings.chat_url]))


def _is_worth_a_mail(message: Message) -> bool:
    """A staff member's answer, or an outcome. That a ticket was closed is not."""
    return message.role == "staff" or bool(message.unprompted)

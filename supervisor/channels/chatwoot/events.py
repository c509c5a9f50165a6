"""Checks that an event is Chatwoot's, and puts it in the terms of any channel."""

import hmac
import time

from pydantic import BaseModel, ValidationError

from supervisor.channels.buttons import VALUE
from supervisor.channels.channel import Arrival, Bounce, Event, Interjection, Place, Receipt, Sender
from supervisor.channels.chatwoot.mails import Mail
from supervisor.channels.chatwoot.markdown import unescaped
from supervisor.channels.chatwoot.shapes import Conversation, ConversationEvent, MessageEvent
from supervisor.errors import Invalid, Unauthenticated

NAME = "chatwoot"
TOLERANCE_SECONDS = 300
WIDGET, EMAIL, TELEGRAM = "Channel::WebWidget", "Channel::Email", "Channel::Telegram"
LONGEST = {WIDGET: 50_000, EMAIL: 50_000, "Channel::Api": 50_000, TELEGRAM: 4000, "Channel::Whatsapp": 4000}
LONGEST_ELSEWHERE = 950
"""Instagram takes the least, 1,000."""


class Named(BaseModel):
    event: str


def verified_time(secret: str, timestamp: str, signature: str, body: bytes) -> int:
    if not (timestamp and signature):
        raise Unauthenticated("The event is not signed. Chatwoot signs an agent bot's events from version 4.13 on.")
    expected = hmac.new(secret.encode(), b"%s.%s" % (timestamp.encode(), body), "sha256").hexdigest()
    if not hmac.compare_digest(f"sha256={expected}".encode(), signature.encode()):
        raise Unauthenticated("The signature is wrong. SUPERVISOR_CHATWOOT_SECRET must be the bot's webhook secret.")
    if not (timestamp.isdecimal() and len(timestamp) < 12) or abs(time.time() - int(timestamp)) > TOLERANCE_SECONDS:
        raise Unauthenticated(f"The event was not signed within {TOLERANCE_SECONDS} seconds of this server's time.")
    return int(timestamp)


def event_of(body: bytes, sent_at: int) -> Event | None:
    """None for a kind that says nothing of use. When a message is refused, Chatwoot gives it to staff itself."""
    try:
        name = Named.model_validate_json(body).event
        if name in ("message_created", "message_updated"):
            return _of_a_message(MessageEvent.model_validate_json(body), sent_at)
        if name in ("conversation_opened", "conversation_resolved", "conversation_status_changed"):
            return _of_a_conversation(ConversationEvent.model_validate_json(body), sent_at)
    except ValidationError as error:
        first = error.errors()[0]
        raise Invalid(f"{'.'.join(map(str, first['loc'])) or 'body'}: {first['msg']}") from None
    return None


def _of_a_conversation(conversation: ConversationEvent, sent_at: int) -> Event | None:
    """Some releases name the account only in the conversation's last message."""
    accounts = (
        [conversation.account.id] if conversation.account else [m.get("account_id") for m in conversation.messages]
    )
    if not accounts or type(accounts[0]) is not int:
        return None
    place, sender = _place(accounts[0], conversation), conversation.sender() or Sender(contact="")
    return Event(place, sender, conversation.holder, conversation.updated_at or sent_at)


def _of_a_message(message: MessageEvent, sent_at: int) -> Event:
    conversation, mail = message.conversation, message.content_attributes.email
    if not (sender := conversation.sender(mail.mailbox if mail and conversation.channel == EMAIL else "")):
        raise Invalid("conversation.meta.sender: the contact is missing.")
    news = None if message.private else _news(message, sent_at)
    at = conversation.updated_at or sent_at
    return Event(_place(message.account.id, conversation), sender, conversation.holder, at, news)


def _place(account: int, conversation: Conversation) -> Place:
    """WhatsApp, Messenger and LINE can show buttons too, but a press comes back as no more than its label."""
    medium = conversation.channel or ""
    return Place(
        channel=NAME,
        key=f"{account}/conversations/{conversation.id}",
        medium=medium,
        has_buttons=medium in (WIDGET, TELEGRAM),
        is_mail=medium == EMAIL,
        longest=LONGEST.get(medium, LONGEST_ELSEWHERE),
    )


def _news(message: MessageEvent, sent_at: int) -> Arrival | Interjection | Bounce | None:
    attributes = message.content_attributes
    if message.message_type == "incoming":
        return _written(message) if message.event == "message_created" else None
    if message.event == "message_created":
        by_staff = attributes.external_echo or (message.sender and message.sender.type == "user")
        by_rule = attributes.automation_rule_id or message.additional_attributes.get("campaign_id")
        is_a_person = message.message_type == "outgoing" and by_staff and not by_rule
        return Interjection(f"staff {message.id}") if is_a_person else None
    if attributes.external_error and attributes.mark:
        return Bounce(f"bounce {message.id}", unescaped(message.content or ""), str(attributes.external_error)[:200])
    match attributes.submitted_values:
        case [answer] if isinstance(answer.value, str) and VALUE.fullmatch(answer.value):
            # It has no time of its own. Taken for late, it cannot get ahead of words that take it back.
            received = Receipt(number=message.id, at=sent_at + 1)
            return Arrival(
                id=f"press {message.id} {answer.value}",
                kind="press",
                text=answer.value,
                received=received,
                written_at=sent_at,
            )
    return None


def _written(message: MessageEvent) -> Arrival | None:
    attributes, created_at, text = message.content_attributes, message.created_at.timestamp(), message.content or ""
    is_mail = message.conversation.channel == EMAIL
    mail = attributes.email or (
        Mail.model_validate({}) if is_mail or message.content_type == "incoming_email" else None
    )
    if mail and mail.is_automatic:
        return None
    elsewhere = mail.written_at if mail else attributes.external_created_at
    arrival = Arrival(
        id=str(message.id),
        kind="text",
        text=mail.new_text(text) if mail else text,
        received=Receipt(number=message.id, at=created_at),
        written_at=min(created_at, elsewhere) if isinstance(elsewhere, int | float) else created_at,
    )
    if message.attachments:
        arrival.kind = "attachment"
    elif mail and not is_mail:  # Chatwoot puts it down to the contact, whoever answered the mail
        arrival.kind = "unproved"
    elif attributes.is_unsupported or not arrival.text.strip():
        arrival.kind = "unreadable"
    elif message.conversation.channel == TELEGRAM and VALUE.fullmatch(text):  # there a press is a message
        arrival.kind = "press"
    return arrival if arrival.kind in ("text", "press") else arrival.model_copy(update={"text": ""})

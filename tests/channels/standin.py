"""A stand-in for Chatwoot, written from its API schema and its source. It refuses what they refuse of an agent bot."""

import hmac
import html
import itertools
import json
import re
import threading
import time
import uuid
from datetime import UTC, datetime
from typing import Literal

from markdown_it import MarkdownIt
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from tests.support.servers import MockService, eventually

TOKEN, SECRET, ACCOUNT = "bot-token-0123456789abcd", "bot-secret-0123456789abc", 3
ROUTE = re.compile(r"/api/v1/accounts/(\d+)/conversations/(\d+)(/\w+)?")
OF_A_BOT = {("GET", None), ("POST", "/messages"), ("POST", "/toggle_status")}
TYPES = {"incoming": 0, "outgoing": 1}
BOT, AGENT = {"id": 1, "name": "Bot", "type": "agent_bot"}, {"id": 9, "name": "An agent", "type": "user"}
MARKDOWN = MarkdownIt("commonmark", {"breaks": False}).enable(["strikethrough", "table"])


class Strict(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class Item(Strict):
    title: str
    value: str


class Items(BaseModel):
    items: list[Item] = Field(min_length=1)


class NewMessage(Strict):
    content: str = Field(max_length=150_000)
    message_type: Literal["outgoing"] = "outgoing"  # only an API inbox takes an incoming one
    private: bool = False
    content_type: Literal["text", "input_email", "cards", "input_select", "form", "article"] = "text"
    content_attributes: dict = {}


class NewStatus(Strict):
    status: Literal["open", "resolved", "pending", "snoozed"]


def signed(body, secret=SECRET, age=0):
    at = str(int(time.time()) - age)
    signature = hmac.new(secret.encode(), f"{at}.".encode() + body, "sha256").hexdigest()
    headers = {"X-Chatwoot-Timestamp": at, "X-Chatwoot-Signature": f"sha256={signature}"}
    return headers | {"X-Chatwoot-Delivery": str(uuid.uuid4()), "Content-Type": "application/json"}


def as_shown(content):
    """The HTML that a reader gets. A template or a mention in the content would have been acted on."""
    assert not re.search(r"\{[{%]|\(mention://", content), content
    return MARKDOWN.render(content)


def words_of(content):
    return html.unescape(re.sub(r"<[^>]*>", "", as_shown(content))).replace("\u2060", "").strip()


class Chatwoot(MockService):
    """`post(body, headers)` takes an event to the bot, and gives the status."""

    def __init__(self):
        super().__init__(self._answer)
        self.post, self.conversations, self.refused, self.ids = None, {}, [], itertools.count(1)
        self.settings = {"chatwoot_url": self.url, "chatwoot_token": TOKEN, "chatwoot_secret": SECRET}

    def send(self, event, **signing):
        body = json.dumps(event).encode()
        return self.post(body, signed(body, **signing))

    def echo(self, event):
        """Of what the bot did itself."""
        self.send(event)

    def _answer(self, request):
        found = ROUTE.fullmatch(request.path)
        if request.headers.get("api_access_token") != TOKEN or not found or (request.method, found[3]) not in OF_A_BOT:
            self.refused.append(request)
            return 401, {"error": "not for a bot"}
        if int(found[1]) != ACCOUNT or not (conversation := self.conversations.get(int(found[2]))):
            return 404, {"error": "not found"}
        try:
            return conversation.answer(found[3], request.body)
        except ValidationError as error:
            self.refused.append(request)
            return 422, {"error": str(error)}


class Conversation:
    """Its clock runs ahead by two seconds with each thing that the contact does, as if they had read and typed."""

    def __init__(self, chatwoot, identifier=None, channel="WebWidget", *, verified=True):
        self.chatwoot, self.id, self.channel = chatwoot, next(chatwoot.ids), f"Channel::{channel}"
        self.contact = {"id": next(chatwoot.ids), "identifier": identifier, "email": f"{identifier}@example.com"}
        self.verified, self.status, self.can_reply = verified and bool(identifier), "pending", True
        self.messages, self.ahead, self.lock = [], 0, threading.RLock()
        self.mishaps = []
        """For the bot's next messages: a status to answer, "lost" to take one and hang up, or an event to wait for."""
        self.bot_may_read = True
        chatwoot.conversations[self.id] = self

    def answer(self, path, body):
        if not path:
            return self._shown() if self.bot_may_read else (401, {"error": "not for a bot"})
        if path == "/toggle_status":
            self.chatwoot.echo(self._becoming(NewStatus.model_validate_json(body).status))
            return {"meta": {}, "payload": {"success": True, "conversation_id": self.id, "current_status": self.status}}
        fields = NewMessage.model_validate_json(body)
        if fields.content_type == "input_select":
            items = Items.model_validate(fields.content_attributes).items
            assert self.channel != "Channel::Telegram" or all(len(each.value.encode()) <= 64 for each in items)
        if isinstance(mishap := self.mishaps.pop(0) if self.mishaps else None, int):
            return mishap, {"error": "a mishap"}
        if isinstance(mishap, threading.Event):
            mishap.wait(30)
        message = self._add(**fields.model_dump(), sender=BOT)
        self.chatwoot.echo(self.event(message))
        return MockService.HANG_UP if mishap == "lost" else _stored(message)

    def _add(self, content, message_type, **fields):
        with self.lock:
            message = {"id": next(self.chatwoot.ids), "content": content, "message_type": message_type}
            defaults = {"private": False, "content_type": "text", "content_attributes": {}, "source_id": None}
            self.messages.append(message := message | defaults | {"created_at": time.time() + self.ahead} | fields)
            return message

    def _meta(self):
        return {"sender": self.contact | {"type": "contact"}, "assignee": None, "hmac_verified": self.verified}

    def _shown(self):
        last = _stored(self.messages[-1]) if self.messages else None
        known = {"id": self.id, "account_id": ACCOUNT, "status": self.status, "can_reply": self.can_reply}
        return known | {"meta": self._meta() | {"channel": self.channel}, "last_non_activity_message": last}

    def _pushed(self):
        last = [_stored(each) for each in self.messages[-1:]]
        known = {"id": self.id, "channel": self.channel, "status": self.status, "can_reply": self.can_reply}
        return known | {"meta": self._meta(), "messages": last, "updated_at": time.time() + self.ahead}

    def _becoming(self, status):
        self.status = status
        return self._pushed() | {"event": "conversation_status_changed"}

    def event(self, message, name="message_created"):
        at = datetime.fromtimestamp(message["created_at"], UTC).isoformat(timespec="milliseconds")
        where = {"account": {"id": ACCOUNT, "name": "Shop"}, "inbox": {"id": 1}, "conversation": self._pushed()}
        return message | where | {"event": name, "created_at": at.replace("+00:00", "Z")}

    def written(self, text, after=2, **fields):
        """The event, not yet sent."""
        self.ahead += after
        self.status = "pending" if self.status == "resolved" else self.status
        return self.event(self._add(text, "incoming", sender=self.contact, **fields))

    def mailed(self, new, history="", sender="someone@example.com", **more):
        whole = f"{new}\n\n{history}"
        mail = {"from": [sender], "text_content": {"full": whole, "reply": whole, "quoted": new}, "html_content": {}}
        return self.written(whole, content_type="incoming_email", content_attributes={"email": mail | more})

    def pressed(self, message, title):
        """The widget changes the bot's own message. Telegram sends the button's value as a new one."""
        assert message["content_type"] == "input_select" and not message["private"]
        (item,) = [each for each in message["content_attributes"]["items"] if title in each["title"]]
        if self.channel == "Channel::Telegram":
            return self.written(item["value"])
        message["content_attributes"] = message["content_attributes"] | {"submitted_values": [item]}
        return self.event(message, "message_updated")

    def staff_write(self, text, **fields):
        assert self.chatwoot.send(self.event(self._add(text, "outgoing", sender=AGENT, **fields))) == 204

    def staff_set(self, status):
        assert self.chatwoot.send(self._becoming(status)) == 204

    @property
    def replies(self):
        return [each for each in self.messages if each["sender"] is BOT and not each["private"]]

    @property
    def notes(self):
        return [words_of(each["content"]) for each in self.messages if each["sender"] is BOT and each["private"]]

    def answers_to(self, *events, count=1):
        before = len(self.replies)
        assert [self.chatwoot.send(event) for event in events] == [204] * len(events)
        eventually(lambda: len(self.replies) >= before + count)
        return [words_of(each["content"]) for each in self.replies[before:]]

    def say(self, text):
        return self.answers_to(self.written(text))[0]

    def press(self, message, title):
        return self.answers_to(self.pressed(message, title))[0]


def _stored(message):
    numbers = {"created_at": int(message["created_at"]), "message_type": TYPES[message["message_type"]]}
    return message | numbers | {"account_id": ACCOUNT}

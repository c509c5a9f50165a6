"""The webhook: signed news of actions, tickets and jobs, and on request of messages."""

import asyncio
import hmac
import re
import time
from collections.abc import Sequence
from typing import Any

import httpx2

from supervisor.conversations.conversation import Conversation
from supervisor.conversations.transcript import Message
from supervisor.errors import NotReached, SetupError
from supervisor.journal.delivery import WEBHOOK, Delivery
from supervisor.journal.destination import Destination
from supervisor.settings import Settings
from supervisor.store.records import Change, Record
from supervisor.values import as_json

VERSION = 1
TIMEOUT = 10
ON_REQUEST = {"messages", "tickets"}
OF_A_MESSAGE = {"id", "at", "role", "text", "author", "turn_id", "action_id"}
OF_A_TICKET = {"id", "user", "status", "assignee", "subject", "reason", "language"}


class Webhook(Destination):
    name, at_once = WEBHOOK, 20

    def __init__(self, settings: Settings, http: httpx2.AsyncClient) -> None:
        if settings.webhook_url and not settings.webhook_secret:
            raise SetupError("SUPERVISOR_WEBHOOK_URL needs SUPERVISOR_WEBHOOK_SECRET, to sign what is sent.")
        if settings.webhook_url and not re.match(r"(?i)https?://[^\s/]+\S*$", settings.webhook_url):
            raise SetupError("SUPERVISOR_WEBHOOK_URL must be like https://host/path.")
        self._url, self._secret = settings.webhook_url or "", (settings.webhook_secret or "").encode()
        self._http, self._also = http, set((settings.webhook_events or "").replace(",", " ").split())
        if unknown := self._also - ON_REQUEST:
            raise SetupError(f"SUPERVISOR_WEBHOOK_EVENTS takes messages and tickets, and not {min(unknown)}.")

    @property
    def is_off(self) -> bool:
        return not self._url

    def news(self, event: str, user: str, data: dict[str, Any]) -> list[Record]:
        """To be saved with the change that it tells of."""
        if self.is_off:
            return []
        return [
            Delivery(destination=WEBHOOK, user=user, type=event, data=data, conversation_id=data.get("conversation_id"))
        ]

    async def following(self, told: Sequence[tuple[Conversation, Message]], changes: Sequence[Change]) -> list[Change]:
        events: list[Change] = []
        for conversation, message in told if "messages" in self._also else ():
            where = {"conversation_id": conversation.id, "user": conversation.user}
            data = message.model_dump(mode="json", include=OF_A_MESSAGE) | where
            events += self.news("message.created", conversation.user, data)
        for ticket in changes if "tickets" in self._also else ():
            # One that is opened, or opened again, has an event of its own.
            if isinstance(ticket, Record) and ticket.kind == "ticket" and not ticket.differs_in(["opened_at"]):
                data = ticket.model_dump(mode="json", include=OF_A_TICKET) | {"conversation_id": ticket.id}
                event = "ticket.closed" if data["status"] == "closed" else "ticket.updated"
                is_news = ticket.differs_in(["status", "assignee", "subject", "user"])
                events += self.news(event, ticket.user, data) if is_news else []
        return events

    async def send(self, delivery: Delivery) -> list[Change]:
        event = {"version": VERSION, "id": delivery.id, "type": delivery.type, "at": delivery.created_at}
        body, sent_at = as_json(event | {"data": delivery.data}).encode(), int(time.time())
        signature = hmac.new(self._secret, b"%d.%s" % (sent_at, body), "sha256").hexdigest()
        headers = {"Content-Type": "application/json", "Supervisor-Signature": f"t={sent_at},v1={signature}"}
        try:
            async with (
                asyncio.timeout(TIMEOUT),
                self._http.stream("POST", self._url, content=body, headers=headers) as response,
            ):
                if not response.is_success:
                    raise NotReached(f"the webhook answered {response.status_code}")
        except (httpx2.HTTPError, httpx2.InvalidURL, TimeoutError) as error:
            raise NotReached(f"the webhook cannot be reached: {type(error).__name__}") from None
        return []

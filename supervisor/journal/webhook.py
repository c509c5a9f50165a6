"""The webhook: signed news of actions, tickets and jobs."""

import asyncio
import hmac
import re
import time
from typing import Any

import httpx2

from supervisor.errors import NotReached, SetupError
from supervisor.journal.delivery import WEBHOOK, Delivery
from supervisor.journal.destination import Destination
from supervisor.settings import Settings
from supervisor.store.records import Change, Record
from supervisor.values import as_json

VERSION = 1
TIMEOUT = 10


class Webhook(Destination):
    name, at_once = WEBHOOK, 20

    def __init__(self, settings: Settings, http: httpx2.AsyncClient) -> None:
        if settings.webhook_url and not settings.webhook_secret:
            raise SetupError("SUPERVISOR_WEBHOOK_URL needs SUPERVISOR_WEBHOOK_SECRET, to sign what is sent.")
        if settings.webhook_url and not re.match(r"(?i)https?://[^\s/]+\S*$", settings.webhook_url):
            raise SetupError("SUPERVISOR_WEBHOOK_URL must be like https://host/path.")
        self._url, self._secret = settings.webhook_url or "", (settings.webhook_secret or "").encode()
        self._http = http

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

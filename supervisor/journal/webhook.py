"""Tells the webhook. News is saved in the commit that makes it true, and sent at least once from there."""

import asyncio
import hmac
import logging
import re
import time
from collections.abc import Iterable
from typing import Any

import httpx2

from supervisor.errors import SetupError
from supervisor.settings import DAY, Settings
from supervisor.store.ids import stamp
from supervisor.store.records import Record, Records
from supervisor.values import as_json

OUTBOX = "outbox"
VERSION = 1
TIMEOUT = 10
GIVE_UP_AFTER = 3 * DAY
log = logging.getLogger(__name__)


class Delivery(Record):
    kind = "delivery"

    type: str
    data: dict[str, Any]
    due: float
    attempts: int = 0

    def listings(self) -> Iterable[tuple[str, str]]:
        return [(OUTBOX, stamp(self.due) + self.id)]


class Webhook:
    def __init__(self, settings: Settings, records: Records, http: httpx2.AsyncClient) -> None:
        if settings.webhook_url and not settings.webhook_secret:
            raise SetupError("SUPERVISOR_WEBHOOK_URL needs SUPERVISOR_WEBHOOK_SECRET, to sign what is sent.")
        if settings.webhook_url and not re.match(r"(?i)https?://[^\s/]+\S*$", settings.webhook_url):
            raise SetupError("SUPERVISOR_WEBHOOK_URL must be like https://host/path.")
        self._url, self._secret = settings.webhook_url or "", (settings.webhook_secret or "").encode()
        self._records, self._http = records, http

    def news(self, event: str, user: str, data: dict[str, Any]) -> list[Record]:
        """To be saved with the change that it tells of."""
        return [Delivery(user=user, type=event, data=data, due=time.time())] if self._url else []

    async def send_due(self) -> None:
        """What has been due longest goes first, so that fresh news cannot starve a backlog."""
        cursor, until = None, stamp(time.time())
        while self._url:
            due, cursor = await self._records.page(
                Delivery, OUTBOX, limit=20, cursor=cursor, ascending=True, until=until
            )
            await asyncio.gather(*map(self._attempt, due))
            if not cursor:
                return

    async def _attempt(self, delivery: Delivery) -> None:
        # Moving it on is the claim: one replica wins, and if that one dies the delivery comes due again.
        claimed = delivery.changed(due=time.time() + TIMEOUT + 1, attempts=delivery.attempts + 1)
        if not await self._records.update(claimed):
            return
        if not await self._post(claimed):
            if time.time() - claimed.created_at.timestamp() < GIVE_UP_AFTER:
                await self._records.update(claimed.changed(due=time.time() + min(2 ** (claimed.attempts - 1), 3600)))
                return
            log.error("The webhook did not take %s %s in three days. It is dropped.", claimed.type, claimed.id)
        await self._records.save(claimed.unchanged(), *self._records.removing(claimed))

    async def _post(self, delivery: Delivery) -> bool:
        event = {"version": VERSION, "id": delivery.id, "type": delivery.type, "at": delivery.created_at}
        body, sent_at = as_json(event | {"data": delivery.data}).encode(), int(time.time())
        signature = hmac.new(self._secret, b"%d.%s" % (sent_at, body), "sha256").hexdigest()
        headers = {"Content-Type": "application/json", "Supervisor-Signature": f"t={sent_at},v1={signature}"}
        try:
            async with (
                asyncio.timeout(TIMEOUT),
                self._http.stream("POST", self._url, content=body, headers=headers) as r,
            ):
                if not r.is_success:
                    log.warning("The webhook answered %s to %s %s.", r.status_code, delivery.type, delivery.id)
                return r.is_success
        except (httpx2.HTTPError, httpx2.InvalidURL, TimeoutError) as error:
            log.warning("The webhook could not be reached: %s", type(error).__name__)
            return False

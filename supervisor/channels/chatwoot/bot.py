"""The three calls that the bot makes: read a conversation, add a message, and set the status."""

import asyncio
import re
from collections.abc import Sequence
from typing import Any, TypeVar

import httpx2
from pydantic import BaseModel, ValidationError

from supervisor.channels.channel import Button, Channel, Event, Place, Receipt, Sight
from supervisor.channels.chatwoot.events import NAME, event_of, verified_time
from supervisor.channels.chatwoot.markdown import as_text
from supervisor.channels.chatwoot.shapes import MARK, Shown, Stored
from supervisor.errors import NotReached, SetupError, ToolFailed
from supervisor.runners.statuses import retry_after
from supervisor.settings import Settings

TIMEOUT = 10
LONGEST_NOTE = 50_000
MOST_BYTES = 8_000_000
"""A conversation comes with its last message twice, and a mail holds its text up to seven times."""
Shape = TypeVar("Shape", bound=BaseModel)


class Toggled(BaseModel):
    payload: dict[str, Any]


class Chatwoot(Channel):
    name = NAME

    def __init__(self, settings: Settings, http: httpx2.AsyncClient) -> None:
        url, token, secret = settings.chatwoot_url, settings.chatwoot_token, settings.chatwoot_secret
        if not (url and token and secret):
            raise SetupError("Set all of SUPERVISOR_CHATWOOT_URL, SUPERVISOR_CHATWOOT_TOKEN and _SECRET, or none.")
        if not re.fullmatch(r"(?i)https?://[^\s/?#@]+(/[^\s?#]*)?", url) or re.search(r"/(app|api)(/|$)", url[8:]):
            raise SetupError("SUPERVISOR_CHATWOOT_URL must be where Chatwoot starts, like https://chat.example.com.")
        if not (token.strip().isascii() and token.strip().isprintable()):
            raise SetupError("SUPERVISOR_CHATWOOT_TOKEN must be the bot's access token, and nothing else.")
        self._url, self._secret, self._http = url.rstrip("/"), secret.strip(), http
        self._headers, self.is_draft = {"api_access_token": token.strip()}, settings.chatwoot_draft

    def event_of(self, timestamp: str, signature: str, body: bytes) -> Event | None:
        return event_of(body, verified_time(self._secret, timestamp, signature, body))

    async def look(self, place: Place) -> Sight:
        try:
            shown = await self._call(Shown, place)
        except ToolFailed as error:
            if error.http_status == 401:  # not every release lets a bot read. A wrong token fails at the next call
                return Sight()
            raise
        last = shown.last_non_activity_message
        marked = (last.content_attributes.mark, _receipt(last)) if last and last.content_attributes.mark else None
        return Sight(shown.holder, shown.sender(), shown.can_reply is not False, marked)

    async def say(self, place: Place, mark: str, text: str, buttons: Sequence[Button]) -> Receipt:
        message = _message(as_text(text, place.medium), mark, private=False)
        if buttons:
            message["content_type"] = "input_select"
            message["content_attributes"]["items"] = [{"title": each.label, "value": each.value} for each in buttons]
        return _receipt(await self._call(Stored, place, "/messages", message))

    async def note(self, place: Place, mark: str, text: str) -> None:
        await self._call(Stored, place, "/messages", _message(as_text(text[:LONGEST_NOTE]), mark, private=True))

    async def hand_over(self, place: Place) -> None:
        await self._call(Toggled, place, "/toggle_status", {"status": "open"})

    async def _call(self, shape: type[Shape], place: Place, path: str = "", body: Any = None) -> Shape:
        url = f"{self._url}/api/v1/accounts/{place.key}{path}"
        try:
            async with asyncio.timeout(TIMEOUT):
                response = await self._http.request("POST" if body else "GET", url, json=body, headers=self._headers)
        except (httpx2.HTTPError, httpx2.InvalidURL, TimeoutError) as error:
            raise NotReached(f"Chatwoot cannot be reached: {type(error).__name__}") from None
        if (status := response.status_code) >= 500 or status in (408, 429):
            raise NotReached(f"Chatwoot answered {status}", retry_after=retry_after(response))
        if not response.is_success:
            hint = {401: "_TOKEN, and that no proxy drops the header api_access_token", 301: "_URL", 308: "_URL"}
            advice = f". Check SUPERVISOR_CHATWOOT{hint[status]}" if status in hint else ""
            raise ToolFailed(f"Chatwoot answered {status}{advice}", http_status=status)
        try:
            return shape.model_validate_json(response.content)
        except ValidationError:
            raise ToolFailed("the answer is not Chatwoot's. Check SUPERVISOR_CHATWOOT_URL") from None


def _message(content: str, mark: str, *, private: bool) -> dict[str, Any]:
    return {"content": content, "message_type": "outgoing", "private": private, "content_attributes": {MARK: mark}}


def _receipt(message: Stored) -> Receipt:
    """Its time is cut to the second."""
    return Receipt(number=message.id, at=message.created_at + 1)

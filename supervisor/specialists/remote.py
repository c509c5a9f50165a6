"""An agent deployed elsewhere, behind an OpenAI-compatible endpoint."""

import time
from collections.abc import Sequence
from datetime import tzinfo

import httpx2
from pydantic_ai.messages import ModelRequest, TextPart, UserPromptPart
from pydantic_ai.models import ModelRequestParameters
from pydantic_ai.models.openai import OpenAIChatModel
from pydantic_ai.providers.openai import OpenAIProvider

from supervisor.bounded import bounded
from supervisor.conversations.transcript import Message
from supervisor.dialogue.commands import Delegate
from supervisor.errors import ModelFailed
from supervisor.gate.context import CallContext
from supervisor.journal.calls import Call
from supervisor.llm.access import as_history
from supervisor.llm.metered import MeteredModel
from supervisor.llm.providers import MAX_ANSWER_BYTES, priced
from supervisor.llm.spending import DailySpend
from supervisor.runners.http import assertion_header
from supervisor.settings import Settings
from supervisor.specialists.parts import Part
from supervisor.store.records import Records
from supervisor.workspace.agents import Remote
from supervisor.workspace.base import expand

MAX_REPLY_CHARACTERS = 16_000
PLAIN_HEADERS = {"host", "accept", "accept-encoding", "content-type", "content-length", "user-agent"}


class RemoteAgent:
    """It gets no tools and only its own turns of the conversation. It is tried once, since it may act on its side."""

    def __init__(self, spec: Remote, settings: Settings, records: Records, zone: tzinfo) -> None:
        self._key = {"Authorization": f"Bearer {expand(spec.api_key)}"} if spec.api_key else {}
        own = [*self._key, *([spec.as_user.header] if spec.as_user else [])]
        self._allowed = PLAIN_HEADERS | {name.lower() for name in own}
        hooks = bounded(MAX_ANSWER_BYTES)
        hooks["request"].append(self._strip)
        http = httpx2.AsyncClient(timeout=httpx2.Timeout(None, connect=5), event_hooks=hooks)
        url = expand(spec.url).rstrip("/").removesuffix("/chat/completions")
        provider = OpenAIProvider(base_url=url, api_key="unused", http_client=http)
        self._model = priced(OpenAIChatModel(spec.model, provider=provider), spec.price_input, spec.price_output)
        self._spec, self._settings, self._records, self._zone = spec, settings, records, zone

    async def _strip(self, request: httpx2.Request) -> None:
        """The SDK adds what OPENAI_* variables hold for another host, and cookies from another user's turn."""
        for name in set(request.headers) - self._allowed:
            del request.headers[name]

    async def serve(self, context: CallContext, request: Delegate, history: Sequence[Message]) -> list[Part]:
        daily = DailySpend(self._records.store, self._settings, context.caller.account, self._zone)
        model = MeteredModel([self._model], context.budget, self._settings.max_output_tokens, daily, tries=1)
        own_turns = {message.turn_id for message in history if message.agents == [request.agent]}
        messages = as_history([message for message in history if message.turn_id in own_turns], model)
        where = {"conversation_id": context.conversation_id, "turn_id": context.turn_id}
        record = Call(user=context.caller.id, agent=request.agent, tool="remote", arguments={}, **where)
        await (records := context.records or self._records).save(record)
        text, started = "", time.monotonic()
        try:
            response = await model.request(
                [*messages, ModelRequest([UserPromptPart(context.masker.text(request.text))])],
                {"extra_headers": self._key | assertion_header(self._spec.as_user, context.caller)},
                ModelRequestParameters(),
            )
            text = "".join(part.content for part in response.parts if isinstance(part, TextPart)).strip()
        finally:
            outcome, seconds = "ok" if text else "error", round(time.monotonic() - started, 6)
            await records.save(record.changed(status="completed", outcome=outcome, seconds=seconds))
        if not text:
            raise ModelFailed("The remote agent gave no text.")
        return [Part("answered", text[:MAX_REPLY_CHARACTERS])]

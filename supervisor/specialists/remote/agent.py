"""One call to a deployed agent: what it is shown, what that may cost, and its record."""

import time
from collections.abc import Iterator, Sequence
from datetime import tzinfo

from pydantic_ai.messages import ModelRequest, UserPromptPart
from pydantic_ai.models import ModelRequestParameters

from supervisor.conversations.transcript import Message, RemotePart
from supervisor.dialogue.commands import Delegate
from supervisor.errors import ModelFailed
from supervisor.gate.context import CallContext
from supervisor.journal.calls import Call
from supervisor.llm.access import as_history
from supervisor.llm.metered import MeteredModel
from supervisor.llm.providers import priced
from supervisor.llm.spending import DailySpend
from supervisor.runners.http import assertion_header
from supervisor.settings import Settings
from supervisor.specialists.remote.endpoint import Endpoint
from supervisor.store.records import Records
from supervisor.workspace.agents import Remote


class RemoteAgent:
    """It gets no tools and only its own part of the conversation. It is tried once, since it may act on its side."""

    def __init__(self, spec: Remote, settings: Settings, records: Records, zone: tzinfo) -> None:
        self._model = priced(Endpoint(spec), spec.price_input, spec.price_output)
        self._spec, self._settings, self._records, self._zone = spec, settings, records, zone

    async def answer(self, context: CallContext, request: Delegate, history: Sequence[Message]) -> str:
        daily = DailySpend(self._records.store, self._settings, context.caller.account, self._zone)
        model = MeteredModel([self._model], context.budget, self._settings.max_output_tokens, daily, tries=1)
        messages = as_history(list(_seen_by(request.agent, history)), model)
        where = {"conversation_id": context.conversation_id, "turn_id": context.turn_id}
        record = Call(user=context.caller.id, agent=request.agent, tool="remote", arguments={}, **where)
        await (records := context.records or self._records).save(record)
        text, started = "", time.monotonic()
        try:
            response = await model.request(
                [*messages, ModelRequest([UserPromptPart(context.masker.text(request.text))])],
                {"extra_headers": assertion_header(self._spec.as_user, context.caller)},
                ModelRequestParameters(),
            )
            text = response.text or ""
        finally:
            outcome, seconds = "ok" if text else "error", round(time.monotonic() - started, 6)
            await records.save(record.changed(status="completed", outcome=outcome, seconds=seconds))
        if not text:
            raise ModelFailed("The remote agent gave no text.")
        return text


def _seen_by(agent: str, history: Sequence[Message]) -> Iterator[Message]:
    """What it was asked and what it answered, and nothing else that those turns held."""
    said = {message.turn_id: message.text for message in history if message.role == "user"}
    for reply in history:
        whole = [RemotePart(agent=agent)] * (reply.agents == [agent])
        for part in whole if reply.remote_parts is None else reply.remote_parts:
            if part.agent == agent and (asked := part.asked or said.get(reply.turn_id)):
                yield Message(role="user", text=asked)
                yield Message(role="assistant", text=part.answer or reply.text)

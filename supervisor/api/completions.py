"""The supervisor as an OpenAI-compatible model. Of a client's history, only the last reply's reference is believed."""

from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import StreamingResponse
from pydantic import ValidationError

from supervisor.api.access import Anyone, services_of
from supervisor.api.chat import idempotency_key
from supervisor.api.events import HEARTBEAT, STREAM_HEADERS, RunningTurn
from supervisor.api.openai_wire import (
    MODEL,
    CompletionMessage,
    CompletionRequest,
    OpenAIRoute,
    completion,
    completion_stream,
)
from supervisor.api.references import Reference
from supervisor.caller import Caller
from supervisor.conversations.conversation import Conversation
from supervisor.conversations.transcript import read_messages
from supervisor.errors import Invalid, SupervisorError
from supervisor.services import Services
from supervisor.turns.replays import Key
from supervisor.turns.service import MAX_MESSAGE_CHARACTERS, ChatRequest
from supervisor.turns.view import TurnView
from supervisor.values import as_json, digest

router = APIRouter(prefix="/v1", tags=["openai"], route_class=OpenAIRoute)
NEWS_WITHIN_MESSAGES = 100


@router.get("/models")
async def list_models(_: Anyone) -> dict[str, Any]:
    return {"object": "list", "data": [{"id": MODEL, "object": "model", "created": 0, "owned_by": MODEL}]}


@router.post("/chat/completions", responses={200: {"content": {"text/event-stream": {}}}})
async def chat_completions(body: CompletionRequest, caller: Anyone, request: Request) -> Response:
    """One turn, in OpenAI's format. Send each reply back unchanged: its last line names the conversation."""
    services = services_of(request)
    spoken = [message for message in body.messages if message.role in ("user", "assistant")]
    if not spoken or spoken[-1].role != "user":
        raise Invalid("messages: the last one must be the user's.")
    earlier = await _last_reply(services, caller, spoken)
    key = idempotency_key(request) or _implied_key(spoken, request)
    running = RunningTurn(services, caller, _chat(spoken[-1].text, earlier), key)

    async def answer() -> str:
        turn = await running.result()
        news = await _news(services, earlier, turn) if earlier else []
        text = "\n\n".join(filter(None, [*news, turn.reply]))
        text = text or services.gate.phrases.say(turn.language, "already_handed_off")
        text = Reference(turn.conversation_id, turn.turn_id, text).signed(services.settings.secret(), caller.id)
        return completion_stream(turn, text, body.stream_options) if body.stream else as_json(completion(turn, text))

    if body.stream and not await running.ends_within_a_heartbeat():
        return StreamingResponse(_kept_alive(running, answer), media_type="text/event-stream", headers=STREAM_HEADERS)
    return Response(await answer(), media_type="text/event-stream" if body.stream else "application/json")


async def _kept_alive(running: RunningTurn, answer: Callable[[], Awaitable[str]]) -> AsyncIterator[str]:
    """Text is released only once it is checked, so until then there is only the heartbeat."""
    yield HEARTBEAT
    while not await running.ends_within_a_heartbeat():
        yield HEARTBEAT
    try:
        yield await answer()
    except SupervisorError as error:
        yield f"data: {as_json({'error': {'message': str(error), 'type': error.code, 'code': error.code}})}\n\n"


def _implied_key(spoken: list[CompletionMessage], request: Request) -> Key:
    """OpenAI's clients retry by themselves, with no key, and count their tries in a header."""
    is_retry = request.headers.get("x-stainless-retry-count", "0") != "0"
    return Key(digest([message.text for message in spoken[-2:]]), implied=True, is_retry=is_retry)


async def _last_reply(services: Services, caller: Caller, spoken: list[CompletionMessage]) -> Reference | None:
    """None starts a new conversation, in which there is nothing to say yes to."""
    echoed = next((message.text for message in reversed(spoken) if message.role == "assistant"), "")
    reference = Reference.found_in(echoed, services.settings.secret(), caller.id)
    still_kept = reference and await services.records.get(Conversation, reference.conversation_id)
    return reference if still_kept else None


def _chat(message: str, earlier: Reference | None) -> ChatRequest:
    place = {"conversation_id": earlier.conversation_id, "reply_to": earlier.turn_id} if earlier else {}
    try:
        return ChatRequest.model_validate({"message": message} | place)
    except ValidationError:
        raise Invalid(f"messages: the last one must have 1 to {MAX_MESSAGE_CHARACTERS:,} characters of text.") from None


async def _news(services: Services, earlier: Reference, turn: TurnView) -> list[str]:
    """What staff have said, and how actions ended, since the client's last reply. It has no other way to hear."""
    within = NEWS_WITHIN_MESSAGES
    messages = await read_messages(services.records.store, turn.conversation_id, -within, within)
    start = max((at for at, message in enumerate(messages) if message.turn_id == earlier.turn_id), default=0)
    told = [message.text for message in messages[start:] if message.role == "staff" or message.action_id]
    return [text for text in told if not any(_has_paragraph(reply, text) for reply in (earlier.text, turn.reply))]


def _has_paragraph(reply: str, text: str) -> bool:
    return f"\n{text}\n" in "\n{}\n".format("\n".join(reply.splitlines()))

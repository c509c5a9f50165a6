"""OpenAI's chat-completions format: the little that is read of a request, and how answers and errors look."""

import json
import time
from collections.abc import Awaitable, Callable
from typing import Any

from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import BaseModel, Field

from supervisor.errors import SupervisorError
from supervisor.turns.view import TurnView
from supervisor.values import as_json

MODEL = "supervisor"


class ContentPart(BaseModel):
    text: str | None = None


class CompletionMessage(BaseModel):
    role: str
    content: str | list[ContentPart] | None = None

    @property
    def text(self) -> str:
        if isinstance(self.content, list):
            return "\n".join(part.text for part in self.content if part.text)
        return self.content or ""


class StreamOptions(BaseModel):
    include_usage: bool | None = None


class CompletionRequest(BaseModel):
    """Other fields, `model` among them, are ignored."""

    messages: list[CompletionMessage] = Field(min_length=1)
    stream: bool | None = None
    stream_options: StreamOptions | None = None


def completion(turn: TurnView, text: str) -> dict[str, Any]:
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": "stop"}
    return _head(turn, "chat.completion") | {"choices": [choice], "usage": _usage(turn)}


def completion_stream(turn: TurnView, text: str, options: StreamOptions | None) -> str:
    chunks: list[dict[str, Any]] = [
        {"choices": [{"index": 0, "delta": {"role": "assistant", "content": text}, "finish_reason": None}]},
        {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]},
    ]
    chunks += [{"choices": [], "usage": _usage(turn)}] if options and options.include_usage else []
    head = _head(turn, "chat.completion.chunk")
    return "".join(f"data: {as_json(head | chunk)}\n\n" for chunk in chunks) + "data: [DONE]\n\n"


class OpenAIRoute(APIRoute):
    """Adds to each problem the `error` member in which OpenAI's clients look for a message."""

    def get_route_handler(self) -> Callable[[Request], Any]:
        handle: Callable[[Request], Awaitable[Response]] = super().get_route_handler()

        async def with_error_member(request: Request) -> Response:
            try:
                return await handle(request)
            except (SupervisorError, RequestValidationError) as error:
                kind = SupervisorError if isinstance(error, SupervisorError) else RequestValidationError
                answer: Response = await request.app.exception_handlers[kind](request, error)
            problem = json.loads(bytes(answer.body))
            problem["error"] = {"message": problem["detail"], "type": problem["code"], "code": problem["code"]}
            del answer.headers["content-length"]
            return Response(as_json(problem), answer.status_code, answer.headers)

        return with_error_member


def _head(turn: TurnView, kind: str) -> dict[str, Any]:
    return {"id": f"chatcmpl-{turn.turn_id}", "object": kind, "created": int(time.time()), "model": MODEL}


def _usage(turn: TurnView) -> dict[str, int]:
    read, written = turn.usage.input_tokens, turn.usage.output_tokens
    return {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}

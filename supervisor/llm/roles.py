"""Makes the customer and the assistant speak in turn. Many chat templates refuse two messages in a row from either."""

from collections.abc import Sequence
from dataclasses import replace

from pydantic_ai.messages import (
    ModelMessage,
    ModelRequest,
    ModelRequestPart,
    ModelResponse,
    UserContent,
    UserPromptPart,
)


def alternating(messages: Sequence[ModelMessage]) -> list[ModelMessage]:
    joined: list[ModelMessage] = []
    for message in messages:
        last = joined[-1] if joined else None
        if isinstance(message, ModelRequest) and isinstance(last, ModelRequest):
            joined[-1] = replace(message, parts=_with_prompts_joined([*last.parts, *message.parts]))
        elif isinstance(message, ModelRequest):
            joined.append(replace(message, parts=_with_prompts_joined(message.parts)))
        elif isinstance(last, ModelResponse):
            joined[-1] = replace(message, parts=[*last.parts, *message.parts])
        else:
            joined.append(message)
    return joined


def _with_prompts_joined(parts: Sequence[ModelRequestPart]) -> list[ModelRequestPart]:
    joined: list[ModelRequestPart] = []
    for part in parts:
        if joined and isinstance(last := joined[-1], UserPromptPart) and isinstance(part, UserPromptPart):
            joined[-1] = replace(part, content=_both(last.content, part.content))
        else:
            joined.append(part)
    return joined


def _both(first: str | Sequence[UserContent], second: str | Sequence[UserContent]) -> str | list[UserContent]:
    if isinstance(first, str) and isinstance(second, str):
        return f"{first}\n\n{second}"
    return [item for content in (first, second) for item in ([content] if isinstance(content, str) else content)]

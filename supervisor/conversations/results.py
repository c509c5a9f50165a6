"""What a tool returned, as a conversation keeps it for a model to read in later turns."""

from typing import Any, Literal

from pydantic import BaseModel

from supervisor.conversations.cards import mask_cards
from supervisor.conversations.masking import Masker
from supervisor.values import as_json, plain

MOST_RESULTS, MOST_BYTES, MOST_BYTES_OF_ONE = 12, 16_000, 8_000


class ToolResult(BaseModel, frozen=True):
    turn_id: str
    rights: str
    """A hash of who the caller was, with their roles and claims. No other caller's model may read it."""
    agent: str
    tool: str
    arguments: dict[str, Any]
    outcome: Literal["ok", "empty"]
    rows: list[dict[str, Any]]
    text: str
    cut: bool = False

    @property
    def size(self) -> int:
        return len(as_json([self.arguments, self.rows, self.text]).encode())

    def masked(self, masker: Masker) -> "ToolResult":
        held = _without_cards(plain({"arguments": self.arguments, "rows": self.rows, "text": self.text}))
        return self.model_copy(update=masker.values(held) if masker else held)

    def shortened(self) -> "ToolResult":
        """The text goes first: it only words the rows."""
        if self.size <= MOST_BYTES_OF_ONE:
            return self
        short = self.model_copy(update={"text": ""})
        while short.size > MOST_BYTES_OF_ONE and short.rows:
            short = short.model_copy(update={"rows": short.rows[: len(short.rows) * 3 // 4], "cut": True})
        return short


def to_keep(results: list[ToolResult], masker: Masker) -> list[ToolResult]:
    """The latest of each call, oldest first. All are masked anew, since a value may only now be known as sensitive."""
    kept: dict[str, ToolResult] = {}
    room = MOST_BYTES
    for result in reversed(results):
        if len(kept) < MOST_RESULTS and (call := as_json([result.tool, result.arguments])) not in kept:
            short = result.masked(masker).shortened()
            if (room := room - short.size) < 0:
                break
            kept[call] = short
    return list(kept.values())[::-1]


def _without_cards(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_cards(inner) for key, inner in value.items()}
    if isinstance(value, list):
        return [_without_cards(inner) for inner in value]
    return masked if isinstance(value, str | int) and (masked := mask_cards(str(value))) != str(value) else value

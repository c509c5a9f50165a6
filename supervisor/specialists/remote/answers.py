"""What a deployed agent answers, whole or streamed: a chat completion, a Response, or MLflow's ChatAgent messages.

The SDKs' own types refuse much of this, since agents leave out what a provider always sends.
"""

from dataclasses import dataclass, field

from pydantic import AliasChoices, BaseModel, Field, NonNegativeInt
from pydantic_ai.messages import FinishReason

SPOKEN = ("text", "output_text", "refusal")
ENDINGS: dict[str, FinishReason] = {
    **dict.fromkeys(("length", "max_output_tokens"), "length"),
    "content_filter": "content_filter",
    **dict.fromkeys(("error", "failed", "cancelled", "incomplete", "in_progress", "queued", "tool_calls"), "error"),
}
"""Any other word says that the answer is whole."""


class Block(BaseModel):
    type: str = "text"
    text: object = None
    refusal: str | None = None


class Item(BaseModel):
    """A message, a piece of one, or a step of the agent's own work."""

    id: str | None = None
    type: str | None = None
    role: str | None = None
    content: str | list[Block] | None = None
    refusal: str | None = None
    tool_calls: list[object] | None = None

    @property
    def is_work(self) -> bool:
        """A call of one of its tools, or the result. No user is meant to see those."""
        return bool(self.tool_calls) or self.role not in (None, "assistant") or self.type not in (None, "message")

    @property
    def text(self) -> str:
        if not isinstance(self.content, list):
            return self.content or self.refusal or ""
        said = (block.refusal or block.text for block in self.content if block.type in SPOKEN)
        return "".join(text for text in said if isinstance(text, str))


class Choice(BaseModel):
    message: Item | None = None
    delta: Item | None = None
    finish_reason: str | None = None


class Usage(BaseModel):
    read: NonNegativeInt | None = Field(None, validation_alias=AliasChoices("input_tokens", "prompt_tokens"))
    written: NonNegativeInt | None = Field(None, validation_alias=AliasChoices("output_tokens", "completion_tokens"))


class Body(BaseModel):
    """A whole answer, or one event of a stream."""

    type: str = ""
    choices: list[Choice] | None = None
    messages: list[Item] | None = None
    output: list[Item] | None = None
    response: "Body | None" = None
    item: Item | None = None
    item_id: str | None = None
    delta: object = None
    status: object = None
    finish_reason: str | None = None
    incomplete_details: dict[str, str | None] | None = None
    usage: Usage | None = None
    error: object = None


@dataclass
class Answer:
    usage: Usage = field(default_factory=lambda: Usage.model_validate({}))
    ending: FinishReason = "stop"
    is_finished: bool = False
    """Whether a stream has said so. One that merely stops may have been cut."""
    _items: dict[object, Item] = field(default_factory=dict)
    _pieces: dict[object, list[str]] = field(default_factory=dict)

    @property
    def text(self) -> str:
        texts = ("".join(self._pieces[key]).strip() for key, item in self._items.items() if not item.is_work)
        return "\n\n".join(filter(None, texts))

    def take(self, body: Body) -> None:
        self.usage = body.usage or self.usage
        if body.error or body.type == "error":
            self.ending = "error"
        if body.type in ("response.completed", "response.incomplete", "response.failed"):
            self._end(body.type.removeprefix("response."))
            self.take(body.response or Body())
        elif body.type == "response.output_text.delta":
            self._add(Item(id=body.item_id, content=str(body.delta or "")))
            self.is_finished = False
        elif body.type == "response.output_item.done" and body.item:
            self._items.pop(None, None)
            self._put(body.item.id or len(self._items), body.item)
            self.is_finished = not body.item.is_work  # MLflow sends no `response.completed`
        elif not body.type.startswith("response."):
            self._take_messages(body)

    def _take_messages(self, body: Body) -> None:
        choice = body.choices[0] if body.choices else Choice()
        if whole := body.output or body.messages or ([choice.message] if choice.message else []):
            # Some agents send the conversation back, with their answer at its end.
            asked = max((place for place, item in enumerate(whole) if item.role == "user"), default=-1)
            self._items.clear()
            for place, item in enumerate(whole[asked + 1 :]):
                self._put(place, item)
        elif piece := choice.delta or (Item.model_validate(body.delta) if body.delta else None):
            self._add(piece)
        cause = (body.incomplete_details or {}).get("reason")
        if word := choice.finish_reason or body.finish_reason or body.status:
            self._end(cause if cause in ENDINGS else str(word))

    def _put(self, key: object, item: Item) -> None:
        self._items[key], self._pieces[key] = item, [item.text]

    def _add(self, piece: Item) -> None:
        if piece.id not in self._items:
            self._put(piece.id, piece)
        else:
            self._items[piece.id] = piece if piece.is_work else self._items[piece.id]
            self._pieces[piece.id].append(piece.text)

    def _end(self, word: str | None) -> None:
        self.is_finished, self.ending = True, ENDINGS.get(word or "", self.ending)

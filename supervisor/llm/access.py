"""Gives each turn the configured model, metered against that turn's budget."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import tzinfo

from pydantic_ai.messages import ModelMessage, ModelRequest, ModelResponse, TextPart, UserPromptPart

from supervisor.budget import Budget
from supervisor.conversations.transcript import Message
from supervisor.llm.metered import FRAME_TOKENS, MeteredModel
from supervisor.llm.providers import PricedModel, retirement_of
from supervisor.llm.spending import DailySpend
from supervisor.settings import Settings
from supervisor.store import Store

MAX_TURNS = 40
MAX_HISTORY_BYTES = 32_000
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Models:
    models: Sequence[PricedModel]
    settings: Settings
    store: Store
    zone: tzinfo

    def __post_init__(self) -> None:
        for notice in filter(None, (retirement_of(priced.model) for priced in self.models)):
            log.warning("%s", notice)

    def metered(self, budget: Budget, user: str) -> MeteredModel:
        daily = DailySpend(self.store, self.settings, user, self.zone)
        return MeteredModel(self.models, budget, self.settings.max_output_tokens, daily)


def as_history(messages: Sequence[Message], model: MeteredModel) -> list[ModelMessage]:
    """The latest messages that fit the budget, as plain text: no tool call can be left without its result."""
    room = min(MAX_HISTORY_BYTES, model.affordable_bytes()) if messages else 0
    history: list[ModelMessage] = []
    turns = 1  # the one being served
    for message in reversed(messages):
        room -= len(message.text.encode()) + FRAME_TOKENS
        if room < 0 or turns >= MAX_TURNS:
            break
        if message.role == "user":
            history.append(ModelRequest([UserPromptPart(message.text)]))
            turns += 1
        else:
            history.append(ModelResponse([TextPart(message.text)]))
    while history and isinstance(history[-1], ModelResponse):
        history.pop()  # providers want the user to speak first
    return history[::-1]

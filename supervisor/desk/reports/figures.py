"""A report as it is served. None stands for what was not counted, or for a share or a time of nothing."""

from datetime import date, datetime
from decimal import Decimal
from typing import Literal

from pydantic import BaseModel

from supervisor.desk.reports.outcomes import Outcome


class Conversations(BaseModel):
    """Those that began in the span, as they stand now."""

    outcomes: dict[Outcome, int]
    resolved_share: float | None
    """Of all but those that are `open` or had `no_request`."""


class FirstAnswers(BaseModel):
    """From a handoff to the first message by staff."""

    answered: int
    unanswered: int
    median_seconds: float | None
    p90_seconds: float | None


class Money(BaseModel):
    currency: str
    tool: str
    actions: int
    amount: Decimal


class Thumbs(BaseModel):
    up: int
    down: int


class Turns(BaseModel):
    count: int
    served: int
    """All but those that failed, that the budget stopped, or that were messages to staff."""
    without_model: int
    """Of those served."""
    needing_model: int
    """Of those served: a model took part, or the router was unsure and none did."""
    budget_stops: int
    usd: float
    agents: dict[str, int]
    seconds: list[int]
    """By duration: a count for each of the report's `bounds`, and one for those that took longer."""


class Figures(BaseModel):
    start: datetime
    end: datetime
    conversations: Conversations | None
    handoffs: dict[str, int] | None
    """By reason. An earlier release kept none, and its handoffs are `unknown`."""
    first_answers: FirstAnswers | None
    money: list[Money] | None
    thumbs: Thumbs | None
    turns: Turns | None


class Report(BaseModel):
    timezone: str
    first: date
    last: date
    step: Literal["hour", "day"]
    catching_up: bool
    """An earlier release's records are still being read. Until then, only `turns` are given."""
    bounds: list[float]
    total: Figures
    """Over the spans in which each figure was counted."""
    spans: list[Figures]
    retrainings: list[datetime]
    """When a retraining changed what the router has learnt from."""

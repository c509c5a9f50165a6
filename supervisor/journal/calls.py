"""The record of tool calls."""

from collections.abc import Iterable
from typing import Any, Literal

from supervisor.store.records import Record

CALLS = "calls"


class Call(Record):
    """Written as `requested` before the tool runs, so one that stays so was cut off."""

    kind = "call"

    agent: str
    tool: str
    arguments: dict[str, Any]
    status: Literal["requested", "completed", "refused"] = "requested"
    outcome: str | None = None
    result: str | None = None
    seconds: float | None = None
    conversation_id: str | None = None
    turn_id: str | None = None
    action_id: str | None = None
    decided_by: str | None = None

    def listings(self) -> Iterable[tuple[str, str]]:
        return [(CALLS, self.id), (f"{CALLS}:{self.user}", self.id)]

    @classmethod
    def indexes_of(cls, user: str) -> Iterable[str]:
        return [f"{CALLS}:{user}"]

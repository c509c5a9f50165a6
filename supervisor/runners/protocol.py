"""What a runner is given, and what it gives back.

A runner raises `Refusal` or `ToolFailed` where nothing changed, and `OutcomeUnknown` where something may have.
"""

from dataclasses import dataclass, field
from typing import Any

from supervisor.caller import Caller
from supervisor.retrieval.passage import Passage
from supervisor.values import Row
from supervisor.workspace.tools import Tool


@dataclass(frozen=True)
class Invocation:
    tool: Tool
    caller: Caller
    arguments: dict[str, Any]
    scope: dict[str, Any]
    """Every name that the tool's SQL and templates can use."""
    action_id: str | None = None


@dataclass(frozen=True)
class Result:
    rows: list[Row] = field(default_factory=list)
    cut: bool = False
    answer: str = ""
    cited: list[Passage] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)


def result_of(value: Any) -> Result:
    """Any JSON-like value as rows."""
    items = [] if value is None else value if isinstance(value, list) else [value]
    return Result([item if isinstance(item, dict) else {"value": item} for item in items])

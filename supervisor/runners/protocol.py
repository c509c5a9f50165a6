"""What a runner is given, and what it gives back.

A runner raises `Refusal` or `ToolFailed` where nothing changed, and `OutcomeUnknown` where something may have.
"""

import math
from dataclasses import dataclass, field
from typing import Any

from supervisor.caller import Caller
from supervisor.retrieval.passage import Focus, Passage
from supervisor.values import Row
from supervisor.workspace.tools import Tool

WHOLE_ROWS = 10_000
"""As many rows as are read where a part would not do."""


@dataclass(frozen=True)
class Invocation:
    tool: Tool
    caller: Caller
    arguments: dict[str, Any]
    scope: dict[str, Any]
    """Every name that the tool's SQL and templates can use."""
    action_id: str | None = None
    most_rows: int | None = None
    """In place of the tool's `max_rows`."""
    deadline: float = math.inf
    """When the caller stops waiting, on the clock of `time.monotonic`."""
    follows: bool = False
    """It reads how a pending action stands, and that action's conditions judge the answer."""
    focus: Focus | None = None
    """For a search."""


@dataclass(frozen=True)
class Result:
    rows: list[Row] = field(default_factory=list)
    cut: bool = False
    """There is more than these rows."""
    raw: Any = None
    """All that a service or a function gave."""
    doubt: str = ""
    """Why that may be no success, whatever it holds."""
    is_created: bool = False
    """The protocol itself says that something was made, as HTTP 201 does."""
    is_page: bool = False
    """It is a web page, as from a proxy or a sign-in form."""
    answer: str = ""
    cited: list[Passage] = field(default_factory=list)
    passages: list[Passage] = field(default_factory=list)
    nearest: dict[str, Passage] = field(default_factory=dict)
    """By title, where a search has no sure answer."""

"""How a conversation stands when a model takes a request."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass

from supervisor.actions.record import Action
from supervisor.conversations.results import ToolResult
from supervisor.conversations.transcript import Message
from supervisor.dialogue.state import Task


@dataclass(frozen=True, kw_only=True)
class Situation:
    history: Sequence[Message]
    tasks: Sequence[Task]
    actions: Mapping[str, Action]
    """The user's recent ones, the newest first."""
    results: Sequence[ToolResult]
    may_transfer: bool
    asks_anew: Callable[[str], Awaitable[bool]]
    """Whether the customer plainly asks for this tool's action, so that one which staff rejected may be repeated."""

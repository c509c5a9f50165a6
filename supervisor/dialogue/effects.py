"""What `advance` wants done. Each outcome goes back to it as an event."""

from dataclasses import dataclass
from typing import Literal

from supervisor.dialogue.commands import Delegate, Person, Search
from supervisor.dialogue.state import Task


@dataclass(frozen=True)
class Call:
    """Through the gate: runs a read, or proposes an action."""

    task: Task


@dataclass(frozen=True)
class ListChoices:
    """For the value that the task waits for."""

    task: Task


@dataclass(frozen=True)
class Confirm:
    action: str


@dataclass(frozen=True)
class Reject:
    action: str
    reason: Literal["withdrawn", "replaced"]


@dataclass(frozen=True)
class Tell:
    """How an action stands, from its record."""

    action: str
    earlier: bool = False
    """It is told for the sake of a new request."""


@dataclass(frozen=True)
class Say:
    """A stock reply, by its name."""

    reply: str
    task: Task | None = None
    about: str = ""
    """The part of the message that it answers, where that has several."""


Effect = Call | ListChoices | Confirm | Reject | Tell | Say | Search | Delegate | Person

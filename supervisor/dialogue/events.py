"""What has come of an effect, and the two ends of a turn."""

from dataclasses import dataclass

from supervisor.dialogue.state import Choice, Details, Hearing, Lead


@dataclass(frozen=True)
class Began:
    pass


@dataclass(frozen=True)
class Answered:
    task: int


@dataclass(frozen=True)
class Proposed:
    task: int
    action: str


@dataclass(frozen=True)
class Refused:
    """By a rule, or because there is no such record. The customer has been told why."""

    task: int
    blamed: str | None = None


@dataclass(frozen=True)
class Failed:
    """The customer has been told."""

    task: int


@dataclass(frozen=True)
class Listed:
    task: int
    choices: tuple[Choice, ...]
    has_more: bool = False


@dataclass(frozen=True)
class Decided:
    """After a `Confirm` or a `Reject`. The facts say how the action stands."""

    action: str


@dataclass(frozen=True)
class Used:
    """A tool call that no task asked for: a model's, or a search that answered."""

    agent: str
    tool: str
    text: str
    details: Details
    action: str | None = None
    found: bool = True
    """Whether there was such a record."""
    task: int | None = None
    """The open task that the model was asked about."""


@dataclass(frozen=True)
class CameNear:
    """A search found no sure answer, but these passages may hold one."""

    leads: tuple[Lead, ...]


@dataclass(frozen=True)
class Spoke:
    agent: str
    asked: bool
    task: int | None = None
    """The open task that it was asked about."""


@dataclass(frozen=True)
class Heard:
    """A remote agent was given a part of the message."""

    agent: str
    how: Hearing


@dataclass(frozen=True)
class Mentioned:
    things: dict[str, list[str]]
    shown: dict[str, list[Choice]]


@dataclass(frozen=True)
class Finished:
    missed: bool = False
    """Nothing that was said so far served the customer."""
    needs_person: bool = False


Event = (
    Began
    | Answered
    | Proposed
    | Refused
    | Failed
    | Listed
    | Decided
    | Used
    | CameNear
    | Spoke
    | Heard
    | Mentioned
    | Finished
)

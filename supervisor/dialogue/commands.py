"""What a customer's message can ask for. One message can hold several."""

from dataclasses import dataclass, field
from typing import Literal

from supervisor.dialogue.state import Choice, Details, Lead

Courtesy = Literal["greeting", "thanks", "goodbye", "acknowledged"]
Aside = Literal["take_your_time", "needs_plain_yes", "nothing_to_confirm", "left_alone", "only_if_asked", "which_one"]
Obstacle = Literal[
    "out_of_scope",
    "not_understood",
    "not_in_documents",
    "no_sure_answer",
    "no_tool",
    "cannot_change",
    "not_sure",
    "needs_sign_in",
    "code_in_chat",
    "address_in_chat",
    "address_for_staff",
    "forbidden",
]


@dataclass(frozen=True)
class Start:
    agent: str
    tool: str
    text: str
    details: Details = field(default_factory=Details)
    corrects: str | None = None
    """An action that is no longer the customer's to change, of which this is another version."""


@dataclass(frozen=True)
class Set:
    """An answer or a correction. With no details, it only takes the task up again."""

    task: int
    details: Details = field(default_factory=Details)


@dataclass(frozen=True)
class Agree:
    """Only `understanding.consent` makes one."""

    action: str


@dataclass(frozen=True)
class Decline:
    task: int


@dataclass(frozen=True)
class Drop:
    """Another request takes its place."""

    task: int


@dataclass(frozen=True)
class Withdraw:
    """One of these, which wait for staff. It is asked about first."""

    actions: tuple[str, ...]


@dataclass(frozen=True)
class AskAbout:
    action: str
    earlier: bool = False
    """The reply says that this is an earlier request, and not what the message brought about."""


@dataclass(frozen=True)
class Search:
    """A question that the documents may answer."""

    question: str
    places: tuple[tuple[str, str], ...]
    """(agent, tool), in the order to try."""
    otherwise: "Command"
    about: frozenset[str] = frozenset()
    """Stems of which an answer must hold one."""
    picked: Lead | None = None
    """The customer chose this passage, so nothing is searched."""
    leads: tuple[Lead, ...] = ()
    """What an earlier search for the same message came near."""


@dataclass(frozen=True)
class Delegate:
    """To a model or a remote agent. With a search `tool`, that runs first."""

    agent: str
    text: str
    tool: str | None = None
    otherwise: "tuple[Command, ...]" = ()
    """What would be obeyed with no model. It is, where the model gives out before it has proposed anything."""
    task: int | None = None
    """The open task that the words are about."""


@dataclass(frozen=True)
class Person:
    pass


@dataclass(frozen=True)
class Chat:
    kind: Courtesy | Aside


@dataclass(frozen=True)
class Unclear:
    """Words that no other command explains. Each choice's value is [agent, tool]."""

    text: str
    choices: tuple[Choice, ...]


@dataclass(frozen=True)
class Unable:
    obstacle: Obstacle
    about: str = field(default="", compare=False)
    """The part of the message that it stops, where that has several."""


Command = (
    Start | Set | Agree | Decline | Drop | Withdraw | AskAbout | Search | Delegate | Person | Chat | Unclear | Unable
)

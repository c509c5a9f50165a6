"""What a conversation remembers. It holds actions' ids and never their status, which each turn reads anew."""

from typing import Any, Literal

from pydantic import BaseModel, Field

Source = Literal["said", "implied", "model"]
Hearing = Literal["answered", "asked", "failed"]
MOST_LEFT_OUT = 4


class Choice(BaseModel, frozen=True):
    label: str
    value: Any = None


class Value(BaseModel, frozen=True):
    value: Any
    source: Source = "said"


class Doubt(BaseModel, frozen=True):
    """Why a value has to be asked for, even an optional one."""

    among: list[str] = Field(default_factory=list)
    """One of these is meant."""
    unknown: str | None = None
    """Something was named that is not to be found."""
    unusable: bool = False
    half: str | None = None
    """Of a datetime: the day or the time, which is kept while the other is asked for."""


class Details(BaseModel, frozen=True):
    """What is known of a tool's parameters, as JSON values."""

    values: dict[str, Value] = Field(default_factory=dict)
    doubts: dict[str, Doubt] = Field(default_factory=dict)
    currency: str | None = None
    left_out: list[str] = Field(default_factory=list)
    """The customer's words for what no parameter holds. They are told so with each proposal."""

    @classmethod
    def of(cls, arguments: dict[str, Any], source: Source = "said") -> "Details":
        return cls(values={name: Value(value=value, source=source) for name, value in arguments.items()})

    @property
    def arguments(self) -> dict[str, Any]:
        return {name: each.value for name, each in self.values.items()}

    def updated(self, newer: "Details") -> "Details":
        values = {name: value for name, value in self.values.items() if name not in newer.doubts} | newer.values
        doubts = {name: doubt for name, doubt in self.doubts.items() if name not in newer.values} | newer.doubts
        left_out = list(dict.fromkeys([*self.left_out, *newer.left_out]))[-MOST_LEFT_OUT:]
        return Details(values=values, doubts=doubts, currency=newer.currency or self.currency, left_out=left_out)


class Task(BaseModel):
    """One request for one tool."""

    id: int
    agent: str
    tool: str
    text: str = ""
    """The words that began it."""
    details: Details = Details()
    asking: str | None = None
    """The parameter that it waits for."""
    choices: list[Choice] = Field(default_factory=list)
    has_more_choices: bool = False
    action: str | None = None
    proposed: Details | None = None
    """The details of `action`. A correction that is refused goes back to them."""
    earlier: Details | None = None
    """The details of the proposal before that."""
    behind: str | None = None
    """A request that waits for staff, and must be withdrawn before this one is proposed."""
    turn: int = 0
    """When it was last taken up. The tasks of one turn are asked about together."""
    ignored: int = 0
    declined: bool = False
    """Before it came to a proposal. No later word is then taken for its answer."""


class Question(BaseModel, frozen=True):
    """What ended the last reply."""

    kind: Literal["value", "consent", "withdrawal", "which", "agent"]
    task: int | None = None
    actions: list[str] = Field(default_factory=list)
    """What a yes is bound to. Of a withdrawal, the first alone: the others are asked about after a no."""
    again: bool = False
    """It is not the answer to what the customer just asked, so a mere "ok" may be meant for something else."""
    text: str = ""
    """The message that was unclear."""
    choices: list[Choice] = Field(default_factory=list)


class Lead(BaseModel, frozen=True):
    """A passage that may answer what was asked. It is offered by its title, and quoted only once it is picked."""

    title: str
    agent: str
    tool: str
    document: str
    passage: str


class Notes(BaseModel):
    """What has happened so far in this turn."""

    touched: frozenset[int] = frozenset()
    proposed: frozenset[str] = frozenset()
    """The actions that answer a request of this turn."""
    told: frozenset[str] = frozenset()
    question: Question | None = None
    leads: tuple[Lead, ...] = ()
    courtesy: str | None = None
    digressed: bool = False
    leaving: bool = False
    speaker: str | None = None
    listeners: dict[str, Hearing] = Field(default_factory=dict)


class State(BaseModel):
    tasks: list[Task] = Field(default_factory=list)
    """The stack of open tasks. The last is on top."""
    past: list[Task] = Field(default_factory=list)
    """Those most recently finished or let go, oldest first."""
    question: Question | None = None
    leads: tuple[Lead, ...] = ()
    """Those that the last reply listed."""
    person_offered: bool = False
    speaker: str | None = None
    """The model or remote agent that wrote the last reply."""
    listeners: dict[str, Hearing] = Field(default_factory=dict)
    """The remote agents that the next message may be for, and how each left off."""
    focus: dict[str, list[str]] = Field(default_factory=dict)
    """By parameter, the things that were last spoken of. With two, "it" means neither."""
    mentioned: dict[str, list[str]] = Field(default_factory=dict)
    shown: dict[str, list[Choice]] = Field(default_factory=dict)
    misses: int = 0
    turn: int = 0
    tasks_made: int = 0
    notes: Notes = Field(default_factory=Notes, exclude=True)

    def task(self, task_id: int | None) -> Task | None:
        return next((task for task in self.tasks if task.id == task_id), None)

    def task_of(self, action: str) -> Task | None:
        return next((task for task in self.tasks if task.action == action), None)

    def copied(self) -> "State":
        """Deep enough for `advance`, which changes tasks, notes and the two lists in place, and replaces all else."""
        tasks = [task.model_copy() for task in self.tasks]
        return self.model_copy(update={"tasks": tasks, "past": list(self.past), "notes": self.notes.model_copy()})

"""What the calls of one turn share, and what each comes back with."""

from collections import Counter
from collections.abc import Awaitable, Callable, Collection
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from supervisor.actions.record import Action
from supervisor.budget import Budget
from supervisor.caller import Caller
from supervisor.conversations.masking import Masker
from supervisor.conversations.turn import Kind
from supervisor.encoder.runtime import Tokens
from supervisor.languages.text import normalised, stems
from supervisor.retrieval.passage import Focus
from supervisor.runners.protocol import Result
from supervisor.store import Operation
from supervisor.store.records import Records, now

Emit = Callable[[str, dict[str, Any]], None]


@dataclass(frozen=True)
class Outcome:
    kind: Kind
    text: str
    """For the customer, from the tool's own templates."""
    result: Result = field(default_factory=Result)
    action: Action | None = None
    reason: str | None = None
    """Why it was refused: not_listed, needs_sign_in, forbidden, invalid, paused, no_tool, rule, repeat or draft."""
    blamed: str | None = None
    """The parameter whose value a rule refused."""
    problem: str = ""
    """For a model: what is wrong with its call."""
    listing: Result | None = None
    """Every row, for a lookup of candidates. It is never stored, shown or given to a model."""
    whole: Result | None = None
    """Every row, uncut, for a job or a prompt. It is never stored."""
    cause: str = ""
    """For the staff who run a job: why the call failed or was refused."""


@dataclass(frozen=True)
class Use:
    """What the caller of a tool, or the chain around it, does with the call."""

    named: Collection[str] = ()
    """The keys of its result that the chain uses."""
    listing: bool = False
    whole: bool = False
    with_lines: Collection[str] = ()
    """The arguments that keep their line breaks."""
    focus: Focus | None = None
    """For a search."""


@dataclass(frozen=True)
class JobTerms:
    """A job reads every row, and its text keeps its line breaks."""

    at: datetime
    """The time that the run is for, which is the tools' `now`."""
    action_id: Callable[[], Awaitable[str]]
    """The same for every attempt at the run, so that it has one action."""


@dataclass(frozen=True)
class ChannelTerms:
    """For a turn whose customer writes in another helpdesk."""

    seen: str | None
    """The turn whose reply had been delivered when they wrote."""
    pressed_yes: bool | None
    """Set for a press on that reply's Confirm or Decline."""
    is_draft: bool
    """The reply is for staff, so nothing is proposed."""
    served: Operation
    """To be saved with the turn."""


@dataclass(frozen=True)
class CallMade:
    agent: str
    tool: str
    arguments: dict[str, Any]
    """Checked, with sensitive ones masked."""
    outcome: Outcome

    def shown(self) -> dict[str, Any]:
        return {"tool": self.tool, "arguments": self.arguments, "outcome": self.outcome.kind}


@dataclass(kw_only=True)
class CallContext:
    caller: Caller
    budget: Budget
    language: str
    conversation_id: str | None = None
    turn_id: str | None = None
    words: str = ""
    """The customer's message."""
    opening: str = ""
    """The words that began the request, which may be from an earlier turn."""
    currency: str | None = None
    """The currency that the request names."""
    may_repeat: bool = True
    """Whether an action may be proposed that staff have rejected before."""
    masker: Masker = field(default_factory=Masker)
    records: Records | None = None
    """A turn's own. Without them, each call is work of its own."""
    emit: Emit = lambda event, data: None
    calls: list[CallMade] = field(default_factory=list)
    lookups: dict[str, Any] = field(default_factory=dict)
    """The candidates that were looked up, so that a turn lists them once."""
    repeats: Counter[str] = field(default_factory=Counter)
    tokens: dict[str, Tokens] = field(default_factory=dict)
    """What the encoder made of each text in this turn."""
    job: JobTerms | None = None
    channel: ChannelTerms | None = None

    def now(self) -> datetime:
        return self.job.at if self.job else now()

    def whole_request(self, *, may_be_sensitive: bool) -> str:
        """For staff, to whom "the second one" alone says nothing."""
        is_earlier = not stems(normalised(self.opening)) <= stems(normalised(self.words))
        said = [self.opening, self.words] if is_earlier else [self.words]
        return "\n".join(self.masker.message(text, may_be_sensitive=may_be_sensitive) for text in said)

"""What `advance` is told of the world: the tools' forms, and how the user's actions stand."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from supervisor.dialogue.state import Details, Task

Stage = Literal["proposed", "with_staff", "under_way", "done", "turned_down", "dropped"]
"""`under_way` is running, settling or unknown, `turned_down` is rejected by staff, and `dropped` is any other end."""


@dataclass(frozen=True)
class Form:
    parameters: tuple[str, ...]
    """In the order in which they are asked for."""
    needed: frozenset[str]
    agents: frozenset[str]

    def first_missing(self, details: Details) -> str | None:
        given = {name for name, value in details.arguments.items() if value is not None}
        return next((name for name in self.parameters if name in details.doubts or name in self.needed - given), None)


@dataclass(frozen=True)
class Standing:
    stage: Stage
    holds: frozenset[str]
    """Its resource or, for a list, that of each item."""
    subject: str
    """The same for two versions of one request."""
    adds_up: bool = False
    """It moves an amount, so a second one would come on top of the first."""


@dataclass(frozen=True)
class Facts:
    forms: Mapping[str, Form]
    actions: Mapping[str, Standing]

    def can_serve(self, task: Task) -> bool:
        """The workspace may have changed since the task began."""
        if not (form := self.forms.get(task.tool)) or task.agent not in form.agents:
            return False
        return {*task.details.values, task.asking} <= {*form.parameters, None}

    def stage(self, action: str | None) -> Stage | None:
        return self.actions[action].stage if action and action in self.actions else None

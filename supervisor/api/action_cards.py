"""An action with all that an approver needs beside it to decide."""

from datetime import UTC, datetime
from typing import Any, Literal

from pydantic import BaseModel

from supervisor.actions.execution import Execution
from supervisor.actions.facts import Fact, Facts, WhyStaff
from supervisor.actions.queues import UNDER_WAY, is_stuck
from supervisor.actions.record import Action, StaffActionView, Status, actions_of
from supervisor.actions.resolution import needs_recording
from supervisor.languages import known_languages
from supervisor.services import Services
from supervisor.values import plain

MOST_EARLIER = 5


class EarlierAction(BaseModel):
    id: str
    summary: str
    status: Status
    reason: str | None
    created_at: datetime
    decided_by: str | None
    decided_at: datetime | None
    staff_reason: str | None

    @classmethod
    def of(cls, action: Action) -> "EarlierAction":
        return cls.model_validate(action, from_attributes=True)


class Progress(BaseModel):
    attempts: int
    next_at: datetime | None
    """When it is next tried, or looked at."""
    stuck: bool


class Recording(BaseModel):
    by: Literal["then", "hand"]
    """`hand` where the tool has changed or the action's values are lost, so that `then` cannot run."""
    fields: list[Fact]
    """What `then` needs in `result`, with the value that the far side has given already."""
    checked: bool
    """Whether the server can see that it was recorded by hand."""


class ActionCard(StaffActionView):
    argument_facts: list[Fact]
    preview_facts: list[list[Fact]]
    why_staff: WhyStaff | None
    earlier: list[EarlierAction]
    """The customer's last five actions before this one."""
    more_earlier: bool
    rejected_before: EarlierAction | None
    """That of `repeat_of`, while it is kept."""
    progress: Progress | None
    """While it is `running` or `settling`."""
    recording: Recording | None
    """While it is `unknown`, how a success is recorded. Null where the tool has no `then`."""


async def cards_of(services: Services, actions: list[Action], language: str | None) -> list[ActionCard]:
    own = services.workspace.config.languages
    spoken = language if language and (language in own or language in known_languages()) else own[0]
    return [await _card(services, action, spoken) for action in actions]


async def _card(services: Services, action: Action, language: str) -> ActionCard:
    records, facts = services.records, Facts(services.decisions.runners, action, language)
    earlier, more = await records.page(Action, actions_of(action.user), limit=MOST_EARLIER, cursor=action.id)
    rejected = await records.get(Action, action.repeat_of) if action.repeat_of else None
    return ActionCard(
        **dict(action.for_staff()),
        argument_facts=facts.arguments(),
        preview_facts=facts.rows(),
        why_staff=facts.why_staff(),
        earlier=[EarlierAction.of(each) for each in earlier],
        more_earlier=bool(more),
        rejected_before=EarlierAction.of(rejected) if rejected else None,
        progress=_progress(action) if action.status in UNDER_WAY else None,
        recording=_recording(services, action, facts) if action.status == "unknown" else None,
    )


def _progress(action: Action) -> Progress:
    next_at = datetime.fromtimestamp(action.due, UTC) if action.due else None
    return Progress(attempts=action.attempts, next_at=next_at, stuck=is_stuck(action))


def _recording(services: Services, action: Action, facts: Facts) -> Recording | None:
    runners = services.decisions.runners
    if not needs_recording(runners, action):
        return None
    if not (execution := Execution.of(runners, services.decisions.outcomes, action)):
        return Recording(by="hand", fields=[], checked=False)
    known: dict[str, Any] = execution.masker.values(plain(action.opened_receipt(runners.sealer) or {}))
    fields = [
        Fact(name=name, caption=facts.caption(f"result_{name}", name), value=known.get(name))
        for name in execution.result_names
    ]
    return Recording(by="then", fields=fields, checked=bool(execution.spec.preview))

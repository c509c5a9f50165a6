"""Ending an `unknown` action by what staff found. Its resource stays held until a payment is recorded."""

from dataclasses import dataclass, field

from supervisor.actions.execution import Execution, Stale
from supervisor.actions.ledger import Entry
from supervisor.actions.outcomes import Outcomes
from supervisor.actions.record import Action, written
from supervisor.caller import Caller
from supervisor.errors import Conflict, Invalid, ToolFailed
from supervisor.runners.dispatch import Runners
from supervisor.values import Row

BY_HAND = 'Bring the database up to date by hand, and resolve with "record": false'


@dataclass(frozen=True)
class Finding:
    status: str
    result: Row = field(default_factory=dict)
    """What the far side has on it, for the tool's `then`."""
    record: bool = True
    """False where staff have done by hand what `then` does."""
    unchecked: bool = False
    """Staff vouch for what the server cannot see."""


def needs_recording(runners: Runners, action: Action) -> bool:
    """Of a tool that is gone, nothing says that it needed none."""
    tool = runners.workspace.tools.get(action.tool)
    return not (tool and tool.action) or bool(tool.action.then)


async def resolve(runners: Runners, outcomes: Outcomes, action: Action, staff: Caller, finding: Finding) -> Action:
    if finding.status == "failed" and action.reason == "not_recorded" and not finding.unchecked:
        raise Conflict(
            'The far side answered that this went through. If it has been undone there, add "unchecked": true.',
            code="went_through",
        )
    if finding.status == "succeeded" and needs_recording(runners, action):
        execution = Execution.of(runners, outcomes, action)
        if finding.record:
            return await _record(execution, staff, finding.result)
        await _check_recorded(execution, staff, finding)
    return await outcomes.conclude(action, Entry(action.ledger_step + 1, finding.status, staff.name, "resolved"))


async def _record(execution: Execution | None, staff: Caller, result: Row) -> Action:
    if not execution:
        raise Invalid(f'The tool has changed, so its `then` cannot be run. {BY_HAND} and "unchecked": true.')
    given = {name: written(value) if isinstance(value, str) else value for name, value in result.items()}
    try:
        return await execution.resolve_as_succeeded(staff.name, {n: v for n, v in given.items() if v != ""})
    except (ToolFailed, Stale) as error:
        cause = "it changed an unexpected number of rows" if isinstance(error, Stale) else error
        raise Invalid(f"The tool's `then` failed: {cause}. Check the values that you gave. Or: {BY_HAND}.") from None


async def _check_recorded(execution: Execution | None, staff: Caller, finding: Finding) -> None:
    """While the preview reads as it did before the payment, the tool's rules would allow the same payment again."""
    try:
        has_changed = await execution.preview_has_changed() if execution and execution.spec.preview else None
    except ToolFailed:
        has_changed = None
    if has_changed is None and not finding.unchecked:
        raise Conflict(
            'The server cannot see whether this is recorded. Once you have recorded it, add "unchecked": true.',
            code="cannot_check",
        )
    # A `then` can write what no preview reads, so there must be a way past. It is not an approver's.
    if has_changed is False and not (finding.unchecked and "admin" in staff.roles):
        raise Conflict(
            "The database does not show this yet, so it could be paid again. Record it first. "
            'If the preview does not read what you recorded, an admin can add "unchecked": true.',
            code="not_recorded",
        )

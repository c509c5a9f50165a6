"""Erasing a user, whose actions must be closed first. The ledger stays: it holds no text."""

from collections.abc import Callable

from supervisor.actions.decisions import Decisions
from supervisor.actions.record import ACTIONS, OPEN, Action
from supervisor.caller import Caller
from supervisor.conversations.changes import heard_by_staff
from supervisor.conversations.erasure import erasing, remove_all
from supervisor.conversations.owned import owned
from supervisor.errors import Conflict
from supervisor.store import Notify


async def erase_user(decisions: Decisions, user: str, by: Caller) -> dict[str, int]:
    """Pending actions are rejected first. Returns how many records of each kind are gone."""
    # Before the user's running turns are stopped, so that a refused erasure has changed nothing.
    await _close_actions(decisions, user, by, lambda action: action.status != "pending")
    async with erasing(decisions.records, user):
        actions = await _close_actions(decisions, user, by, lambda action: True)
        await decisions.outcomes.forget(user)
        decisions.runners.mailer.discard(user, (action.id for action in actions))
        erased = await remove_all(decisions.records, user)
        await decisions.records.save(*(Notify(heard_by_staff("action"), f"action {action.id}") for action in actions))
        return erased


async def _close_actions(decisions: Decisions, user: str, by: Caller, among: Callable[[Action], bool]) -> list[Action]:
    records = decisions.records
    ids = {record_id for _, kind, record_id in await owned(records, user) if kind == Action.kind}
    actions = [action for action_id in ids if (action := await records.get(Action, action_id))]
    for status in ("settling", "unknown"):  # one can stay so for longer than its owner's index is kept
        cursor = None
        while True:
            page, cursor = await records.page(Action, f"{ACTIONS}:{status}", limit=200, cursor=cursor)
            actions += [action for action in page if action.user == user and action.id not in ids]
            if not cursor:
                break
    for action in filter(among, actions):
        if action.status in OPEN and (await decisions.reject(action.id, by, "by_staff")).status in OPEN:
            raise Conflict(f"The action {action.id} is {action.status}. Erase once it has ended.", code="unsettled")
    return actions

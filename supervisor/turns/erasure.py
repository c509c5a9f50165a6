"""Erases all that one user wrote. The ledger stays: it holds no text."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from supervisor.actions.decisions import Decisions
from supervisor.actions.record import ACTIONS, OPEN, Action
from supervisor.caller import Caller
from supervisor.errors import Conflict, Unavailable
from supervisor.journal.transcript import transcript_key
from supervisor.settings import DAY
from supervisor.store import Check, Delete, Put, Store, Unindex
from supervisor.store.ids import STAMP_LENGTH, new_id
from supervisor.store.records import ERASING, Records, erasure_key, owned_by, record_kinds
from supervisor.turns.conversation import Conversation

PURGE = "purge-due"
LONGEST_ERASURE = 600


async def erase_user(decisions: Decisions, user: str, by: Caller) -> dict[str, int]:
    """Pending actions are rejected first. Returns how many records of each kind are gone."""
    records = decisions.records
    # Before the user's running turns are stopped, so that a refused erasure has changed nothing.
    await _close_actions(decisions, user, by, lambda action: action.status != "pending")
    await records.save(Put(erasure_key(user), ERASING, LONGEST_ERASURE))
    try:
        actions = await _close_actions(decisions, user, by, lambda action: True)
        await decisions.outcomes.forget(user)
        decisions.runners.mailer.discard(action.id for action in actions)
        erased = await _remove(records, user)
    finally:
        await records.save(Put(erasure_key(user), new_id(), DAY), Put(PURGE, new_id()))
    with suppress(Unavailable):
        await purge_if_due(records.store)
    return erased


async def purge_if_due(store: Store) -> None:
    """The mark stays until a purge has begun after it, through a crash too."""
    if (due := await store.get(PURGE)) and await store.purge():
        await store.commit(Check(PURGE, due), Delete(PURGE), flush=False)


async def _close_actions(decisions: Decisions, user: str, by: Caller, among: Callable[[Action], bool]) -> list[Action]:
    records = decisions.records
    ids = {record_id for _, kind, record_id in await _owned(records, user) if kind == Action.kind}
    actions = [action for action_id in ids if (action := await records.get(Action, action_id))]
    cursor = None
    while True:  # one can stay unknown for longer than its owner's index is kept
        page, cursor = await records.page(Action, f"{ACTIONS}:unknown", limit=200, cursor=cursor)
        actions += [action for action in page if action.user == user and action.id not in ids]
        if not cursor:
            break
    for action in filter(among, actions):
        if action.status in OPEN and (await decisions.reject(action.id, by, "by_staff")).status in OPEN:
            raise Conflict(f"The action {action.id} is running or unknown. Erase once it is settled.", code="unsettled")
    return actions


async def _remove(records: Records, user: str) -> dict[str, int]:
    kinds, erased = record_kinds(), Counter[str]()
    for member, kind, record_id in await _owned(records, user):
        record = await records.get(kinds[kind], record_id) if kind in kinds else None
        removal = records.removing(record) if record else [Delete(f"{kind}:{record_id}")]
        attached = record.attached_keys() if record else [transcript_key(record_id)] * (kind == Conversation.kind)
        await records.store.commit(Unindex(owned_by(user), member), *removal, *map(Delete, attached), flush=False)
        erased.update([kind] if record else [])
    return dict(erased)


async def _owned(records: Records, user: str) -> list[tuple[str, str, str]]:
    """(member of the index, kind, id) for each of the user's records."""
    found: list[str] = []
    while members := await records.store.members(owned_by(user), limit=500, below=found[-1] if found else None):
        found += members
    return [(member, *member[STAMP_LENGTH:].partition(":")[::2]) for member in found]

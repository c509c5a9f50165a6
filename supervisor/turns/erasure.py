"""Erases all that one user wrote. The ledger stays: it holds no text."""

from collections import Counter

from supervisor.actions.decisions import Decisions
from supervisor.actions.record import OPEN, Action
from supervisor.caller import Caller
from supervisor.errors import Conflict
from supervisor.journal.transcript import transcript_key
from supervisor.store import Delete, Unindex
from supervisor.store.ids import STAMP_LENGTH
from supervisor.store.records import Record, Records, owned_by
from supervisor.turns.conversation import Conversation


async def erase_user(records: Records, decisions: Decisions, user: str, by: Caller) -> dict[str, int]:
    """Pending actions are rejected first. Returns how many records of each kind are gone."""
    ids = [record_id for _, kind, record_id in await _owned(records, user) if kind == Action.kind]
    actions = [action for action_id in ids if (action := await records.get(Action, action_id))]
    # Those that can stop the erasure come first, so that a refused one has rejected nothing.
    for action in sorted(actions, key=lambda action: action.status == "pending"):
        if action.status in OPEN and (await decisions.reject(action.id, by, "by_staff")).status in OPEN:
            raise Conflict(f"The action {action.id} is running or unknown. Erase once it is settled.", code="unsettled")
    kinds = {kind.kind: kind for kind in Record.__subclasses__()}
    erased: Counter[str] = Counter()
    for member, kind, record_id in await _owned(records, user):
        record = await records.get(kinds[kind], record_id) if kind in kinds else None
        removal = records.removing(record) if record else [Delete(f"{kind}:{record_id}")]
        # A late outcome or staff message lets a transcript outlive its conversation.
        transcript = [Delete(transcript_key(record_id))] if kind == Conversation.kind else []
        await records.save(Unindex(owned_by(user), member), *removal, *transcript)
        erased.update([kind] if record else [])
    return dict(erased)


async def _owned(records: Records, user: str) -> list[tuple[str, str, str]]:
    """(member of the index, kind, id) for each of the user's records."""
    found: list[str] = []
    while members := await records.store.members(owned_by(user), limit=500, below=found[-1] if found else None):
        found += members
    return [(member, *member[STAMP_LENGTH:].partition(":")[::2]) for member in found]

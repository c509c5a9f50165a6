"""Erases all that one user wrote. The ledger stays: it holds no text."""

from collections import Counter

from supervisor.actions.decisions import Decisions
from supervisor.actions.record import OPEN, Action
from supervisor.caller import Caller
from supervisor.errors import Conflict
from supervisor.journal.calls import Call
from supervisor.journal.transcript import transcript_key
from supervisor.journal.webhook import Delivery
from supervisor.store import Delete, Unindex
from supervisor.store.ids import STAMP_LENGTH
from supervisor.store.records import Record, Records, owned_by
from supervisor.turns.conversation import Conversation
from supervisor.turns.record import Turn
from supervisor.turns.replays import Replay
from supervisor.turns.tickets import Ticket

KINDS: dict[str, type[Record]] = {
    kind.kind: kind for kind in (Action, Call, Conversation, Delivery, Replay, Ticket, Turn)
}


async def erase_user(records: Records, decisions: Decisions, user: str, by: Caller) -> dict[str, int]:
    """Pending actions are rejected first. Returns how many records of each kind are gone."""
    for _, record in await _owned(records, user, Action.kind):
        if record and (await decisions.reject(record.id, by, "by_staff")).status in OPEN:
            raise Conflict(f"The action {record.id} is running or unknown. Erase once it is settled.", code="unsettled")
    erased: Counter[str] = Counter()
    for member, record in await _owned(records, user, ""):
        transcript = [Delete(transcript_key(record.id))] if isinstance(record, Conversation) else []
        await records.save(Unindex(owned_by(user), member), *(records.removing(record) if record else []), *transcript)
        erased.update([record.kind] if record else [])
    return dict(erased)


async def _owned(records: Records, user: str, of_kind: str) -> list[tuple[str, Record | None]]:
    found: list[tuple[str, Record | None]] = []
    below = None
    while members := await records.store.members(owned_by(user), limit=500, below=below):
        for member in members:
            kind, _, record_id = member[STAMP_LENGTH:].partition(":")
            if of_kind in ("", kind):
                found.append((member, await records.get(KINDS[kind], record_id)))
        below = members[-1]
    return found

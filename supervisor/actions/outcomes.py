"""Brings the store into line with the ledger, and tells everyone in the same commit."""

import logging
import re
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Connection

from supervisor.actions import ledger
from supervisor.actions.ledger import OUTCOME, AlreadyWritten, Entry
from supervisor.actions.record import NEVER_APPROVED, OPEN, Action, ActionResult, written
from supervisor.caller import GUEST_PREFIX, STAFF_PREFIX
from supervisor.conversations.transcript import Message, telling
from supervisor.errors import ToolFailed, Unavailable
from supervisor.journal.calls import Call
from supervisor.journal.webhook import Webhook
from supervisor.languages import Phrases
from supervisor.runners.databases import Database
from supervisor.store import Index, Notify, Operation
from supervisor.store.lease import lease_key
from supervisor.store.records import Record, Records, now

FIRST_LOOK_SECONDS = 1
PROMPT_SECONDS = 10
T = TypeVar("T")
log = logging.getLogger(__name__)


def stand_in(action_id: str, database: str, language: str, resource: str = "") -> Action:
    """For an action of which only the ledger knows."""
    return Action(
        id=action_id,
        user="",
        tool="",
        database=database,
        resource=resource,
        language=language,
        summary="",
        expires_at=now(),
    )


def as_in_ledger(action: Action, entry: Entry, database: Database) -> Action:
    """A stand-in, with all that its row says of it."""
    return action.changed(
        user=entry.user,
        guest=entry.user.startswith(GUEST_PREFIX),
        tool=entry.tool,
        summary=entry.tool.replace("_", " "),
        created_at=entry.at or now(),
        ledger_id=database.ledger_id,
    )


def erasure_note(user: str) -> str:
    return ledger.note_id(f"erasure of {user}")


def _is_unprompted(action: Action, before: Action) -> bool:
    """Whether the outcome is anything but the prompt answer to what the customer did, or left undone."""
    if before.status == "pending" and action.approver == "customer" and not action.decided_by:
        return False
    is_own = action.decided_by in (action.user, action.user.removeprefix(STAFF_PREFIX))
    is_late = before.decided_at and (now() - before.decided_at).total_seconds() > PROMPT_SECONDS
    return not is_own or bool(is_late) or before.status in ("settling", "unknown")


class Outcomes:
    def __init__(self, records: Records, databases: dict[str, Database], webhook: Webhook, phrases: Phrases) -> None:
        self._records, self._databases, self._webhook, self._phrases = records, databases, webhook, phrases

    async def entry_of(self, action: Action) -> Entry | None:
        return (await self._entries([action])).get(action.id)

    async def conclude(self, action: Action, entry: Entry, detail: str = "") -> Action:
        """Tries to make `entry` the ledger's word. The action comes back with whichever word won."""

        def write(connection: Connection) -> None:
            ledger.write(connection, action, entry)
            if not entry.keeps_hold:
                ledger.release(connection, action.id)

        with suppress(AlreadyWritten):
            await self._on_ledger([action], write)
            return await self.apply(action, entry, detail)
        return (await self.repaired([action]))[0]

    async def current(self, actions: list[Action]) -> list[Action]:
        """`repaired`, but a live worker is left to tell its own outcome: only it has the tool's reply or reason."""
        running = [action for action in actions if action.status in ("running", "settling")]
        leases = await self._records.store.get_many([lease_key(action.key) for action in running])
        attended = {action.id for action, lease in zip(running, leases, strict=True) if lease}
        repaired = {action.id: action for action in await self.repaired([a for a in actions if a.id not in attended])}
        return [repaired.get(action.id, action) for action in actions]

    async def repaired(self, actions: list[Action]) -> list[Action]:
        """The actions as the ledger has them. The store can be behind: it may have lost writes."""
        entries = await self._entries([a for a in actions if a.status in OPEN])
        return [await self.apply(a, entries[a.id]) if a.id in entries else a for a in actions]

    async def with_approvers(self, actions: list[Action]) -> list[Action]:
        """Where a record does not say who approved it, the ledger does."""
        lacking = [action for action in actions if action.lacks_approver]
        first = await self._entries(lacking, ledger.first_steps)
        return [
            a.changed(approved_by=first[a.id].decided_by, approved_at=first[a.id].at) if a.id in first else a
            for a in actions
        ]

    async def apply(self, action: Action, entry: Entry, detail: str = "") -> Action:
        """Only ever moves to a later step, so a worker that was paused cannot overwrite a newer state."""
        while entry.step > action.ledger_step:
            if entry.status == "settling" and not action.receipt:  # with nothing to follow it by
                if await self._records.store.commit(action.unchanged(), flush=False):
                    return await self.conclude(action, Entry(entry.step + 1, "unknown", entry.decided_by, "lost"))
            else:
                later = self._at(action, entry, detail)
                if await self._records.update(later, *([] if entry.status == "started" else self._news(later, action))):
                    log.info("Action %s (%s) is %s.", action.id, action.tool, later.status)
                    return later
            action = await self._reread(action)
        return action

    async def keep_receipt(self, action: Action, receipt: str) -> Action:
        """Not where the action has gone past its call in the meantime."""
        while action.ledger_step < OUTCOME and not action.receipt:
            if await self._records.update(kept := action.changed(receipt=receipt)):
                return kept
            action = await self._reread(action)
        return action

    async def _reread(self, action: Action) -> Action:
        """If the store has lost the record altogether, this copy takes its place."""
        return await self._records.get(Action, action.id) or Action.model_validate(dict(action))

    async def recalled(self, action_id: str, language: str) -> Action | None:
        """From a ledger alone, where the store has lost the record. Not past the retention, nor an erasure."""
        for name, database in self._databases.items():
            if not database.ledger_id or not re.fullmatch("[0-9a-f]{32}", action_id):
                continue
            action = stand_in(action_id, name, language)
            if (entry := await self.entry_of(action)) and entry.at:
                erasure = await self.entry_of(action.changed(id=erasure_note(entry.user)))
                too_old = (now() - entry.at).total_seconds() > self._records.retention
                if too_old or (erasure and erasure.at and erasure.at >= entry.at):
                    return None
                action = as_in_ledger(action, entry, database)
                return await self.apply(action, entry) if entry.status == "settling" else self._at(action, entry, "")
        return None

    async def forget(self, user: str) -> None:
        """The ledger keeps its rows, but those of an erased user are no longer given out."""
        for name, database in self._databases.items():
            if database.ledger_id:
                note = stand_in(erasure_note(user), name, "")
                entry = await self.entry_of(note)
                with suppress(AlreadyWritten):
                    following = Entry(entry.step + 1 if entry else 1, "erased", None)
                    await self._on_ledger([note], partial(ledger.write, action=note, entry=following))

    def waiting(self, action: Action) -> str:
        """What is said of an action that waits for staff."""
        return action.waiting_words(self._phrases.speaker(action.language))

    async def _entries(
        self, actions: list[Action], read: Callable[..., dict[str, Entry]] = ledger.latest
    ) -> dict[str, Entry]:
        entries: dict[str, Entry] = {}
        for name in {action.database for action in actions} & self._databases.keys():
            group = [action for action in actions if action.database == name]
            entries |= await self._on_ledger(group, partial(read, action_ids=[a.id for a in group]))
        return entries

    async def _on_ledger(self, actions: list[Action], work: Callable[[Connection], T]) -> T:
        """The check at start can miss a replica that was paused. Another ledger would say that nothing was paid."""
        name = actions[0].database
        database = self._databases.get(name)
        if not database or (database.ledger_id and {a.ledger_id for a in actions} - {"", database.ledger_id}):
            raise Unavailable(f"This replica lacks the database {name} in which the action was proposed.")
        try:
            return await database.transaction(work)
        except ToolFailed as error:
            log.error("The ledger in the database %s cannot be used: %s", name, error)
            raise Unavailable(f"The ledger in the database {name} cannot be used.") from None

    def _at(self, action: Action, entry: Entry, detail: str) -> Action:
        fields: dict[str, Any] = {
            "ledger_step": entry.step,
            "decided_by": entry.decided_by,
            "decided_at": entry.at or now(),
        }
        if entry.status in NEVER_APPROVED:
            fields |= {"approved_by": None, "approved_at": None}
        elif entry.reason != "resolved" and entry.decided_by != action.approved_by:
            fields |= {"approved_by": entry.decided_by, "approved_at": entry.decided_by and fields["decided_at"]}
        if entry.status == "started":
            due = action.due if action.status == "running" else None  # the far side may have said when
            return action.changed(**fields, status="running", due=due or now().timestamp())
        note = written(action.notes.get(entry.decided_by or "")) if entry.reason in ("by_staff", "resolved") else ""
        result = ActionResult(message=self._wording(action, entry, detail, note), reason=entry.reason)
        if not entry.keeps_hold:  # nothing will run again, so its values are not kept
            fields |= {"frozen_arguments": "{}", "frozen_let": "{}", "sealed": "", "receipt": ""}
        due = now().timestamp() + FIRST_LOOK_SECONDS if entry.status == "settling" else None
        return action.changed(**fields, status=entry.status, result=result, due=due, attempts=0)

    def _wording(self, action: Action, entry: Entry, detail: str, note: str) -> str:
        say = partial(self._phrases.say, action.language, summary=action.phrase)
        if entry.status == "succeeded" and detail:
            return detail
        name = (
            f"action_{entry.reason}" if entry.reason in ("by_staff", "replaced", "held") else f"action_{entry.status}"
        )
        return " ".join(filter(None, [say(name), detail, note and say("staff_reason", reason=note)]))

    def _news(self, action: Action, before: Action) -> list[Record | Operation]:
        text = action.result.message if action.result else ""
        call = Call(
            user=action.user,
            agent=action.agent,
            tool=action.tool,
            arguments=action.arguments,
            status="refused" if action.status in ("rejected", "expired", "stale") else "completed",
            outcome=action.status,
            result=action.result and action.result.reason,
            conversation_id=action.conversations[-1] if action.conversations else None,
            action_id=action.id,
            decided_by=action.decided_by,
        )
        message = Message(role="assistant", text=text, action_id=action.id, unprompted=_is_unprompted(action, before))
        return [
            call,
            Notify(action.key),
            *(Index(*listing, self._records.retention) for listing in action.effect_listings()),
            *(telling(self._records, conversation, message) for conversation in action.conversations),
            *self._webhook.news(f"action.{action.status}", action.user, action.for_webhook()),
        ]

"""An action as it is stored, and as clients see it."""

import json
from collections.abc import Callable, Iterable
from datetime import datetime
from decimal import Decimal
from typing import Any, Literal, Self

import regex
from pydantic import BaseModel, Field

from supervisor.caller import STAFF_ROLES, Caller
from supervisor.conversations.transcript import transcript_key
from supervisor.sealing import Sealer
from supervisor.store.ids import stamp
from supervisor.store.records import Backfill, Record, Records
from supervisor.values import Row, digest, plain, thaw

Status = Literal["pending", "running", "settling", "succeeded", "failed", "rejected", "expired", "stale", "unknown"]
Approver = Literal["customer", "admin"]
Cause = Literal["always", "rule", "switch", "limit", "totals_lost"]
ACTIONS, DUE, TO_FOLLOW = "actions", "actions-due", "actions-to-follow"
OPEN = ("pending", "running", "settling", "unknown")
WITH_EFFECT = ("succeeded", "settling", "unknown")
NEVER_APPROVED = ("pending", "rejected", "expired")
APPROVER_IN_LEDGER = f"{ACTIONS}-approver-in-ledger"
"""Lists resolved actions whose record does not say who approved them."""
RECENT = 10
VISIBLE = regex.compile(r"[^\s\p{Cc}\p{Default_Ignorable_Code_Point}\N{BRAILLE PATTERN BLANK}]")


class ActionResult(BaseModel):
    message: str
    """What the customer was told."""
    reason: str | None = None


class ActionView(BaseModel):
    id: str
    tool: str
    arguments: dict[str, Any]
    summary: str
    status: Status
    approver: Approver
    needs_staff: bool = False
    """After the customer's yes, staff must approve it too."""
    withdrawn: bool = False
    """It is `rejected` because the customer took it back, or said no."""
    token: str | None
    created_at: datetime
    expires_at: datetime
    decided_by: str | None
    result: ActionResult | None


class StaffActionView(ActionView):
    user: str
    agent: str
    conversation_id: str | None
    request: str
    """The customer's own words."""
    preview: list[dict[str, Any]]
    amount: Decimal | None
    currency: str
    decided_at: datetime | None
    approved_by: str | None
    """Who let it run: the customer, or a member of staff."""
    approved_at: datetime | None
    resolved_by: str | None
    """Who said what became of it, where it was `unknown`."""
    repeat_of: str | None
    """An earlier request for the same thing, which staff rejected."""
    staff_reason: str | None
    """What staff wrote when they rejected or resolved it."""


def actions_of(user: str) -> str:
    return f"{ACTIONS}-of:{user}"


def actions_with(tool: str) -> str:
    return f"{ACTIONS}-with:{tool}"


def actions_decided_by(name: str) -> str:
    """A decider can be a customer, whose id must not outlive an erasure."""
    return f"{ACTIONS}-by:{digest(name)}"


def written(note: str | None) -> str:
    """Nothing for a note in which a reader would see nothing."""
    return note.strip() if note and VISIBLE.search(note) else ""


def effects_in(ledger_id: str) -> str:
    return f"effects:{ledger_id}"


class Action(Record):
    kind = "action"
    lasting_indexes = frozenset({DUE, TO_FOLLOW, *(f"{ACTIONS}:{status}" for status in OPEN)})
    backfills = (
        Backfill("by-user", ACTIONS, lambda action: [(actions_of(action.user), action.id)]),
        Backfill("effects", ACTIONS, lambda action: action.effect_listings()),
        Backfill("by-tool-and-decider", ACTIONS, lambda action: action.search_listings()),
    )

    format: int = 4

    # Who asked, and where to tell them.
    roles: list[str] = Field(default_factory=list)
    guest: bool = False
    asked_as: str | None = None
    """The guest who asked, where they have signed in since. It runs as it was proposed: for that guest."""
    claims: dict[str, Any] = Field(default_factory=dict)
    language: str
    request: str = ""
    conversations: list[str] = Field(default_factory=list)
    turn_id: str | None = None
    repeat_of: str | None = None
    as_of: datetime | None = None
    """For a job's action, the time that its run is for: its `now`."""

    # What is approved. The three `frozen` fields keep their values' types.
    agent: str = ""
    tool: str
    fingerprint: str = ""
    destination: str = ""
    """A hash of where its calls go."""
    database: str
    ledger_id: str = ""
    resource: str
    parts: list[str] = Field(default_factory=list)
    """Where the resource is a list, that of each item."""
    arguments: dict[str, Any] = Field(default_factory=dict)
    """As shown: sensitive ones are masked."""
    frozen_arguments: str = "{}"
    frozen_preview: str = "[]"
    frozen_let: str = "{}"
    sealed: str = ""
    """Where they hold a sensitive value, those three are masked, and stand here in full, encrypted."""
    summary: str
    amount: Decimal | None = None
    currency: str = ""

    status: Status = "pending"
    approver: Approver = "admin"
    needs_staff: bool = False
    staff_cause: Cause | None = None
    """Why it needs staff. Earlier formats did not say."""
    token: str | None = Field(None, repr=False)
    expires_at: datetime
    decided_by: str | None = None
    decided_at: datetime | None = None
    """These two are of the last word on it, which can be its resolution."""
    approved_by: str | None = None
    approved_at: datetime | None = None
    notes: dict[str, str] = Field(default_factory=dict)
    """Each decider's reason. The ledger says whose decision won."""
    result: ActionResult | None = None
    ledger_step: int = 0
    """The last ledger row that this record reflects."""
    due: float | None = None
    """When recovery should next look at it."""
    attempts: int = 0
    server_errors: int = 0
    """How many tries in a row got HTTP 500."""
    receipt: str = ""
    """What is needed of a pending answer, frozen. Where it holds a sensitive value, it is encrypted."""
    unread_since: float | None = None
    """Since when the reads that follow it have failed."""

    @classmethod
    def upgraded(cls, fields: dict[str, Any]) -> dict[str, Any]:
        if fields["format"] == 1:
            return fields | {"needs_staff": fields["approver"] == "admin"}
        is_resolved = (fields["result"] or {}).get("reason") == "resolved"
        if fields["format"] == 3 and fields["status"] not in NEVER_APPROVED and not is_resolved:
            return fields | {"approved_by": fields["decided_by"], "approved_at": fields["decided_at"]}
        return fields

    @property
    def holds(self) -> frozenset[str]:
        """Two actions that have one of these in common run one at a time, and the first can make the second stale."""
        return frozenset(self.parts or [self.resource])

    @property
    def sentence(self) -> str:
        return self.summary if self.summary.endswith((".", "?", "!")) else f"{self.summary}."

    @property
    def phrase(self) -> str:
        """The summary, to stand inside a sentence."""
        return self.summary.rstrip("?. ")

    def waiting_words(self, say: Callable[[str], str]) -> str:
        """What is said of it while it waits for staff."""
        return f"{self.sentence} {say('waits_for_staff')}"

    @property
    def waits_for_staff(self) -> bool:
        return self.status == "pending" and self.approver == "admin"

    @property
    def reason(self) -> str | None:
        return self.result.reason if self.result else None

    @property
    def was_rejected_by_staff(self) -> bool:
        return self.status == "rejected" and self.reason == "by_staff"

    @property
    def resolved_by(self) -> str | None:
        return self.decided_by if self.reason == "resolved" else None

    @property
    def lacks_approver(self) -> bool:
        """An earlier release wrote the resolver over the approver, and a store can lose a confirmation."""
        return bool(self.resolved_by and not self.approved_by)

    @property
    def staff_reason(self) -> str | None:
        by_staff = self.reason in ("by_staff", "resolved")
        return (by_staff and written(self.notes.get(self.decided_by or ""))) or None

    @property
    def caller(self) -> Caller:
        return Caller(self.asked_as or self.user, frozenset(self.roles), self.guest or bool(self.asked_as), self.claims)

    def moved_to(self, user: str) -> Self:
        return self.changed(user=user, guest=False, asked_as=self.user)

    def belongs_to(self, caller: Caller) -> bool:
        """Format 1 has a staff member's bare `sub`, but their roles tell them from a customer."""
        by_staff = caller.staff and not STAFF_ROLES.isdisjoint(self.roles)
        return self.guest == caller.guest and (self.user == caller.id or (by_staff and caller.may_be(self.user)))

    @property
    def kept_from(self) -> datetime | None:
        return None if self.status in OPEN else self.decided_at or self.created_at

    def listings(self) -> Iterable[tuple[str, str]]:
        yield ACTIONS, self.id
        yield actions_of(self.user), self.id
        yield f"{ACTIONS}:{self.status}", self.id
        if self.status == "pending":
            yield f"{ACTIONS}:pending:{self.approver}", self.id
        if self.due is not None:
            yield TO_FOLLOW if self.status == "settling" else DUE, stamp(self.due) + self.id
        yield from self.search_listings()

    def search_listings(self) -> Iterable[tuple[str, str]]:
        yield actions_with(self.tool), self.id
        for name in filter(None, {self.approved_by, self.decided_by}):
            yield actions_decided_by(name), self.id
        if self.lacks_approver:
            yield APPROVER_IN_LEDGER, self.id

    def effect_listings(self) -> Iterable[tuple[str, str]]:
        """By which a restored ledger is noticed. Not among `listings`: it names no user, and outlives an erasure."""
        if self.status in WITH_EFFECT:
            at = stamp((self.decided_at or self.created_at).timestamp())
            yield effects_in(self.ledger_id), f"{at}{self.id} {self.tool} {self.status} {self.ledger_step}"

    @classmethod
    def indexes_of(cls, user: str) -> Iterable[str]:
        return [actions_of(user)]

    def attached_keys(self) -> Iterable[str]:
        """A late outcome lets a transcript outlive its conversation."""
        return map(transcript_key, self.conversations)

    def approved(self, sealer: Sealer) -> tuple[str, str, str] | None:
        """The frozen arguments, preview and `let` in full. None where they were sealed under another secret."""
        if not self.sealed:
            return self.frozen_arguments, self.frozen_preview, self.frozen_let
        return tuple(json.loads(opened)) if (opened := sealer.open(self.sealed)) else None

    def opened_receipt(self, sealer: Sealer) -> Row | None:
        frozen = self.receipt if self.receipt.startswith("{") else sealer.open(self.receipt)
        return thaw(frozen) if frozen else None

    def for_customer(self) -> ActionView:
        theirs = self.status == "pending" and self.approver == "customer"
        return ActionView.model_validate(self._shown() | {"token": self.token if theirs else None})

    def for_staff(self) -> StaffActionView:
        conversation = self.conversations[-1] if self.conversations else None
        more = {"token": None, "conversation_id": conversation, "preview": plain(thaw(self.frozen_preview))}
        return StaffActionView.model_validate(self._shown() | more)

    def _shown(self) -> dict[str, Any]:
        derived = {"staff_reason": self.staff_reason, "resolved_by": self.resolved_by}
        return dict(self) | derived | {"withdrawn": self.reason == "withdrawn"}

    def for_webhook(self) -> dict[str, Any]:
        return self.for_staff().model_dump(mode="json", exclude={"token", "request", "preview"})


async def recent_actions(records: Records, caller: Caller) -> list[Action]:
    """The newest first, as the store has them."""
    actions, _ = await records.page(Action, actions_of(caller.id), limit=RECENT)
    return [action for action in actions if action.belongs_to(caller)]

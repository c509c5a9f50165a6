"""An action as it is stored, and as clients see it."""

import json
from collections.abc import Callable, Iterable
from datetime import datetime
from decimal import Decimal
from typing import Any, Literal, Self

from pydantic import BaseModel, Field

from supervisor.caller import STAFF_ROLES, Caller
from supervisor.conversations.transcript import transcript_key
from supervisor.sealing import Sealer
from supervisor.store.ids import stamp
from supervisor.store.records import Backfill, Record, Records
from supervisor.values import Row, plain, thaw

Status = Literal["pending", "running", "settling", "succeeded", "failed", "rejected", "expired", "stale", "unknown"]
Approver = Literal["customer", "admin"]
ACTIONS, DUE, TO_FOLLOW = "actions", "actions-due", "actions-to-follow"
OPEN = ("pending", "running", "settling", "unknown")
WITH_EFFECT = ("succeeded", "settling", "unknown")
RECENT = 10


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
    repeat_of: str | None
    """An earlier request for the same thing, which staff rejected."""
    staff_reason: str | None
    """What staff wrote when they rejected or resolved it."""


def actions_of(user: str) -> str:
    return f"{ACTIONS}-of:{user}"


def effects_in(ledger_id: str) -> str:
    return f"effects:{ledger_id}"


class Action(Record):
    kind = "action"
    lasting_indexes = frozenset({DUE, TO_FOLLOW, *(f"{ACTIONS}:{status}" for status in OPEN)})
    backfills = (
        Backfill("by-user", ACTIONS, lambda action: [(actions_of(action.user), action.id)]),
        Backfill("effects", ACTIONS, lambda action: action.effect_listings()),
    )

    format: int = 3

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
    token: str | None = Field(None, repr=False)
    expires_at: datetime
    decided_by: str | None = None
    decided_at: datetime | None = None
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
        return fields | {"needs_staff": fields["approver"] == "admin"} if fields["format"] == 1 else fields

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
    def was_rejected_by_staff(self) -> bool:
        return self.status == "rejected" and bool(self.result and self.result.reason == "by_staff")

    @property
    def staff_reason(self) -> str | None:
        by_staff = self.result and self.result.reason in ("by_staff", "resolved")
        return (by_staff and self.notes.get(self.decided_by or "")) or None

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
        return ActionView.model_validate(dict(self) | {"token": self.token if theirs else None})

    def for_staff(self) -> StaffActionView:
        conversation = self.conversations[-1] if self.conversations else None
        more = {"token": None, "conversation_id": conversation, "preview": plain(thaw(self.frozen_preview))}
        return StaffActionView.model_validate(dict(self) | more | {"staff_reason": self.staff_reason})

    def for_webhook(self) -> dict[str, Any]:
        return self.for_staff().model_dump(mode="json", exclude={"token", "request", "preview"})


async def recent_actions(records: Records, caller: Caller) -> list[Action]:
    """The newest first, as the store has them."""
    actions, _ = await records.page(Action, actions_of(caller.id), limit=RECENT)
    return [action for action in actions if action.belongs_to(caller)]

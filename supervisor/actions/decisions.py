"""Confirming, rejecting and resolving. Only a person's request leads here."""

import asyncio
import hmac
import math
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import tzinfo

from supervisor.actions import controls
from supervisor.actions.execution import Execution
from supervisor.actions.ledger import FIRST, AlreadyWritten, Entry
from supervisor.actions.outcomes import Outcomes
from supervisor.actions.proposals import waiting_for
from supervisor.actions.record import Action
from supervisor.actions.resolution import Finding, resolve
from supervisor.actions.restores import Restores
from supervisor.actions.worker import Worker
from supervisor.caller import Caller
from supervisor.conversations.cards import mask_cards
from supervisor.conversations.transcript import Message, telling
from supervisor.errors import Conflict, Forbidden, NotFound, RateLimited, Unavailable
from supervisor.journal.webhook import Webhook
from supervisor.runners.dispatch import Runners
from supervisor.settings import Settings
from supervisor.store import Operation
from supervisor.store.allowance import one_more
from supervisor.store.daily import Today
from supervisor.store.records import Records, now

WAIT_SECONDS = 10
LOOK_AGAIN_SECONDS = 1
"""The most that a lost notification costs."""


@dataclass
class Decisions:
    settings: Settings
    records: Records
    runners: Runners
    outcomes: Outcomes
    worker: Worker
    webhook: Webhook
    restores: Restores

    @property
    def _zone(self) -> tzinfo:
        return self.runners.workspace.config.zone

    async def get(self, action_id: str, owner: Caller | None = None) -> Action:
        """As the ledger has it. With an `owner`, someone else's is not found."""
        stored, language = await self.records.get(Action, action_id), self.runners.workspace.config.languages[0]
        action = stored or await self.outcomes.recalled(action_id, language)
        if action is None or (owner and not action.belongs_to(owner)):
            raise NotFound("There is no such action.")
        (action,) = await self.outcomes.current([action])
        return await self.worker.expire_if_late(action)

    async def current(self, actions: list[Action]) -> list[Action]:
        """Stored ones, as the ledger has them."""
        actions = [await self.worker.expire_if_late(action) for action in await self.outcomes.current(actions)]
        return await self.outcomes.with_approvers(actions)

    async def confirm_as_customer(
        self, action_id: str, caller: Caller, token: str, wait: float = WAIT_SECONDS
    ) -> Action:
        while True:
            action = await self.get(action_id, caller)
            if not action.fingerprint and action.status != "pending":  # recalled from the ledger, with no token
                return action
            if not action.token or (action.approver == "admin" and not token):
                raise Forbidden("A member of staff must approve this action.", code="needs_staff")
            if not hmac.compare_digest(token.encode(), action.token.encode()):
                raise Forbidden("The token is not this action's.", code="wrong_token")
            if action.status != "pending" or action.waits_for_staff:
                return await self._outcome(action, wait)
            tool = self.runners.workspace.tools.get(action.tool)
            if tool and not caller.may_use(tool.access):
                raise Forbidden("You may no longer use this tool.")
            limit = tool.action.daily_limit if tool and tool.action else None
            if action.needs_staff:
                await self._hand_to_staff(action, caller)
                continue
            conditions = await controls.without_staff(self.records.store, action, limit, self._zone)
            if started := await self._start(action, caller.name, conditions, wait):
                return started
            if cause := await controls.cause_for_staff(self.records.store, action, limit, self._zone):
                # The customer was told that their yes would do, so with no token they now hear that it does not.
                await self._hand_to_staff(action.changed(token=None, needs_staff=True, staff_cause=cause), caller)

    async def confirm_as_staff(self, action_id: str, staff: Caller) -> Action:
        while True:
            action = await self.get(action_id)
            if action.status != "pending":
                return await self._outcome(action, WAIT_SECONDS)
            tool = self.runners.workspace.tools.get(action.tool)
            limit = tool.action.daily_limit if tool and tool.action else None
            if staff.may_be(action.user) and (
                action.needs_staff or await controls.cause_for_staff(self.records.store, action, limit, self._zone)
            ):
                raise Forbidden("Someone else must approve what you asked for yourself.", code="own_action")
            if action.needs_staff and action.approver == "customer":
                raise Conflict("The customer has not said yes to this yet.", code="needs_customer")
            counted = await controls.counting(self.records.store, action, limit, self._zone, enforced=False)
            if started := await self._start(action, staff.name, [*counted], WAIT_SECONDS):
                return started

    async def reject(self, action_id: str, by: Caller, reason: str, note: str = "") -> Action:
        """`reason` is withdrawn, replaced or by_staff. Only staff may reject someone else's."""
        action = await self._list_for_recovery(action_id, None if reason == "by_staff" else by, "pending", by, note)
        if action.status != "pending":
            return action
        return await self.outcomes.conclude(action, Entry(FIRST, "rejected", by.name, reason))

    async def resolve(self, action_id: str, staff: Caller, finding: Finding, note: str = "") -> Action:
        """Staff have found out what became of an `unknown` action."""
        if staff.may_be((await self.get(action_id)).user):
            raise Forbidden("Someone else must resolve what you asked for yourself.", code="own_action")
        action = await self._list_for_recovery(action_id, None, "unknown", staff, note)
        if action.status != "unknown":
            return action
        try:
            return await resolve(self.runners, self.outcomes, action, staff, finding)
        except AlreadyWritten:
            return await self.get(action_id)

    async def _list_for_recovery(
        self, action_id: str, owner: Caller | None, status: str, by: Caller, note: str
    ) -> Action:
        """Before the ledger is written, so that a crash just after that does not leave the outcome untold."""
        while (action := await self.get(action_id, owner)).status == status:
            execution = Execution.of(self.runners, self.outcomes, action)
            note = execution.masker.text(mask_cards(note)) if execution else mask_cards(note)
            listed = action.changed(due=time.time() + self.settings.lease_seconds, notes=action.notes | {by.name: note})
            if await self.records.update(listed):
                return listed
        return action

    async def _hand_to_staff(self, action: Action, caller: Caller) -> None:
        """Does nothing where the action has moved on."""
        await self._check_switches(action)
        store, limits = self.records.store, caller.limits(self.settings.daily_approvals_per_user)
        counted = await one_more(store, self._zone, "approvals", limits)
        if counted is None:
            cause = "You have sent staff as many requests as one day allows."
            raise RateLimited(
                cause, code="too_many_waiting", retry_after=math.ceil(Today(store, self._zone).seconds_left)
            )
        waiting = action.changed(**waiting_for("admin", self.settings))
        told = Message(role="assistant", text=self.outcomes.waiting(waiting), action_id=action.id)
        await self.records.update(
            waiting,
            *counted,
            *(telling(self.records, conversation, told) for conversation in action.conversations),
            *self.webhook.news("action.pending", action.user, waiting.for_webhook()),
        )

    async def _check_switches(self, action: Action) -> None:
        """Against the ledger each time, since either it or the store may have gone back in time a moment ago."""
        await self.restores.switches.reconcile()
        if action.database in self.runners.databases:
            await self.restores.compare(action.database)
        if await self.records.store.get(controls.pause_key(action.tool)) and await self.records.store.commit(
            action.unchanged(), flush=False
        ):
            raise Conflict("This tool is paused. The action is still pending.", code="paused")

    async def _start(self, action: Action, by: str, conditions: list[Operation], wait: float) -> Action | None:
        """None where the action has moved on, or a condition fails."""
        await self._check_switches(action)
        approval = {"decided_by": by, "decided_at": (at := now()), "approved_by": by, "approved_at": at}
        running = action.changed(status="running", due=time.time(), **approval)
        # In a task, so that no deadline or disconnect falls between the commit and the work.
        starting = self.worker.tasks.start(
            self.worker.start(running, controls.IN_FORCE, controls.not_paused(action.tool), *conditions)
        )
        if work := await asyncio.shield(starting):
            began = time.monotonic()
            await asyncio.wait([work], timeout=wait)
            finished = work.result() if work.done() and not work.cancelled() and not work.exception() else None
            return finished or await self._outcome(running, wait - (time.monotonic() - began))
        return None

    async def _outcome(self, action: Action, wait: float) -> Action:
        if action.status != "running" or wait <= 0:
            return action
        deadline = time.monotonic() + wait
        with self.records.store.listening(action.key) as notified:
            while True:
                notified.clear()  # before the read, so that an outcome just after it is not missed
                action = await self.records.get(Action, action.id) or action
                if action.status == "pending":
                    raise Unavailable("The store lost this confirmation. Confirm again.")
                if action.status != "running" or (left := deadline - time.monotonic()) <= 0:
                    return action
                with suppress(TimeoutError):
                    async with asyncio.timeout(min(left, LOOK_AGAIN_SECONDS)):
                        await notified.wait()

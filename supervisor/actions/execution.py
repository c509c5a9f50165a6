"""Carries out one confirmed action. Safe to run again from any point, and on two workers at once."""

import asyncio
import logging
from contextlib import suppress
from typing import Any

from sqlalchemy import Connection

from supervisor.actions import ledger
from supervisor.actions.ledger import FIRST, OUTCOME, RESOLUTION, AlreadyWritten, Entry, Held
from supervisor.actions.outcomes import Outcomes
from supervisor.actions.previews import Preview
from supervisor.actions.record import Action
from supervisor.actions.verdict import verdict_on
from supervisor.conversations.masking import Masker
from supervisor.errors import NewerFormat, NotReached, OutcomeUnknown, Refusal, ToolFailed, Unavailable
from supervisor.runners.candidates import are_theirs
from supervisor.runners.databases import execute
from supervisor.runners.dispatch import Runners
from supervisor.runners.protocol import Invocation
from supervisor.store.lease import Lease
from supervisor.store.records import now
from supervisor.templates import render
from supervisor.values import Row, freeze, thaw
from supervisor.workspace.kinds import Statement

log = logging.getLogger(__name__)


class Stale(Exception):
    def __init__(self, reason: str, detail: str = "") -> None:
        self.reason, self.detail = reason, detail


class NotNow(Exception):
    """The action stays `running`, and is tried again."""


async def carry_out(runners: Runners, outcomes: Outcomes, action: Action, lease: Lease) -> Action:
    """The ledger comes first: what has happened stands, whatever has changed in the workspace since."""
    entry = await outcomes.entry_of(action)
    execution = Execution.of(runners, outcomes, action)
    if entry and entry.status != "started":
        in_sql = (entry.step, entry.status) == (FIRST, "succeeded")  # so its reply needs no result
        return await outcomes.settle(action, entry, execution.reply({}) if execution and in_sql else "")
    if execution is None:
        step, status = (OUTCOME, "unknown") if entry else (FIRST, "stale")
        reason = "tool_changed" if action.fingerprint else "lost"
        return await outcomes.conclude(action, Entry(step, status, action.decided_by, reason))
    return await (execution.resume(entry, lease) if entry else execution.begin(lease))


class Execution:
    def __init__(self, runners: Runners, outcomes: Outcomes, action: Action, approved: tuple[str, str, str]) -> None:
        tool, (arguments, self._frozen_preview, let) = runners.workspace.tools[action.tool], approved
        self._runners, self._outcomes, self._action, self._tool = runners, outcomes, action, tool
        self._database = runners.databases[action.database]
        as_of = action.as_of or action.created_at
        self._preview = Preview(runners, tool, action.caller, thaw(arguments), action.language, as_of)
        self.masker = Masker.of(tool, self._preview.arguments)
        self._scope = self._preview.scope(thaw(self._frozen_preview), thaw(let)) | {"action_id": action.id}

    @classmethod
    def of(cls, runners: Runners, outcomes: Outcomes, action: Action) -> "Execution | None":
        """None where the tool is no longer the one that was approved, or would now call another host or account."""
        workspace = runners.workspace
        if workspace.fingerprints.get(action.tool) != action.fingerprint:
            return None
        if action.destination not in ("", workspace.destination(workspace.tools[action.tool])):
            return None
        return cls(runners, outcomes, action, approved) if (approved := action.approved(runners.sealer)) else None

    async def begin(self, lease: Lease) -> Action:
        try:
            if not await are_theirs(self._runners, self._tool, self._action.caller, self._preview.arguments):
                raise Stale("preview_changed")
            if self._tool.sql:
                return await self._in_one_transaction(self._tool.sql)
            await self._hold_and_preview()
            # Written after the preview, so that `started` always means the preview held.
            await self._database.transaction(lambda c: ledger.write(c, self._action, self._entry(FIRST, "started")))
        except AlreadyWritten:
            raise NotNow from None
        except Held as held:
            if held.args != ("unknown",):
                raise NotNow from None
            return await self._conclude(FIRST, "failed", "held")
        except Stale as stale:
            return await self._conclude(FIRST, "stale", stale.reason, stale.detail)
        except ToolFailed as error:
            return await self._failed(FIRST, "failed", error)
        except (Unavailable, NewerFormat):
            raise
        except Exception:  # it would only come again. If the effect was committed, the ledger refuses this word
            log.exception("Action %s (%s) met an unexpected error.", self._action.id, self._tool.name)
            return await self._conclude(FIRST, "failed", ToolFailed.code)
        return await self._call_out(lease, first=True)

    async def resume(self, started: Entry, lease: Lease) -> Action:
        """The call may have gone out. It is made again only where the far side will know it for the same."""
        life = self._preview.spec.idempotent_for_seconds
        age = (now() - (started.at or now())).total_seconds()
        if life and age + self._tool.timeout_seconds < life:
            return await self._call_out(lease, first=False)
        return await self._conclude(OUTCOME, "unknown", "interrupted")

    async def resolve_as_succeeded(self, by: str, result: Row) -> Action:
        entry = Entry(RESOLUTION, "succeeded", by, "resolved")
        await self._record_success(entry, result)
        return await self._outcomes.settle(self._action, entry)

    async def _in_one_transaction(self, statements: list[Statement]) -> Action:
        entry = self._entry(FIRST, "succeeded")
        if not self._preview.fits_in_transaction:
            await self._hold_and_preview()

        def work(connection: Connection) -> None:
            ledger.write(connection, self._action, entry)
            ledger.hold(connection, self._action)
            if self._preview.fits_in_transaction:
                self._compare(self._preview.read_on(connection))  # after the lock, so it sees what came before
            _apply(connection, statements, self._scope)
            ledger.release(connection, self._action.id)

        await self._database.transaction(work, self._tool.timeout_seconds)
        return await self._outcomes.settle(self._action, entry, self.reply({}))

    async def _hold_and_preview(self) -> None:
        await self._database.transaction(lambda connection: ledger.hold(connection, self._action))
        try:
            if self._preview.fits_in_transaction:  # the account for reads may be on a lagging replica
                self._compare(await self._database.transaction(self._preview.read_on))
            else:
                self._compare(await self._preview.read())
        except Refusal as refusal:
            raise Stale("preview_changed", str(refusal)) from None

    def _compare(self, rows: list[Row]) -> None:
        if freeze(rows) == self._frozen_preview:
            return
        try:
            if rows:
                self._preview.judge(rows)
        except Refusal as refusal:
            raise Stale("preview_changed", str(refusal)) from None
        raise Stale("preview_changed")

    async def _call_out(self, lease: Lease, *, first: bool) -> Action:
        leased = False
        with suppress(Unavailable):
            leased = await lease.renew()
        if not leased:  # this worker may have been paused, and another may have given the outcome
            entry = await self._outcomes.entry_of(self._action)
            if entry and entry.step > FIRST:
                return await self._outcomes.settle(self._action, entry)
        call = Invocation(self._tool, self._action.caller, self._preview.arguments, self._scope, self._action.id)
        try:
            result = await self._runners.run(call)
        except (Refusal, ToolFailed) as error:
            if isinstance(error, NotReached | OutcomeUnknown) and self._preview.spec.idempotent_for_seconds:
                log.warning("Action %s (%s) will be sent again: %s", self._action.id, self._tool.name, error)
                raise NotNow from None
            # A refusal of a repeat does not prove that the first call did nothing.
            nothing_happened = first and not isinstance(error, OutcomeUnknown)
            return await self._failed(OUTCOME, "failed" if nothing_happened else "unknown", error)
        verdict, cause = verdict_on(result, call, self._preview.spec)
        if verdict != "succeeded":
            log.error("Action %s (%s) is %s: %s.", self._action.id, self._tool.name, verdict, cause)
            return await self._conclude(OUTCOME, verdict, "declined" if verdict == "failed" else "unclear_answer")
        return await self._finish(next(iter(self._tool.with_its_fields(result.rows)), {}))

    async def _finish(self, result: Row) -> Action:
        entry = self._entry(OUTCOME, "succeeded")
        while True:  # only this worker knows that the call went through, so it waits out an outage
            try:
                await self._record_success(entry, result)
            except Unavailable:
                await asyncio.sleep(0.5)
                continue
            except AlreadyWritten:
                entry = await self._outcomes.entry_of(self._action) or entry
            except (Stale, ToolFailed) as error:
                log.error("Action %s went through, but `then` failed: %r", self._action.id, error)
                return await self._conclude(OUTCOME, "unknown", "not_recorded")
            if entry.status != "succeeded":
                log.error("Action %s went through, but had already been declared %s.", self._action.id, entry.status)
                return await self._outcomes.settle(self._action, entry)
            return await self._outcomes.settle(self._action, entry, self.reply(result))

    async def _record_success(self, entry: Entry, result: Row) -> None:
        def work(connection: Connection) -> None:
            ledger.write(connection, self._action, entry)
            columns = {f"result_{name}": value for name, value in result.items()}
            _apply(connection, self._preview.spec.then or [], columns | self._scope)
            ledger.release(connection, self._action.id)

        await self._database.transaction(work, self._tool.timeout_seconds)

    def reply(self, result: Row) -> str:
        try:
            return self.masker.text(render(self._tool.reply or "", self._scope | {"result": result}))
        except ToolFailed as error:
            log.error("The reply of %s failed: %s", self._tool.name, error)
            return ""

    def _entry(self, step: int, status: str, reason: str | None = None) -> Entry:
        return Entry(step, status, self._action.decided_by, reason)

    async def _conclude(self, step: int, status: str, reason: str, detail: str = "") -> Action:
        return await self._outcomes.conclude(self._action, self._entry(step, status, reason), self.masker.text(detail))

    async def _failed(self, step: int, status: str, error: Refusal | ToolFailed) -> Action:
        if isinstance(error, Refusal):
            return await self._conclude(step, status, Refusal.code, str(error))
        log.error("Action %s (%s) is %s: %s", self._action.id, self._tool.name, status, self.masker.text(str(error)))
        return await self._conclude(step, status, error.code)


def _apply(connection: Connection, statements: list[Statement], scope: dict[str, Any]) -> None:
    for statement in statements:
        with execute(connection, statement.run, scope) as result:
            count = len(result.all()) if result.returns_rows else result.rowcount
            if count < 0 and connection.dialect.name == "sqlite":  # its driver does not count after WITH
                count = connection.exec_driver_sql("SELECT changes()").scalar_one()
        if statement.rows not in ("any", count):
            raise Stale("row_count")

"""The steps of a confirmed action in its database. Each is safe to run again, and on two workers at once."""

import asyncio
import logging
import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

from sqlalchemy import Connection

from supervisor.actions import ledger
from supervisor.actions.ledger import FIRST, AlreadyWritten, Entry, Held
from supervisor.actions.outcomes import Outcomes
from supervisor.actions.previews import Preview
from supervisor.actions.record import Action
from supervisor.conversations.masking import Masker
from supervisor.errors import NewerFormat, Refusal, ToolFailed, Unavailable
from supervisor.runners.candidates import are_theirs
from supervisor.runners.databases import execute
from supervisor.runners.dispatch import Runners
from supervisor.runners.money import as_written
from supervisor.runners.protocol import Invocation
from supervisor.templates import render
from supervisor.values import Row, freeze, thaw
from supervisor.workspace.kinds import Statement
from supervisor.workspace.python_tools import RETURNED
from supervisor.workspace.sql_text import bound_names

T = TypeVar("T")
log = logging.getLogger(__name__)


class Stale(Exception):
    def __init__(self, reason: str, detail: str = "") -> None:
        self.reason, self.detail = reason, detail


class NotNow(Exception):
    """The action stays `running`, and is tried again after at least so many seconds."""

    def __init__(self, seconds: float = 0, server_errors: int = 0) -> None:
        self.seconds, self.server_errors = seconds, server_errors


async def patiently(work: Callable[[], Awaitable[T]]) -> T:
    """Waits out an outage, for what only this worker knows: that a call went through, or that it never went out."""
    while True:
        try:
            return await work()
        except Unavailable:
            await asyncio.sleep(0.5)


class Execution:
    def __init__(self, runners: Runners, outcomes: Outcomes, action: Action, approved: tuple[str, str, str]) -> None:
        tool, (arguments, self._frozen_preview, let) = runners.workspace.tools[action.tool], approved
        self.runners, self.outcomes, self.action, self.tool = runners, outcomes, action, tool
        self.database = runners.databases[action.database].for_tool(tool.name)
        as_of = action.as_of or action.created_at
        self._preview = Preview(runners, tool, action.caller, thaw(arguments), action.language, as_of)
        self.masker = Masker.of(tool, self._preview.arguments)
        self._scope = self._preview.scope(thaw(self._frozen_preview), thaw(let)) | {"action_id": action.id}
        self.spec = self._preview.spec
        self.call = Invocation(tool, action.caller, self._preview.arguments, self._scope, action.id)

    @classmethod
    def of(cls, runners: Runners, outcomes: Outcomes, action: Action) -> "Execution | None":
        """None where the tool is no longer the one that was approved, or would now call another host or account."""
        workspace = runners.workspace
        if workspace.fingerprints.get(action.tool) != action.fingerprint:
            return None
        if action.destination not in ("", workspace.destination(workspace.tools[action.tool])):
            return None
        return cls(runners, outcomes, action, approved) if (approved := action.approved(runners.sealer)) else None

    async def begin(self) -> Action | None:
        """None where the action has `started`, and its call is now this worker's to send."""
        try:
            if not await are_theirs(self.runners, self.tool, self.action.caller, self._preview.arguments):
                raise Stale("preview_changed")
            if self.tool.sql:
                return await self._in_one_transaction(self.tool.sql)
            await self._hold_and_preview()
            await self._mark_started()  # after the preview, so that `started` always means the preview held
        except AlreadyWritten:
            raise NotNow from None
        except Held as held:
            if held.args == ("started",):
                raise NotNow from None
            return await self.conclude(FIRST, "failed", "held")
        except Stale as stale:
            return await self.conclude(FIRST, "stale", stale.reason, stale.detail)
        except ToolFailed as error:
            return await self.failed(FIRST, "failed", error)
        except (Unavailable, NewerFormat):
            raise
        except Exception:  # it would only come again. If the effect was committed, the ledger refuses this word
            log.exception("Action %s (%s) met an unexpected error.", self.action.id, self.tool.name)
            return await self.conclude(FIRST, "failed", ToolFailed.code)
        return None

    async def end(self, step: int, verdict: str, cause: str, answer: Row) -> Action:
        """By what the far side has answered."""
        if verdict == "succeeded":
            return await self._finish(step, self.tool.with_its_fields([answer])[0])
        log.error("Action %s (%s) is %s: %s.", self.action.id, self.tool.name, verdict, cause)
        returned = self.reply(answer) if self.tool.function and RETURNED in (self.tool.reply or {}).values() else ""
        return await self.conclude(step, verdict, "declined" if verdict == "failed" else "unclear_answer", returned)

    async def resolve_as_succeeded(self, by: str, result: Row) -> Action:
        entry = Entry(self.action.ledger_step + 1, "succeeded", by, "resolved")
        await self._record_success(entry, (self.action.opened_receipt(self.runners.sealer) or {}) | result)
        return await self.outcomes.apply(self.action, entry)

    @property
    def result_names(self) -> list[str]:
        """What `then` takes from the far side's answer."""
        names = {name for statement in self.spec.then or [] for name in bound_names(statement.run)} - self._scope.keys()
        return sorted(name.removeprefix("result_") for name in names if name.startswith("result_"))

    async def preview_has_changed(self) -> bool:
        try:
            await self._preview_again()
        except Stale:
            return True
        return False

    async def _mark_started(self) -> None:
        """A commit whose answer is lost may have gone through. By its mark, this worker knows the row for its own."""
        entry = self._entry(FIRST, "started", secrets.token_hex(8))
        try:
            await patiently(partial(self.database.transaction, partial(ledger.write, action=self.action, entry=entry)))
        except AlreadyWritten:
            found = await patiently(partial(self.outcomes.entry_of, self.action))
            if not found or found.reason != entry.reason:
                raise

    async def _in_one_transaction(self, statements: list[Statement]) -> Action:
        entry = self._entry(FIRST, "succeeded")
        if not self._preview.fits_in_transaction:
            await self._hold_and_preview()

        def work(connection: Connection) -> None:
            ledger.write(connection, self.action, entry)
            ledger.hold(connection, self.action)
            if self._preview.fits_in_transaction:
                self._compare(self._preview.read_on(connection))  # after the lock, so it sees what came before
            _apply(connection, statements, self._scope)
            ledger.release(connection, self.action.id)

        await self.database.transaction(work, self.tool.timeout_seconds)
        return await self.outcomes.apply(self.action, entry, self.reply({}))

    async def _hold_and_preview(self) -> None:
        await self.database.transaction(lambda connection: ledger.hold(connection, self.action))
        await self._preview_again()

    async def _preview_again(self) -> None:
        try:
            if self._preview.fits_in_transaction:  # the account for reads may be on a lagging replica
                self._compare(await self.database.transaction(self._preview.read_on))
            else:
                self._compare(await self._preview.read())
        except Refusal as refusal:
            raise Stale("preview_changed", str(refusal)) from None

    def _compare(self, rows: list[Row]) -> None:
        if freeze(rows) == self._frozen_preview or freeze(as_written(rows)) == self._frozen_preview:
            return
        try:
            if rows:
                self._preview.judge(rows)
        except Refusal as refusal:
            raise Stale("preview_changed", str(refusal)) from None
        raise Stale("preview_changed")

    async def _finish(self, step: int, result: Row) -> Action:
        entry = self._entry(step, "succeeded")
        try:
            await patiently(partial(self._record_success, entry, result))
        except AlreadyWritten:
            entry = await self.outcomes.entry_of(self.action) or entry
        except (Stale, ToolFailed) as error:
            log.error("Action %s went through, but `then` failed: %r", self.action.id, error)
            return await self.conclude(step, "unknown", "not_recorded")
        if entry.status not in ("succeeded", "settling"):
            log.error("Action %s went through, but had already been declared %s.", self.action.id, entry.status)
        return await self.outcomes.apply(self.action, entry, self.reply(result) if entry.status == "succeeded" else "")

    async def _record_success(self, entry: Entry, result: Row) -> None:
        def work(connection: Connection) -> None:
            ledger.write(connection, self.action, entry)
            columns = {f"result_{name}": value for name, value in result.items()}
            _apply(connection, self.spec.then or [], columns | self._scope)
            ledger.release(connection, self.action.id)

        await self.database.transaction(work, self.tool.timeout_seconds)

    def reply(self, result: Row) -> str:
        try:
            return self.masker.text(render(self.tool.reply or "", self._scope | {"result": result}))
        except ToolFailed as error:
            log.error("The reply of %s failed: %s", self.tool.name, error)
            return ""

    def _entry(self, step: int, status: str, reason: str | None = None) -> Entry:
        return Entry(step, status, self.action.decided_by, reason)

    async def conclude(self, step: int, status: str, reason: str | None = None, detail: str = "") -> Action:
        entry = self._entry(step, status, reason)
        write = partial(self.outcomes.conclude, self.action, entry, self.masker.text(detail))
        return await (write() if step == FIRST else patiently(write))

    async def failed(self, step: int, status: str, error: Refusal | ToolFailed) -> Action:
        if isinstance(error, Refusal):
            return await self.conclude(step, status, Refusal.code, str(error))
        log.error("Action %s (%s) is %s: %s", self.action.id, self.tool.name, status, self.masker.text(str(error)))
        return await self.conclude(step, status, error.code)


def _apply(connection: Connection, statements: list[Statement], scope: dict[str, Any]) -> None:
    for statement in statements:
        with execute(connection, statement.run, scope) as result:
            count = len(result.all()) if result.returns_rows else result.rowcount
            if count < 0 and connection.dialect.name == "sqlite":  # its driver does not count after WITH
                count = connection.exec_driver_sql("SELECT changes()").scalar_one()
        if statement.rows not in ("any", count):
            raise Stale("row_count")

"""The call of an action that has `started`: sending it, sending it again, and what its answer leads to."""

import logging
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from supervisor.actions import sends
from supervisor.actions.execution import Execution, NotNow, patiently
from supervisor.actions.ledger import FIRST, OUTCOME, AlreadyWritten, Entry
from supervisor.actions.outcomes import Outcomes
from supervisor.actions.record import Action
from supervisor.actions.sends import Send
from supervisor.actions.settling import start_settling
from supervisor.actions.verdict import verdict_on
from supervisor.errors import NotReached, OutcomeUnknown, Refusal, ToolFailed, Unavailable
from supervisor.runners.conditions import first_row
from supervisor.runners.dispatch import Runners
from supervisor.store.lease import Lease
from supervisor.store.records import now

KEYLESS_SECONDS = 15 * 60
"""How long a call with no key is put off, where the far side turns it away and says when to come back."""
MOST_SERVER_ERRORS = 8
"""So many HTTP 500s in a row are taken for one that is replayed, since not every service marks its replays."""
log = logging.getLogger(__name__)


async def carry_out(runners: Runners, outcomes: Outcomes, action: Action, lease: Lease) -> Action:
    """The ledger comes first: what has happened stands, whatever has changed in the workspace since."""
    entry = await outcomes.entry_of(action)
    execution = Execution.of(runners, outcomes, action)
    if entry and entry.status != "started":
        in_sql = (entry.step, entry.status) == (FIRST, "succeeded")  # so its reply needs no result
        return await outcomes.apply(action, entry, execution.reply({}) if execution and in_sql else "")
    if execution is None:
        unsent = not entry or (await _take_over(runners, action, to_send=False)).state == "given_up"
        status, reason = "stale" if unsent else "unknown", "tool_changed" if action.fingerprint else "lost"
        return await outcomes.conclude(action, Entry(OUTCOME if entry else FIRST, status, action.decided_by, reason))
    if entry:
        return await CallOut(execution, lease, (entry.at or now()).timestamp()).resume()
    return await execution.begin() or await CallOut(execution, lease, now().timestamp()).send(Send())


async def _take_over(runners: Runners, action: Action, *, to_send: bool) -> Send:
    try:
        work = partial(sends.take_over, action_id=action.id, to_send=to_send)
        return await runners.databases[action.database].transaction(work)
    except AlreadyWritten:
        raise NotNow from None


@dataclass
class CallOut:
    execution: Execution
    lease: Lease
    started_at: float

    async def resume(self) -> Action:
        """It is sent again only where no try has arrived, or the far side will know it for the same."""
        execution, in_time = self.execution, self._seconds_left() > 0
        if execution.action.receipt:  # the far side has taken it, and the last worker got no further
            return await execution.conclude(OUTCOME, "settling")
        send = await _take_over(execution.runners, execution.action, to_send=in_time)
        if send.state == "given_up":
            return await execution.conclude(OUTCOME, "failed", NotReached.code)
        if send.is_first or (in_time and execution.spec.idempotent_for_seconds):
            return await self.send(send)
        return await execution.conclude(OUTCOME, "unknown", "interrupted")

    async def send(self, send: Send) -> Action:
        execution, action, leased = self.execution, self.execution.action, False
        with suppress(Unavailable):
            leased = await self.lease.renew()
        if not leased:  # this worker may have been paused, and another may have given the outcome
            entry = await patiently(partial(execution.outcomes.entry_of, action))
            if entry and entry.step > FIRST:
                return await execution.outcomes.apply(action, entry)
        try:
            result = await execution.runners.run(execution.call)
        except (NotReached, OutcomeUnknown) as error:
            return await self._unanswered(error, send)
        except (Refusal, ToolFailed) as error:
            # A refusal of a repeat does not prove that the first call did nothing.
            return await execution.failed(OUTCOME, "failed" if send.is_first else "unknown", error)
        verdict, cause = verdict_on(result, execution.call, execution.spec)
        if verdict == "pending":
            return await start_settling(execution, first_row(result))
        return await execution.end(OUTCOME, verdict, cause, next(iter(result.rows), {}))

    async def _unanswered(self, error: NotReached | OutcomeUnknown, send: Send) -> Action:
        execution, action = self.execution, self.execution.action
        has_key, unsent = execution.spec.idempotent_for_seconds, send.is_first and isinstance(error, NotReached)
        server_errors = action.server_errors + 1 if error.http_status == 500 else 0
        if has_key and not unsent and (error.is_final or server_errors >= MOST_SERVER_ERRORS):
            log.error("Action %s (%s) gets the same answer for its key each time: %s", action.id, action.tool, error)
            return await execution.conclude(OUTCOME, "unknown", "replayed_error")
        if not (has_key or (unsent and error.retry_after is not None)):
            return await execution.failed(OUTCOME, "failed" if unsent else "unknown", error)
        wait = error.retry_after or 0
        if unsent:
            with suppress(AlreadyWritten):
                note = partial(sends.note_unsent, action_id=action.id, send=send)
                await patiently(partial(execution.database.transaction, note))
            wait = max(wait, (now().timestamp() - self.started_at) / 10)  # each such try adds rows to the ledger
        log.warning("Action %s (%s) got no clear answer: %s", action.id, action.tool, execution.masker.text(str(error)))
        if (error.retry_after or 0) >= (left := self._seconds_left()):
            return await self._give_up(error)
        raise NotNow(min(wait, left), server_errors)

    async def _give_up(self, error: ToolFailed) -> Action:
        send = await _take_over(self.execution.runners, self.execution.action, to_send=False)
        if send.state == "given_up":
            return await self.execution.failed(OUTCOME, "failed", error)
        return await self.execution.conclude(OUTCOME, "unknown", "interrupted")

    def _seconds_left(self) -> float:
        """In which another try may begin."""
        life = self.execution.spec.idempotent_for_seconds or KEYLESS_SECONDS
        return self.started_at + life - self.execution.tool.timeout_seconds - now().timestamp()

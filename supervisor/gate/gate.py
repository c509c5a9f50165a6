"""Allowlist, rights, arguments, budget and record: checked here for every kind of tool and every caller."""

import logging
import time
from collections.abc import Awaitable, Collection, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from supervisor.actions.controls import IN_FORCE, not_paused, pause_key
from supervisor.actions.proposals import Asker, Proposals
from supervisor.actions.record import Action
from supervisor.actions.switches import Switches
from supervisor.caller import Caller
from supervisor.conversations.excerpts import with_excerpts
from supervisor.errors import BudgetExceeded, Invalid, Refusal, RefusedValue, ToolFailed, Unavailable
from supervisor.gate.arguments import checked_arguments
from supervisor.gate.context import CallContext, CallMade, Outcome
from supervisor.gate.limits import reached_its_limit
from supervisor.gate.results import MAX_CHARACTERS, capped, named_only, needs_every_row, worded
from supervisor.journal.calls import Call
from supervisor.languages import Phrases
from supervisor.monitoring.spans import span
from supervisor.runners.candidates import are_theirs
from supervisor.runners.dispatch import Runners
from supervisor.runners.protocol import WHOLE_ROWS, Invocation
from supervisor.store.records import Records, now
from supervisor.templates import fill, render, strings_in, sums_up, words_in
from supervisor.values import digest
from supervisor.workspace import Workspace
from supervisor.workspace.agents import Agent
from supervisor.workspace.steps import Step
from supervisor.workspace.tools import Tool

MAX_REPEATS = 3
MAX_REFUSED = 20
log = logging.getLogger(__name__)


@dataclass
class Gate:
    workspace: Workspace
    records: Records
    runners: Runners
    proposals: Proposals
    switches: Switches
    phrases: Phrases

    async def call(
        self, context: CallContext, agent: Agent, name: str, given: Mapping[str, Any], *, listing: bool = False
    ) -> Outcome:
        """Runs a read, or proposes an action. Raises only `BudgetExceeded` and `Unavailable`.

        With `listing`, the outcome also has the rows past the tool's `max_rows`.
        """
        if not context.records:
            context = replace(context, records=await self.records.for_work_of(context.caller.id))
        if name in agent.tools:
            outcome = await self._call(context, agent, self.workspace.tools[name], given, listing=listing)
        else:
            refusal = self._refusal(context, "not_listed", "This agent has no such tool.")
            outcome = await self._close(context, self._record(context, agent, name[:64], {}), refusal)
        repeat = digest(name, dict(given), outcome.text, outcome.result.rows)
        context.repeats[repeat] += 1
        if context.repeats[repeat] >= MAX_REPEATS or len(context.calls) - context.budget.tool_calls_made >= MAX_REFUSED:
            raise BudgetExceeded("The calls make no progress.", code="no_progress")
        return outcome

    def denial(self, context: CallContext, agent: Agent, tool: Tool | None) -> Outcome | None:
        """Why the caller may not use the tool or, with none named, the agent."""
        needed = [tool.action.preview_tool] if tool and tool.action and tool.action.preview_tool else []
        if all(self.workspace.may_use(context.caller, agent, name) for name in [tool.name if tool else None, *needed]):
            return self._refusal(context, "no_tool") if tool and self.runners.is_off(tool) else None
        return self._refusal(context, "needs_sign_in" if context.caller.guest else "forbidden")

    async def _call(
        self,
        context: CallContext,
        agent: Agent,
        tool: Tool,
        given: Mapping[str, Any],
        named: Collection[str] = (),
        *,
        listing: bool,
    ) -> Outcome:
        """`named` are the keys of its result that a chain around it uses."""
        arguments, refusal = {}, self.denial(context, agent, tool)
        try:
            arguments = checked_arguments(tool, given, context.masker, self.workspace.config.zone)
        except Invalid as error:
            refusal = refusal or self._refusal(context, "invalid", str(error))
        shown = context.masker.arguments(tool, arguments)
        shown = with_excerpts(shown) if tool.search else shown
        record = self._record(context, agent, tool.name, shown)
        if refusal:
            return await self._close(context, record, refusal)
        try:
            context.budget.take_tool_call()
        except BudgetExceeded as error:
            await self._records(context).save(
                record.changed(status="refused", outcome="refused", result=f"budget: {error.code}")
            )
            raise
        while not await self._records(context).save(IN_FORCE, not_paused(tool.name), record):
            if await self.records.store.get(pause_key(tool.name)):
                context.budget.tool_calls_made -= 1
                return await self._close(context, record, self._refusal(context, "paused"))
            await self.switches.reconcile()
        return await self._run_and_record(context, record, self._run(context, agent, tool, arguments, named, listing))

    async def _run_and_record(self, context: CallContext, record: Call, run: Awaitable[Outcome]) -> Outcome:
        started = time.monotonic()
        with span("tool", tool=record.tool, agent=record.agent) as current:
            try:
                outcome = await run
            except Refusal as refusal:
                blamed = refusal.parameter if isinstance(refusal, RefusedValue) else None
                outcome = Outcome("refused", str(refusal), reason="rule", blamed=blamed)
            except ToolFailed as error:
                log.error("The tool %s failed: %s", record.tool, context.masker.text(str(error)))
                outcome = Outcome("error", self.phrases.say(context.language, "tool_failed"))
            except (BudgetExceeded, Unavailable) as error:
                reason = f"budget: {error.code}" if isinstance(error, BudgetExceeded) else error.code
                await self._close(context, record, Outcome("error", "", reason=reason), started)
                raise
            current.set_attribute("outcome", outcome.kind)
        return await self._close(context, record, outcome, started)

    async def _run(
        self,
        context: CallContext,
        agent: Agent,
        tool: Tool,
        arguments: dict[str, Any],
        named: Collection[str],
        listing: bool,
    ) -> Outcome:
        caller = context.caller
        if caller.staff and tool.access == "own":  # another issuer's claims say nothing of who a customer is
            caller = replace(caller, claims={})
        scope = partial(self.runners.scope, caller, context.language, now(), arguments)
        if tool.chain:
            return await self._chain(context, agent, tool, tool.chain, arguments, listing)
        async with context.budget.timeout():
            if not await are_theirs(self.runners, tool, caller, arguments):
                return self._empty(context, tool, scope())
        if tool.action:
            return await self._propose(context, caller, agent, tool, arguments) or self._empty(context, tool, scope())
        whole = needs_every_row(tool)
        async with context.budget.timeout():
            call = Invocation(tool, caller, arguments, scope(), most_rows=WHOLE_ROWS if whole or listing else None)
            found = await self.runners.run(replace(call, deadline=context.budget.deadline))
        if found.cut and (whole or not found.rows):
            return self._too_much(context, tool)
        listed_for = [name for source, name in self.workspace.listed_parameters if source == tool.name]
        every_row = named_only(tool, found, named, listed_for)
        kept = capped(every_row, tool.max_rows)
        if not found.rows:  # a search may still have weak passages, which only a model is shown
            return replace(self._empty(context, tool, scope()), result=kept)
        told = found if whole else capped(found, tool.max_rows)
        text = worded(tool, told, scope(told.rows[0], {"rows": told.rows}), self.phrases)
        if whole and len(text) > MAX_CHARACTERS and not listing:
            return self._too_much(context, tool)
        is_cut = found.cut or bool(
            listing and tool.sql and reached_its_limit(tool.sql[0].run, len(found.rows), call.scope)
        )
        return Outcome("ok", text, kept, listing=replace(every_row, cut=is_cut) if listing else None)

    async def _propose(
        self, context: CallContext, caller: Caller, agent: Agent, tool: Tool, arguments: dict[str, Any]
    ) -> Outcome | None:
        asker = Asker(
            caller=caller,
            language=context.language,
            masker=context.masker,
            conversation_id=context.conversation_id,
            turn_id=context.turn_id,
            words=context.whole_request(may_be_sensitive=tool.is_sensitive),
            currency=context.currency,
        )
        async with context.budget.timeout():
            draft = await self.proposals.draft(asker, agent.name, tool, arguments)
        if not draft:
            return None
        if not context.may_repeat and draft.repeat_of and (rejected := await self.records.get(Action, draft.repeat_of)):
            told = [rejected.result.message] if rejected.result else []
            question = self.phrases.say(context.language, "ask_to_repeat")
            return Outcome("refused", "\n".join([*told, question]), reason="repeat")
        action = await self.proposals.file(draft, self._records(context))
        return Outcome("proposed", action.summary, action=action)

    async def _chain(
        self,
        context: CallContext,
        agent: Agent,
        tool: Tool,
        steps: list[Step],
        arguments: dict[str, Any],
        listing: bool,
    ) -> Outcome:
        """Each step is a call of its own. Listing the chain is what puts its steps within the agent's reach."""
        scope = partial(self.runners.scope, context.caller, context.language, now(), arguments)
        earlier: dict[str, Any] = {}
        outcome = Outcome("empty", "")
        templates = list(strings_in([tool.reply, *(step.arguments for step in steps)]))
        named = frozenset[str]().union(*map(words_in, templates))
        for step in steps:
            inner = self.workspace.tools[step.tool]
            given = {name: value for name, value in arguments.items() if name in inner.parameters}
            given |= fill(step.arguments, scope(earlier))
            outcome = await self._call(context, agent, inner, given, named, listing=listing and step is steps[-1])
            if outcome.kind != "ok":
                return self._empty(context, tool, scope()) if outcome.kind == "empty" and tool.empty else outcome
            rows = outcome.result.rows
            # Only the last step's rows may be listed in part. With one row, it is a value in it that was cut.
            goes_on = step is not steps[-1] and ("rows" in named or len(rows) == 1)
            if outcome.result.cut and (goes_on or any(map(sums_up, templates))):
                return self._too_much(context, inner)
            earlier[step.name or step.tool] = {**rows[0], "rows": rows}
        if not tool.reply:
            return outcome
        in_part = outcome.result.cut and not named.isdisjoint(["rows", *(rows[0] if len(rows) == 1 else ())])
        result = replace(outcome.result, rows=[earlier], answer="", cut=in_part)
        text = worded(tool, result, scope(rows[0], earlier, {"rows": rows}), self.phrases)
        return Outcome("ok", text, capped(named_only(tool, result, {*earlier, "rows"}, ()), 1))

    def _too_much(self, context: CallContext, tool: Tool) -> Outcome:
        log.error("The tool %s gave only a part of its rows, where all are needed.", tool.name)
        return Outcome("error", self.phrases.say(context.language, "too_much"), reason="cut")

    def _empty(self, context: CallContext, tool: Tool, scope: dict[str, Any]) -> Outcome:
        stock = "not_in_documents" if tool.search else "nothing_found"
        return Outcome("empty", render(tool.empty, scope) if tool.empty else self.phrases.say(context.language, stock))

    def _refusal(self, context: CallContext, reason: str, problem: str = "") -> Outcome:
        return Outcome("refused", self.phrases.say(context.language, reason), reason=reason, problem=problem)

    def _records(self, context: CallContext) -> Records:
        return context.records or self.records

    def _record(self, context: CallContext, agent: Agent, tool: str, arguments: dict[str, Any]) -> Call:
        where = {"conversation_id": context.conversation_id, "turn_id": context.turn_id}
        return Call(user=context.caller.id, agent=agent.name, tool=tool, arguments=arguments, **where)

    async def _close(
        self, context: CallContext, record: Call, outcome: Outcome, started: float | None = None
    ) -> Outcome:
        outcome = replace(outcome, text=context.masker.text(outcome.text))
        record.status = "refused" if outcome.kind == "refused" else "completed"
        record.outcome, record.action_id = outcome.kind, outcome.action.id if outcome.action else None
        record.result = outcome.reason or (f"rows: {len(outcome.result.rows)}" if outcome.kind == "ok" else None)
        record.seconds = started and round(time.monotonic() - started, 6)
        context.calls.append(
            made := CallMade(record.agent, record.tool, record.arguments, replace(outcome, listing=None))
        )
        context.emit("tool", made.shown())
        await self._records(context).save(record)
        return outcome

"""Allowlist, rights, arguments, budget and record: checked here for every kind of tool and every caller."""

import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from supervisor.actions.controls import IN_FORCE, not_paused, pause_key
from supervisor.actions.proposals import Asker, Proposals
from supervisor.actions.record import Action
from supervisor.actions.switches import Switches
from supervisor.caller import Caller
from supervisor.conversations.excerpts import with_excerpts
from supervisor.errors import BudgetExceeded, Invalid, ModelFailed, Refusal, RefusedValue, ToolFailed, Unavailable
from supervisor.gate.arguments import checked_arguments
from supervisor.gate.chains import NO_MODEL, Chain, Prompts
from supervisor.gate.context import CallContext, CallMade, Outcome, Use
from supervisor.gate.limits import reached_its_limit
from supervisor.gate.results import (
    MAX_CHARACTERS,
    capped,
    named_only,
    needs_every_row,
    nothing_found,
    too_much,
    why_not_whole,
    worded,
)
from supervisor.journal.calls import Call
from supervisor.languages import Phrases
from supervisor.monitoring.spans import span
from supervisor.retrieval.passage import Focus
from supervisor.runners.candidates import are_theirs
from supervisor.runners.dispatch import Runners
from supervisor.runners.email import NO_SERVER
from supervisor.runners.protocol import WHOLE_ROWS, Invocation, Result
from supervisor.store.records import Records
from supervisor.values import digest
from supervisor.workspace import Workspace
from supervisor.workspace.agents import Agent
from supervisor.workspace.tools import Tool

MAX_REPEATS = 3
MAX_REFUSED = 20
WITH_NO_FORM = dict.fromkeys(
    ("sign_in_by_code", "code_in_chat", "address_in_chat", "address_for_staff"), "sign_in_here"
)
log = logging.getLogger(__name__)


@dataclass
class Gate:
    workspace: Workspace
    records: Records
    runners: Runners
    proposals: Proposals
    switches: Switches
    phrases: Phrases
    prompts: Prompts | None = None
    signs_in_by_code: bool = False

    async def call(
        self,
        context: CallContext,
        agent: Agent,
        name: str,
        given: Mapping[str, Any],
        *,
        listing: bool = False,
        focus: Focus | None = None,
    ) -> Outcome:
        """Runs a read, or proposes an action. Raises only `BudgetExceeded` and `Unavailable`.

        With `listing`, the outcome also has the rows past the tool's `max_rows`.
        """
        if not context.records:
            context = replace(context, records=await self.records.for_work_of(context.caller.id))
        if name in agent.tools:
            outcome = await self._call(
                context, agent, self.workspace.tools[name], given, Use(listing=listing, focus=focus)
            )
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
            if tool and (why := self.why_off(tool)):
                return replace(self._refusal(context, "no_tool"), cause=f"The tool {tool.name} is off, because {why}")
            return None
        return self._refusal(context, "needs_sign_in" if context.caller.guest else "forbidden")

    def say(self, context: CallContext, reply: str, /, **values: object) -> str:
        """A stock reply. The one that asks to sign in goes on to say how, where the chat has a way."""
        say, instead = self.phrases.speaker(context.language), WITH_NO_FORM if context.channel else {}
        text, how = say(instead.get(reply, reply), **values), instead.get("sign_in_by_code", "sign_in_by_code")
        says_how = reply == "needs_sign_in" and self.signs_in_by_code
        return f"{text} {say(how)}" if says_how else text

    def why_off(self, tool: Tool) -> str:
        if self.runners.is_off(tool):
            return NO_SERVER
        return NO_MODEL if not self.prompts and any(step.prompt for step in tool.chain or ()) else ""

    async def _call(
        self, context: CallContext, agent: Agent, tool: Tool, given: Mapping[str, Any], use: Use
    ) -> Outcome:
        if context.job:
            use = replace(use, whole=True, with_lines=tool.parameters)
        arguments, refusal = {}, self.denial(context, agent, tool)
        try:
            arguments = checked_arguments(tool, given, context.masker, self.workspace.config.zone, use.with_lines)
        except Invalid as error:
            cause = f"The tool {tool.name} does not take its arguments: {error}."
            refusal = refusal or replace(self._refusal(context, "invalid", str(error)), cause=cause)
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
                paused = replace(self._refusal(context, "paused"), cause=f"The tool {tool.name} is paused.")
                return await self._close(context, record, paused)
            await self.switches.reconcile()
        return await self._run_and_record(context, record, self._run(context, agent, tool, arguments, use))

    async def _run_and_record(self, context: CallContext, record: Call, run: Awaitable[Outcome]) -> Outcome:
        started = time.monotonic()
        with span("tool", tool=record.tool, agent=record.agent) as current:
            try:
                outcome = await run
            except Refusal as refusal:
                blamed = refusal.parameter if isinstance(refusal, RefusedValue) else None
                outcome = Outcome("refused", str(refusal), reason="rule", blamed=blamed)
            except (ToolFailed, ModelFailed) as error:
                log.error("%s", cause := f"The tool {record.tool} failed: {context.masker.text(str(error))}")
                outcome = Outcome("error", self.phrases.say(context.language, "tool_failed"), cause=cause)
            except (BudgetExceeded, Unavailable) as error:
                reason = f"budget: {error.code}" if isinstance(error, BudgetExceeded) else error.code
                await self._close(context, record, Outcome("error", "", reason=reason), started)
                raise
            current.set_attribute("outcome", outcome.kind)
        return await self._close(context, record, outcome, started)

    async def _run(
        self, context: CallContext, agent: Agent, tool: Tool, arguments: dict[str, Any], use: Use
    ) -> Outcome:
        caller = context.caller
        if caller.staff and tool.access == "own":  # another issuer's claims say nothing of who a customer is
            caller = replace(caller, claims={})
        if tool.chain:
            scope = partial(self.runners.scope, context.caller, context.language, context.now(), arguments)
            step = partial(self._call, context, agent)
            chain = Chain(tool, arguments, context, scope, step, self.workspace.tools, self.prompts, self.phrases)
            return await chain.run(listing=use.listing)
        scope = partial(self.runners.scope, caller, context.language, context.now(), arguments)
        async with context.budget.timeout():
            if not await are_theirs(self.runners, tool, caller, arguments):
                return nothing_found(self.phrases, tool, scope())
        if tool.action:
            proposed = await self._propose(context, caller, agent, tool, arguments)
            return proposed or nothing_found(self.phrases, tool, scope())
        most_rows = WHOLE_ROWS if needs_every_row(tool) or use.listing or use.whole else None
        async with context.budget.timeout():
            found = await self.runners.run(
                Invocation(tool, caller, arguments, scope(), most_rows=most_rows, focus=use.focus)
            )
        return self._read(context, tool, found, scope, use)

    def _read(
        self, context: CallContext, tool: Tool, found: Result, scope: Callable[..., dict[str, Any]], use: Use
    ) -> Outcome:
        sums_up = needs_every_row(tool)
        if use.whole and (why := why_not_whole(tool, found)):
            return too_much(self.phrases, context, tool, why)
        if found.cut and (sums_up or not found.rows):
            return too_much(self.phrases, context, tool)
        listed_for = [name for source, name in self.workspace.listed_parameters if source == tool.name]
        every_row = named_only(tool, found, use.named, listed_for)
        kept = capped(every_row, tool.max_rows)
        if not found.rows:  # a search may still have weak passages, which only a model is shown
            return replace(nothing_found(self.phrases, tool, scope()), result=kept)
        told = found if sums_up or context.job else capped(found, tool.max_rows)
        text = worded(tool, told, scope(told.rows[0], {"rows": told.rows}), self.phrases)
        if use.whole:
            return Outcome("ok", text, kept, whole=every_row)
        if not use.listing:
            is_too_long = sums_up and len(text) > MAX_CHARACTERS
            return too_much(self.phrases, context, tool) if is_too_long else Outcome("ok", text, kept)
        is_cut = found.cut or bool(tool.sql and reached_its_limit(tool.sql[0].run, len(found.rows), scope()))
        return Outcome("ok", text, kept, listing=replace(every_row, cut=is_cut))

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
            as_of=context.job.at if context.job else None,
        )
        async with context.budget.timeout():
            draft = await self.proposals.draft(asker, agent.name, tool, arguments)
        if not draft:
            return None
        if not context.may_repeat and draft.repeat_of and (rejected := await self.records.get(Action, draft.repeat_of)):
            told = [rejected.result.message] if rejected.result else []
            question = self.phrases.say(context.language, "ask_to_repeat")
            return Outcome("refused", "\n".join([*told, question]), reason="repeat")
        if context.channel and context.channel.is_draft:
            text = self.phrases.say(context.language, "not_proposed_in_a_draft", summary=draft.phrase)
            return Outcome("refused", text, reason="draft")
        if context.job:
            action = await self.proposals.file_as(await context.job.action_id(), draft, self._records(context))
        else:
            action = await self.proposals.file(draft, self._records(context))
        return Outcome("proposed", action.summary, action=action)

    def _refusal(self, context: CallContext, reason: str, problem: str = "") -> Outcome:
        return Outcome("refused", self.say(context, reason), reason=reason, problem=problem)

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
        rows = (outcome.whole or outcome.result).rows
        record.result = outcome.reason or (f"rows: {len(rows)}" if outcome.kind == "ok" else None)
        record.seconds = started and round(time.monotonic() - started, 6)
        context.calls.append(
            made := CallMade(record.agent, record.tool, record.arguments, replace(outcome, listing=None, whole=None))
        )
        context.emit("tool", made.shown())
        await self._records(context).save(record)
        return outcome

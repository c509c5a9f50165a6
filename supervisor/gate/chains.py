"""Runs a chain's steps in order. Listing the chain is what puts its steps within an agent's reach."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any, Protocol

from supervisor.budget import Budget
from supervisor.errors import ToolFailed
from supervisor.gate.arguments import without_cards
from supervisor.gate.context import CallContext, Outcome, Use
from supervisor.gate.results import capped, named_only, nothing_found, too_much, worded
from supervisor.languages import Phrases
from supervisor.runners.protocol import Result
from supervisor.templates import Scope, fill, in_language, strings_in, sums_up, words_in
from supervisor.workspace.steps import Step
from supervisor.workspace.tools import Tool

NO_MODEL = "its prompt needs a language model. Set SUPERVISOR_MODEL and the provider's key."


class Prompts(Protocol):
    async def answer(
        self, source: str, scope: Scope, *, mask: Callable[[str], str], part_bytes: int, budget: Budget, account: str
    ) -> str: ...


@dataclass(frozen=True)
class Chain:
    tool: Tool
    arguments: dict[str, Any]
    context: CallContext
    scope: Callable[..., dict[str, Any]]
    call: Callable[[Tool, Mapping[str, Any], Use], Awaitable[Outcome]]
    """Each step that is a tool passes the gate, as a call of its own."""
    tools: Mapping[str, Tool]
    prompts: Prompts | None
    phrases: Phrases

    async def run(self, *, listing: bool) -> Outcome:
        tool, steps = self.tool, self.tool.chain or []
        templates = list(strings_in([tool.reply, *(step.arguments for step in steps)]))
        prompted = _words([step.prompt for step in steps])
        named = _words(templates) | prompted
        earlier: dict[str, Any] = {}
        reported: dict[str, Any] = {}
        outcome = Outcome("empty", "")
        for step in steps:
            is_last = step is steps[-1]
            if step.prompt:
                outcome = await self._prompt(step, step.prompt, earlier)
            else:
                use = Use(named, listing=listing and is_last, whole=step.key in prompted and not is_last)
                outcome = await self._step(step, earlier, use)
            if outcome.kind != "ok":
                return self._stopped(outcome)
            rows = (outcome.whole or outcome.result).rows
            # Only the last step's rows may be listed in part. With one row, it is a value in it that was cut.
            goes_on = not is_last and ("rows" in named or len(rows) == 1)
            if outcome.result.cut and not outcome.whole and (goes_on or any(map(sums_up, templates))):
                return too_much(self.phrases, self.context, self.tools[step.tool])
            earlier[step.key] = {**rows[0], "rows": rows}
            if not outcome.whole or step.key in _words(tool.reply):  # else it was read for a prompt alone
                reported[step.key] = earlier[step.key]
        if not tool.reply:
            return outcome
        is_cut = outcome.result.cut and not outcome.whole
        in_part = is_cut and not named.isdisjoint(["rows", *(rows[0] if len(rows) == 1 else ())])
        result = replace(outcome.result, rows=[reported], answer="", cut=in_part)
        text = worded(tool, result, self.scope(rows[0], earlier, {"rows": rows}), self.phrases)
        return Outcome("ok", text, capped(named_only(tool, result, {*earlier, "rows"}, ()), 1))

    async def _step(self, step: Step, earlier: dict[str, Any], use: Use) -> Outcome:
        inner = self.tools[step.tool]
        given = {name: value for name, value in self.arguments.items() if name in inner.parameters}
        given |= fill(step.arguments, self.scope(earlier))
        return await self.call(inner, given, replace(use, with_lines=self._written_by_the_model(step)))

    async def _prompt(self, step: Step, prompt: Mapping[str, str], earlier: dict[str, Any]) -> Outcome:
        if not self.prompts:
            raise ToolFailed(NO_MODEL)
        context = self.context
        text = await self.prompts.answer(
            in_language(prompt, context.language),
            self.scope(earlier),
            mask=lambda value: context.masker.text(without_cards(value)),
            part_bytes=step.part_bytes,
            budget=context.budget,
            account=context.caller.account,
        )
        return Outcome("ok", text, Result([{"text": text}]))

    def _written_by_the_model(self, step: Step) -> Collection[str]:
        answers = {each.key for each in self.tool.chain or () if each.prompt}
        return [name for name, shape in step.arguments.items() if answers & _words(shape)]

    def _stopped(self, outcome: Outcome) -> Outcome:
        has_own_words = outcome.kind == "empty" and self.tool.empty
        return nothing_found(self.phrases, self.tool, self.scope()) if has_own_words else outcome


def _words(shape: Any) -> frozenset[str]:
    return frozenset[str]().union(*map(words_in, strings_in(shape)))

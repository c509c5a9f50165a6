"""A pydantic-ai agent for each domain. One may transfer a request to another, and what the last one says is vetted."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

import pydantic_ai
from pydantic_ai.exceptions import ContentFilterError
from pydantic_ai.messages import ModelRequest, UserPromptPart

from supervisor.caller import Caller
from supervisor.conversations.results import MOST_BYTES
from supervisor.dialogue.commands import Delegate
from supervisor.errors import BudgetExceeded, ModelFailed
from supervisor.gate.context import CallContext, CallMade, Outcome
from supervisor.gate.gate import Gate
from supervisor.languages import Words
from supervisor.llm.access import Models, as_history
from supervisor.llm.failures import CUT
from supervisor.specialists.briefing import Briefing
from supervisor.specialists.joining import Joiner
from supervisor.specialists.parts import Part, part_of, stopped
from supervisor.specialists.prompt import Prompt, clock
from supervisor.specialists.recall import recalled
from supervisor.specialists.run import Run, Runner, announce
from supervisor.specialists.situation import Situation
from supervisor.specialists.tool_replies import MISTAKES, tool_replies
from supervisor.specialists.toolset import for_model
from supervisor.specialists.vetting import Evidence, Vetting
from supervisor.store.records import now
from supervisor.understanding.routing.mentions import Mentions
from supervisor.workspace.agents import Agent

SEARCHED = "A search of the documents for this message gave the following. The customer did not write it.\n{found}"
DROP = re.compile(r"\[drop (\d{1,9})\]", re.IGNORECASE)
MOST_TRANSFERS = 2
MOST_PROMPTS = 256


@dataclass
class Served:
    agents: list[str]
    """Each transferred the request to the next. Where the last is a remote one, it has yet to answer."""
    parts: list[Part] = field(default_factory=list)
    dropped: list[int] = field(default_factory=list)
    """The tasks that the customer no longer wants."""


class ModelAgents:
    def __init__(self, gate: Gate, models: Models, words: Words, mentions: Mentions) -> None:
        self._gate, self._workspace, self._models, self._words = gate, gate.workspace, models, words
        self._vetting = Vetting(gate, words, mentions)
        self._prompts = lru_cache(MOST_PROMPTS)(self._new_prompt)
        self.joiner = Joiner(gate.workspace, models)
        self._runners: dict[str, Runner] = {
            name: pydantic_ai.Agent(name=name, output_type=[str, type(None)], retries=2)
            for name in gate.workspace.agents
        }

    async def serve(self, context: CallContext, request: Delegate, situation: Situation) -> Served | None:
        """None where the request's `otherwise` is to be obeyed. A search tool that it names runs first."""
        served, first_call, found = Served([request.agent]), len(context.calls), None
        task = next((task for task in situation.tasks if task.id == request.task), None)
        context.opening, context.currency = (task and task.text) or request.text, None
        if request.tool:
            found = await self._search_first(context, request.agent, request.tool, request.text)
            if not found.result.passages:
                return replace(served, parts=[part_of(found, search=True)])
        try:
            await self._converse(context, request, situation, served, first_call, found)
        except (BudgetExceeded, ModelFailed, ContentFilterError) as error:
            parts = tool_replies(self._workspace.tools, context.calls[first_call:])
            if found and found.kind == "ok" and not served.agents[1:]:
                return replace(served, parts=parts)
            if request.otherwise and not isinstance(error, ContentFilterError) and not any(p.action for p in parts):
                return None
            served.parts = [*parts[bool(found) :], self._stopped(error, context.language)]
        return served

    async def _converse(
        self,
        context: CallContext,
        request: Delegate,
        situation: Situation,
        served: Served,
        first_call: int,
        found: Outcome | None,
    ) -> None:
        tools, model = self._workspace.tools, self._models.metered(context.budget, context.caller.account)
        history = as_history(situation.history, model)
        turns = {message.turn_id for message in situation.history[len(situation.history) - len(history) :]}
        earlier = recalled(self._gate, context, situation.results, turns)
        room = min(MOST_BYTES, model.affordable_bytes()) if earlier or situation.actions else 0
        moment = now().astimezone(self._workspace.config.zone)
        so_far: list[CallMade] = []
        while not (agent := self._workspace.agents[served.agents[-1]]).remote:
            prompt = self._prompt(context, agent, may_transfer=situation.may_transfer)
            briefing = Briefing(self._gate, context, situation, prompt.tools)
            # Not as tool calls: providers reject one that lacks their id or their signed reasoning.
            notes = [briefing.text(earlier, so_far, room), SEARCHED.format(found=for_model(found)) if found else ""]
            message = ModelRequest([UserPromptPart(text) for text in [request.text, *filter(None, notes)]])
            may_go_on = len(served.agents) <= MOST_TRANSFERS
            open_to = {other.name for other in prompt.others if may_go_on} - set(served.agents)
            run = Run(gate=self._gate, context=context, prompt=prompt, open_to=open_to, situation=situation)
            today = clock(context.language, self._words.languages, moment)
            await run.play(self._runners[agent.name], model, [*history, message], today)
            calls = context.calls[first_call:]
            if run.hands_off:
                served.parts = [replace(part, offer_person=False) for part in tool_replies(tools, calls)]
                served.parts.append(Part("handed_off", ""))
                return
            if not run.transfers_to:
                served.dropped = list(dict.fromkeys(map(int, DROP.findall(run.text))))
                served.dropped = [task.id for task in situation.tasks if task.id in served.dropped]
                # Not the time of day: its minutes would pass for an amount.
                told = [str(moment.date()), *(each.text for each in situation.history)]
                told += [*briefing.sources(), context.words]
                evidence = Evidence(
                    context=context,
                    situation=situation,
                    agent=agent,
                    calls=calls,
                    earlier=earlier,
                    instructions=prompt.instructions,
                    told=told,
                )
                text = DROP.sub("", run.text).strip()
                served.parts = await self._vetting.parts(text, evidence, drops=bool(served.dropped))
                return
            served.agents.append(run.transfers_to)
            first_call, found = first_call + bool(found), None  # the request was not one for the documents
            so_far = [
                call
                for call in context.calls[first_call:]
                if call.outcome.reason not in MISTAKES and call.tool in self._workspace.agents[call.agent].tools
            ]
        served.parts = tool_replies(tools, context.calls[first_call:])

    def _prompt(self, context: CallContext, agent: Agent, *, may_transfer: bool) -> Prompt:
        tools = tuple(
            name for name in agent.tools if not self._gate.denial(context, agent, self._workspace.tools[name])
        )
        return self._prompts(agent.name, tools, context.caller.roles, context.caller.guest, may_transfer)

    def _new_prompt(
        self, name: str, tools: Sequence[str], roles: frozenset[str], guest: bool, transfers: bool
    ) -> Prompt:
        workspace, anyone = self._workspace, Caller("", roles, guest)
        others = [each for each in workspace.agents.values() if each.name != name and workspace.may_use(anyone, each)]
        return Prompt(workspace, anyone, workspace.agents[name], tools, others if transfers else [])

    async def _search_first(self, context: CallContext, agent: str, name: str, question: str) -> Outcome:
        tool = self._workspace.tools[name]
        announce(context, tool.title_in(context.language))
        arguments = dict.fromkeys(tool.parameters, question)
        return await self._gate.call(context, self._workspace.agents[agent], name, arguments)

    def _stopped(self, error: BudgetExceeded | ModelFailed | ContentFilterError, language: str) -> Part:
        phrases = self._gate.phrases
        if isinstance(error, ContentFilterError):
            return Part("declined", phrases.say(language, "no_tool"), offer_person=True)
        if error.code == CUT:  # trying again in a moment would not help
            return Part("failed", phrases.say(language, "budget_exceeded"), missed=True)
        return stopped(error, phrases, language)

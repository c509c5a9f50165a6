"""One agent's run of the model, until it answers, hands off or transfers."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from typing import Any

import pydantic_ai
from pydantic_ai.exceptions import AgentRunError, ContentFilterError, UsageLimitExceeded
from pydantic_ai.messages import InstructionPart, ModelMessage
from pydantic_ai.usage import UsageLimits

from supervisor.errors import BudgetExceeded, ModelFailed
from supervisor.gate.context import CallContext
from supervisor.gate.gate import Gate
from supervisor.llm.metered import MeteredModel
from supervisor.specialists.prompt import Prompt
from supervisor.specialists.situation import Situation
from supervisor.specialists.toolset import GatedToolset, for_model
from supervisor.values import as_json
from supervisor.workspace.agents import HANDOFF

NO_TRANSFER = as_json({"outcome": "refused", "reason": f"It cannot take this. Answer yourself, or call {HANDOFF}."})
MOST_REFUSED_TRANSFERS = 2
Runner = pydantic_ai.Agent[Any, str | None]
log = logging.getLogger(__name__)


@dataclass(kw_only=True)
class Run:
    gate: Gate
    context: CallContext
    prompt: Prompt
    open_to: Collection[str]
    """The agents that can still take this request."""
    situation: Situation

    text: str = ""
    hands_off: bool = False
    transfers_to: str | None = None
    _refused_transfers: int = 0

    async def play(self, runner: Runner, model: MeteredModel, messages: Sequence[ModelMessage], clock: str) -> None:
        definitions = self.prompt.definitions
        offered = {definition.name for definition in definitions}
        try:
            async with runner.iter(
                message_history=messages,
                model=model,
                instructions=[self.prompt.instructions, InstructionPart(clock, dynamic=True)],
                toolsets=[GatedToolset(definitions, self._call)],
                usage_limits=UsageLimits(request_limit=self.context.budget.tool_calls + 4),
            ) as run:
                async for node in run:
                    if self.hands_off or self.transfers_to or self._refused_transfers >= MOST_REFUSED_TRANSFERS:
                        return
                    if pydantic_ai.Agent.is_call_tools_node(node):
                        for part in node.model_response.tool_calls:
                            if part.tool_name not in offered:  # pydantic-ai would turn it away unrecorded
                                await self.gate.call(self.context, self.prompt.agent, part.tool_name, {})
        except ContentFilterError:
            raise
        except AgentRunError as error:
            if isinstance(error, UsageLimitExceeded):
                raise BudgetExceeded("The model did not finish within the budget.") from None
            log.warning("The agent %s gave no answer: %s", self.prompt.agent.name, type(error).__name__)
            raise ModelFailed("The model gave no usable answer.") from None
        self.text = (run.result.output or "").strip() if run.result else ""

    async def _call(self, name: str, arguments: dict[str, Any]) -> str:
        if name == HANDOFF:
            self.hands_off = True
            return ""
        if name == self.prompt.transfer:
            return self._transfer(arguments.get("agent"))
        workspace, context = self.gate.workspace, self.context
        announce(context, workspace.tools[name].title_in(context.language))
        if (last := workspace.last_step(workspace.tools[name])).action:
            actions = self.situation.actions.values()
            was_rejected = any(each.tool == last.name and each.was_rejected_by_staff for each in actions)
            context = replace(context, may_repeat=was_rejected and await self.situation.asks_anew(last.name))
        return for_model(await self.gate.call(context, self.prompt.agent, name, arguments))

    def _transfer(self, agent: object) -> str:
        if isinstance(agent, str) and agent in self.open_to:
            self.transfers_to = self.transfers_to or agent
            return ""
        self._refused_transfers += 1
        return NO_TRANSFER


def announce(context: CallContext, title: str) -> None:
    context.emit("working", {"title": title})

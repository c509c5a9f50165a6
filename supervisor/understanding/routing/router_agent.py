"""Asks the model which agent a message is for, where the classifier is unsure."""

import re
from collections.abc import Sequence

from pydantic_ai import Agent
from pydantic_ai.exceptions import AgentRunError

from supervisor.budget import Budget
from supervisor.caller import Caller
from supervisor.conversations.transcript import Message
from supervisor.llm.access import Models, as_history
from supervisor.workspace import Workspace
from supervisor.workspace.agents import HANDOFF, OUT_OF_SCOPE, SMALL_TALK

RECENT_MESSAGES = 6
BUILT_IN = {
    HANDOFF: "The customer wants a person, a call back, or to make a complaint.",
    SMALL_TALK: "A greeting, thanks or a goodbye, with no request.",
    OUT_OF_SCOPE: "None of the above.",
}


class RouterAgent:
    """It answers in plain text, which every model can."""

    def __init__(self, workspace: Workspace, models: Models) -> None:
        self._workspace, self._models = workspace, models
        self._agent = Agent(name="router", retries=0)

    async def choose(self, text: str, recent: Sequence[Message], caller: Caller, budget: Budget) -> str | None:
        """An agent's name or a built-in route. None where the model names no single one."""
        workspace = self._workspace
        offered = {a.name: a.description for a in workspace.agents.values() if workspace.may_use(caller, a)} | BUILT_IN
        instructions = "Route the customer's last message. Reply with exactly one of these names and nothing else.\n"
        instructions += "\n".join(f"{name}: {description}" for name, description in offered.items())
        model = self._models.metered(budget, caller.account)
        history = as_history(recent[-RECENT_MESSAGES:], model)
        try:
            run = await self._agent.run(text, model=model, instructions=instructions, message_history=history)
        except AgentRunError:
            return None
        said = set(re.findall(r"[\w-]+", run.output.lower()))
        named = [name for name in offered if name.lower() in said]
        return named[0] if len(named) == 1 else None

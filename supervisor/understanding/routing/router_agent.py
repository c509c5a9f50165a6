"""Asks the model which agents a message is for, where the classifier is unsure."""

import re
from collections.abc import Collection, Sequence

from pydantic_ai import Agent
from pydantic_ai.exceptions import AgentRunError

from supervisor.budget import Budget
from supervisor.caller import Caller
from supervisor.conversations.transcript import Message
from supervisor.languages.text import normalised
from supervisor.llm.access import Models, as_history
from supervisor.understanding.routing.route import Route
from supervisor.workspace import Workspace
from supervisor.workspace.agents import HANDOFF, MOST_AT_ONCE, OUT_OF_SCOPE, SMALL_TALK

RECENT_MESSAGES = 6
INSTRUCTIONS = """Route the customer's last message. Reply with exactly one of these names and nothing else.
Only if it asks for things of several, write a line for each, as NAME: its part, copied from the message.
"""
BUILT_IN = {
    HANDOFF: "The customer wants a person, a call back, or to make a complaint.",
    SMALL_TALK: "A greeting, thanks or a goodbye, with no request.",
    OUT_OF_SCOPE: "None of the above.",
}
NAME_AND_PART = re.compile(r"[\W\d]{0,8}([\w-]+)[*`\"']{0,3} ?:(.+)")
NUMBER = re.compile(r"\d+")


class RouterAgent:
    """It answers in plain text, which every model can."""

    def __init__(self, workspace: Workspace, models: Models) -> None:
        self._workspace, self._models = workspace, models
        self._agent = Agent(name="router", retries=0)

    async def choose(self, text: str, recent: Sequence[Message], caller: Caller, budget: Budget) -> list[Route]:
        """To agents or built-in routes, each with its part. Empty where the model's answer cannot be used."""
        workspace = self._workspace
        offered = {a.name: a.description for a in workspace.agents.values() if workspace.may_use(caller, a)} | BUILT_IN
        instructions = INSTRUCTIONS + "\n".join(f"{name}: {description}" for name, description in offered.items())
        model = self._models.metered(budget, caller.account)
        history = as_history(recent[-RECENT_MESSAGES:], model)
        try:
            run = await self._agent.run(text, model=model, instructions=instructions, message_history=history)
        except AgentRunError:
            return []
        if len(parts := _parts_in(run.output, offered)) < 2:
            said = set(re.findall(r"[\w-]+", run.output.lower()))
            named = [name for name in offered if name.lower() in said]
            return [Route(text, named[0])] if len(named) == 1 else []
        worded, stems = normalised(" ".join(parts.values())), workspace.words.stems
        # Words that the message lacks may come from another agent's answer. With no history, none can.
        if history and not stems(worded) <= stems(normalised(text)):
            return await self.choose(text, [], caller, budget)
        if len(parts) > MOST_AT_ONCE or not set(NUMBER.findall(worded)) <= set(NUMBER.findall(normalised(text))):
            return []
        return [Route(part, name) for name, part in parts.items()]


def _parts_in(output: str, names: Collection[str]) -> dict[str, str]:
    known, parts = {name.lower(): name for name in names}, dict[str, str]()
    for found in filter(None, map(NAME_AND_PART.match, output.splitlines())):
        if (name := known.get(found[1].lower())) and (part := found[2].strip(' *`",“”')):
            parts[name] = f"{parts[name]}\n{part}" if name in parts else part
    return parts

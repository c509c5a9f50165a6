"""One user's calls from outside a conversation. Each goes to the gate."""

import json
from collections.abc import Iterable, Mapping
from typing import Any

from supervisor.caller import GUEST_PREFIX, Caller
from supervisor.errors import BudgetExceeded, Invalid, Unavailable
from supervisor.gate.context import CallContext, Outcome
from supervisor.services import Services
from supervisor.specialists.toolset import for_model
from supervisor.values import as_json
from supervisor.workspace import Workspace
from supervisor.workspace.documents import likely
from supervisor.workspace.tools import Tool


def named_caller(workspace: Workspace, user: str, roles: Iterable[str], claims: Mapping[str, Any]) -> Caller:
    """There is no token to check: whoever runs this code holds the database's credentials already."""
    if not 0 < len(user) <= 255 or not user.isprintable() or user.startswith(GUEST_PREFIX):
        raise Invalid("The user must be 1 to 255 printable characters, and not a guest's id.")
    for name in claims.keys() - workspace.config.claims.keys():
        raise Invalid(f"supervisor.yaml maps no claim named {name}.{likely(name, workspace.config.claims)}")
    return Caller(user, frozenset([roles] if isinstance(roles, str) else roles), claims=dict(claims))


class Calls:
    def __init__(self, services: Services, caller: Caller, language: str | None = None) -> None:
        self.services, self.caller = services, caller
        languages = services.workspace.config.languages
        self._language = language or languages[0]
        if self._language not in languages:
            raise Invalid(f"The language must be one of the workspace's: {', '.join(languages)}.")
        context, agents = self.new_context(), services.workspace.agents.values()
        self._listing = {name: agent for agent in agents for name in agent.tools}
        self._granting = {
            name: agent
            for agent in reversed(agents)
            for name in agent.tools
            if not services.gate.denial(context, agent, services.workspace.tools[name])
        }

    def new_context(self) -> CallContext:
        """Its budget starts now."""
        return CallContext(caller=self.caller, budget=self.services.turns.budget(), language=self._language)

    def tools(self, names: Iterable[str] | None = None) -> list[Tool]:
        """Those named, or all, that an agent lists and the caller may use."""
        wanted = sorted(self._listing) if names is None else list(dict.fromkeys(names))
        for name in wanted:
            if name not in self._listing:
                raise Invalid(f"No agent lists a tool named {name}.{likely(name, self._listing)}")
        return [self.services.workspace.tools[name] for name in wanted if name in self._granting]

    async def call(self, context: CallContext, name: str, arguments: Mapping[str, Any]) -> Outcome:
        agents = self.services.workspace.agents.values()
        # What is not granted goes to the gate too, which refuses it and keeps the record.
        agent = self._granting.get(name) or self._listing.get(name) or next(iter(agents))
        try:
            return await self.services.gate.call(context, agent, name, arguments)
        except BudgetExceeded as error:
            return Outcome("refused", str(error), reason="budget")
        except Unavailable as error:
            return Outcome("error", str(error))


def as_text(outcome: Outcome) -> str:
    """What a model reads. A proposal has its id, for a person to find it by, and never its token."""
    text = for_model(outcome)
    return as_json(json.loads(text) | {"action_id": outcome.action.id}) if outcome.action else text

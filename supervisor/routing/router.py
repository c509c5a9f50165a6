"""From a message to its requests, each with an agent and a tool. Local, and it runs nothing."""

import asyncio
from dataclasses import dataclass, field, replace

import numpy as np
from pydantic import BaseModel

from supervisor.caller import Caller
from supervisor.languages import Words
from supervisor.languages.text import normalised
from supervisor.routing.classifier import Classifier, Probabilities
from supervisor.routing.examples import agent_of_labels, owners
from supervisor.routing.mentions import Mentions
from supervisor.workspace import Workspace
from supervisor.workspace.agents import OUT_OF_SCOPE, SMALL_TALK

SURE = 0.8
SURE_OF_TOOL = 0.6
"""Of the agent's probability."""
SEPARATE_REQUEST = 0.85
WORTH_OFFERING = 0.1
MAX_CLAUSES = 8


class RouteView(BaseModel):
    agent: str
    tool: str | None
    confidence: float
    sure: bool


@dataclass(frozen=True)
class Route:
    text: str
    agent: str
    tool: str | None = None
    confidence: float = 1
    sure: bool = True
    sure_of_tool: bool = True
    options: list[tuple[str, str | None]] = field(default_factory=list)
    """The likeliest (agent, tool) pairs that the caller may use."""
    denied: bool = False
    """It asks for what the caller may not use. The route does not say what that is."""
    mention: str | None = None
    """Set where an action was only mentioned."""

    @property
    def is_request(self) -> bool:
        return self.agent not in (OUT_OF_SCOPE, SMALL_TALK)

    def view(self) -> RouteView:
        return RouteView(agent=self.agent, tool=self.tool, confidence=round(self.confidence, 4), sure=self.sure)


class Router:
    def __init__(self, workspace: Workspace, classifier: Classifier, words: Words) -> None:
        self._workspace, self._classifier, self._words = workspace, classifier, words
        self.mentions, self._owners = Mentions(workspace, words), owners(workspace)
        agent_of = agent_of_labels(workspace)
        self._agents = sorted({agent_of[label] for label in classifier.labels})
        self._agent_index = np.array([self._agents.index(agent_of[label]) for label in classifier.labels])
        self._tools = [label[5:] if label.startswith("tool:") else None for label in classifier.labels]
        self._proposes = np.array([bool(tool and workspace.proposes(workspace.tools[tool])) for tool in self._tools])

    async def route(self, message: str, caller: Caller, agent: str | None = None) -> list[Route]:
        """Always at least one. With `agent`, only its tools are considered."""
        clauses = self._clauses(message)
        routes = await self._separate(clauses, caller) if len(clauses) > 1 and not agent else []
        return routes or [await self._one(message, caller, agent)]

    async def _separate(self, clauses: list[str], caller: Caller) -> list[Route]:
        """Several routes, or none. A clause that only gives background stays with its neighbour."""
        has = self._words.has
        added = [has("additive", clause) for clause in clauses]
        asking = [n for n, clause in enumerate(clauses) if has("request", clause) or any(added[n : n + 2])]
        if len(asking) < 2:
            return []
        found = await asyncio.gather(*(self._one(clauses[n], caller, None) for n in asking))
        starts: list[tuple[int, Route]] = []
        for n, route in zip(asking, found, strict=True):
            signalled = any(added[max(n - 1, 0) : n + 2])
            clear = route.confidence >= (0.6 if signalled else SEPARATE_REQUEST)
            if (
                route.is_request
                and clear
                and not route.mention
                and not (starts and self._same(starts[-1][1], route, added[n]))
            ):
                starts.append((n, route))
        if len(starts) < 2:
            return []
        edges = [0, *(n for n, _ in starts[1:]), len(clauses)]
        return [replace(route, text=" ".join(clauses[edges[i] : edges[i + 1]])) for i, (_, route) in enumerate(starts)]

    def _same(self, earlier: Route, later: Route, added: bool) -> bool:
        """People say one thing twice, in other words. For one agent it takes an "also", or two ids, to make two."""
        two_ids = all(any(map(str.isdigit, route.text)) for route in (earlier, later))
        if earlier.agent != later.agent:
            return False
        return not (two_ids or (earlier.tool != later.tool and (added or self._words.has("joined", later.text))))

    async def _one(self, text: str, caller: Caller, agent: str | None) -> Route:
        if agent and not self._choices_in(agent):
            return Route(text, agent, next(iter(self._workspace.agents[agent].tools), None))
        probabilities = await self._classifier.probabilities(text)
        route = self._best(text, probabilities, caller, agent)
        if not route.tool or not self._workspace.proposes(self._workspace.tools[route.tool]):
            return route
        mention = self.mentions.kind(route.tool, text)
        if not mention:
            return route
        rest = " ".join(clause for clause in self._clauses(text) if not self.mentions.kind(route.tool, clause))
        if rest and not self.mentions.kind(route.tool, rest):
            other = self._best(rest, await self._classifier.probabilities(rest), caller, agent)
            if other.is_request and other.sure and (other.tool != route.tool or self.mentions.names(route.tool, rest)):
                if not other.tool or not self.mentions.kind(other.tool, rest):
                    return other
        harmless = self._best(text, np.where(self._proposes, 0, probabilities + 1e-9), caller, agent)
        return replace(harmless, mention=mention, sure=False)

    def _choices_in(self, agent: str) -> bool:
        spec = self._workspace.agents[agent]
        return len(spec.tools) > 1 or bool(
            spec.tools and (spec.examples or self._workspace.proposes(self._workspace.tools[spec.tools[0]]))
        )

    def _best(self, text: str, probabilities: Probabilities, caller: Caller, named: str | None) -> Route:
        if named:
            tools = self._workspace.agents[named].tools
            inside = np.array(
                [
                    tool in tools if tool else self._agents[a] == named
                    for tool, a in zip(self._tools, self._agent_index, strict=True)
                ]
            )
            agent, confidence = named, 1.0
        else:
            by_agent = np.bincount(self._agent_index, probabilities)
            best = int(by_agent.argmax())
            inside, agent, confidence = self._agent_index == best, self._agents[best], min(float(by_agent[best]), 1)
        shares = np.where(inside, probabilities, 0)
        label = int(shares.argmax())
        tool, sure = self._tools[label], confidence >= SURE
        usable = self._usable(caller, agent, tool, fixed=bool(named))
        if not usable:
            return Route(
                text, OUT_OF_SCOPE, None, confidence, sure, options=self._options(probabilities, caller), denied=True
            )
        sure_of_tool = bool(shares[label] >= SURE_OF_TOOL * shares.sum()) and (
            not named or shares.sum() >= WORTH_OFFERING
        )
        options = (
            [] if sure and sure_of_tool else self._options(shares / shares.sum() if sure else probabilities, caller)
        )
        return Route(text, usable, tool, confidence, sure, sure_of_tool, options)

    def _usable(self, caller: Caller, agent: str, tool: str | None, *, fixed: bool = False) -> str | None:
        """The agent through which the caller can have this."""
        workspace = self._workspace
        if agent not in workspace.agents:
            return agent
        agents = self._owners[tool] if tool and not fixed else [workspace.agents[agent]]
        return next((a.name for a in agents if workspace.may_use(caller, a, tool)), None)

    def _options(self, probabilities: Probabilities, caller: Caller) -> list[tuple[str, str | None]]:
        likely = [int(label) for label in np.argsort(-probabilities)[:4] if probabilities[label] >= WORTH_OFFERING]
        pairs = [
            (self._usable(caller, self._agents[self._agent_index[n]], self._tools[n]), self._tools[n]) for n in likely
        ]
        return [(agent, tool) for agent, tool in pairs if agent and agent not in (OUT_OF_SCOPE, SMALL_TALK)][:3]

    def _clauses(self, text: str) -> list[str]:
        parts = [part.strip() for part in self._words.pattern("clause_break").split(normalised(text))]
        clauses = [part for part in parts if any(map(str.isalnum, part))]
        return (
            clauses
            if len(clauses) <= MAX_CLAUSES
            else [*clauses[: MAX_CLAUSES - 1], " ".join(clauses[MAX_CLAUSES - 1 :])]
        )

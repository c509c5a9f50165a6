"""From a message to its requests, each with an agent and a tool. Local, and it runs nothing."""

import asyncio
import re
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from supervisor.caller import Caller
from supervisor.conversations.turn import RouteView
from supervisor.languages import Words
from supervisor.languages.text import any_of
from supervisor.understanding.routing.classifier import Classifier, Probabilities
from supervisor.understanding.routing.clauses import Clause, clauses_of, without_courtesy
from supervisor.understanding.routing.examples import agent_of_labels, owners
from supervisor.understanding.routing.mentions import DECLINING, Mentions
from supervisor.workspace import Workspace
from supervisor.workspace.agents import HANDOFF, OUT_OF_SCOPE, SMALL_TALK

SURE = 0.8
SURE_OF_TOOL = 0.6
"""Of the agent's probability."""
SEPARATE_REQUEST, SIGNALLED_REQUEST = 0.85, 0.6
WORTH_OFFERING = 0.08
PREFIXED_ID = re.compile(r"([A-Za-z]{2,})[-_#]?\d+")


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
    doubtful: bool = False
    """The message's words and the classifier disagree, so the likeliest tool is not to be assumed."""
    topic: str = ""
    """For a search: what the words lean on."""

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
        self._actions = {name for name, tool in workspace.tools.items() if workspace.proposes(tool)}
        self._proposes = np.array([tool in self._actions for tool in self._tools])
        self._no_request = np.array([label in (OUT_OF_SCOPE, SMALL_TALK) for label in classifier.labels])
        examples = (p.example or "" for tool in workspace.tools.values() for p in tool.parameters.values())
        prefixes = {found[1] for example in examples if (found := PREFIXED_ID.fullmatch(example))}
        self._own_id = re.compile(rf"{any_of(prefixes)}[-_#]?\d{{3}}", re.IGNORECASE)

    async def route(self, message: str, caller: Caller, agent: str | None = None) -> list[Route]:
        """Always at least one. With `agent`, only its tools are considered."""
        gist = without_courtesy(message, self._words)
        clauses = clauses_of(gist, self._words)
        routes = await self._separate(clauses, caller) if len(clauses) > 1 and not agent else []
        if routes:
            return routes
        route = await self._one(gist, caller, agent)
        if not (agent or route.mention or (route.sure and route.sure_of_tool)) and self._are_commands(clauses):
            if routes := await self._separate([replace(clause, set_apart=True) for clause in clauses], caller):
                return routes
        return [replace(route, text=message) if route.text == gist else route]

    async def _separate(self, clauses: list[Clause], caller: Caller) -> list[Route]:
        """Several routes, or none. A clause that only gives background stays with its neighbour."""
        possible = [n for n, clause in enumerate(clauses) if await self._may_be_request(clause, caller)]
        if len(possible) < 2:
            return []
        found = await asyncio.gather(*(self._one(clauses[n].text, caller, None) for n in possible))
        starts: list[tuple[int, Route]] = []
        for n, route in zip(possible, found, strict=True):
            if starts and clauses[n].elliptic:
                starts.append((n, starts[-1][1]))
            elif self._stands_alone(clauses[n], route, joined=any(c.joined for c in clauses[n : n + 2])):
                if not starts or not _repeats(clauses[starts[-1][0]], starts[-1][1], clauses[n], route):
                    starts.append((n, route))
        if len(starts) < 2:
            return []
        edges = [0, *(n for n, _ in starts[1:]), len(clauses)]
        texts = [" ".join(clause.text for clause in clauses[first:end]) for first, end in pairwise(edges)]
        routes = [replace(route, text=text) for (_, route), text in zip(starts, texts, strict=True)]
        return [route for route in routes if not self._mention(route)]  # a later clause may take it back

    def _are_commands(self, clauses: list[Clause]) -> bool:
        """Two joined by "and". The caller first tries them as one request: "stop it and pay me back"."""
        commands = (c.asks or any(self.mentions.opens_with(tool, c.text) for tool in self._actions) for c in clauses)
        return len(clauses) == 2 and clauses[1].joined and all(commands)

    async def _may_be_request(self, clause: Clause, caller: Caller) -> bool:
        """A cheap first look, which spares most clauses the encoder."""
        if clause.set_apart or clause.ids or clause.question or (clause.asks and clause.joined):
            return True
        if not clause.asks:
            return False
        guess = self._best(clause.text, await self._classifier.probabilities(clause.text, rough=True), caller, None)
        return guess.agent == HANDOFF or guess.tool in self._actions

    def _mention(self, route: Route) -> str | None:
        return self.mentions.kind(route.tool, route.text) if route.tool in self._actions else None

    def _stands_alone(self, clause: Clause, route: Route, *, joined: bool) -> bool:
        if not route.is_request or route.mention:
            return False
        if clause.set_apart:
            return route.confidence >= SIGNALLED_REQUEST
        commands = route.agent == HANDOFF or (
            route.tool in self._actions and self.mentions.names(route.tool, clause.text)
        )
        evident = (
            clause.question or (clause.asks and (commands or clause.ids or clause.joined)) or (commands and clause.ids)
        )
        return bool(evident) and route.confidence >= (SIGNALLED_REQUEST if joined else SEPARATE_REQUEST)

    async def _one(self, text: str, caller: Caller, agent: str | None) -> Route:
        if agent and not self._has_choices(agent):
            return Route(text, agent, next(iter(self._workspace.agents[agent].tools), None))
        probabilities = await self._classifier.probabilities(text)
        route = self._best(text, probabilities, caller, agent)
        if route.agent == OUT_OF_SCOPE and not route.denied and self._own_id.search(text):
            route = self._best_without(self._no_request, text, probabilities, caller, agent)
            options = route.options or [(route.agent, route.tool)] * route.is_request
            return replace(route, options=options, doubtful=True, mention=self._mention(route))
        if not route.tool or route.tool not in self._actions:
            return route
        if not (mention := self._mention(route)):
            if not self.mentions.commands_otherwise(route.tool, text):
                return route
            # With few examples, "book a class" is nearest to the tool that cancels one.
            return replace(route, sure_of_tool=False, options=self._options(probabilities, caller), doubtful=True)
        rest = " ".join(c.text for c in clauses_of(text, self._words) if not self.mentions.kind(route.tool, c.text))
        if rest and rest != text:
            other = self._best(rest, await self._classifier.probabilities(rest), caller, agent)
            asks_anyway = other.tool != route.tool or (
                self.mentions.names(route.tool, rest) and mention not in DECLINING
            )
            if other.is_request and other.sure and asks_anyway and not self._mention(other):
                return other
        return replace(self._best_without(self._proposes, text, probabilities, caller, agent), mention=mention)

    def _best_without(
        self, labels: NDArray[np.bool], text: str, probabilities: Probabilities, caller: Caller, agent: str | None
    ) -> Route:
        left = np.where(labels, 0, probabilities + 1e-9)
        return replace(self._best(text, left / left.sum(), caller, agent), sure=False)

    def _has_choices(self, name: str) -> bool:
        """An agent with one read tool and no examples of its own leaves nothing to decide."""
        agent = self._workspace.agents[name]
        return bool(agent.tools) and (len(agent.tools) > 1 or bool(agent.examples) or agent.tools[0] in self._actions)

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


def _repeats(first: Clause, earlier: Route, second: Clause, later: Route) -> bool:
    """People say one thing twice, in other words. For one agent, it takes two ids or an "and" to make two requests."""
    alike = set(map(len, first.ids)) & set(map(len, second.ids)) or (first.asks and second.asks)  # a postcode is no id
    if earlier.agent != later.agent or (first.ids and second.ids and first.ids != second.ids and alike):
        return False
    return earlier.tool == later.tool or not (second.set_apart or second.joined)

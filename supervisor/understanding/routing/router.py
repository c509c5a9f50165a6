"""From a message to its requests, each with an agent and a tool. Local, and it runs nothing."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from supervisor.caller import Caller
from supervisor.languages.text import any_of
from supervisor.store.records import now
from supervisor.understanding.quantities import Quantities
from supervisor.understanding.routing.classifier import Classifier, Probabilities
from supervisor.understanding.routing.clauses import clauses_of, joined, sentences_of, without_courtesy
from supervisor.understanding.routing.examples import agent_of_labels, owners
from supervisor.understanding.routing.mentions import DECLINING, Mentions
from supervisor.understanding.routing.own_words import OwnWords
from supervisor.understanding.routing.route import Route
from supervisor.understanding.routing.splitting import Splitter
from supervisor.understanding.routing.topics import by_topic
from supervisor.workspace import Workspace
from supervisor.workspace.agents import OUT_OF_SCOPE, SMALL_TALK

SURE = 0.8
SURE_OF_TOOL = 0.6
"""Of the agent's probability."""
STORY, LONG_STORY = 3, 5
"""Clauses. A long story can outweigh the request even where the whole seems clear."""
WORTH_OFFERING = 0.08
PREFIXED_ID = re.compile(r"([A-Za-z]{2,})[-_#]?\d+")


class Router:
    def __init__(self, workspace: Workspace, classifier: Classifier, quantities: Quantities) -> None:
        self._workspace, self._classifier, self._quantities = workspace, classifier, quantities
        words = self._words = workspace.words
        self.mentions, self._owners = Mentions(workspace, words), owners(workspace)
        agent_of = agent_of_labels(workspace)
        self._agents = sorted({agent_of[label] for label in classifier.labels})
        self._agent_index = np.array([self._agents.index(agent_of[label]) for label in classifier.labels])
        self._tools = [label[5:] if label.startswith("tool:") else None for label in classifier.labels]
        self._actions = {name for name, tool in workspace.tools.items() if workspace.proposes(tool)}
        searches = {name for name, tool in workspace.tools.items() if tool.search}
        with_lists = {name for name, tool in workspace.tools.items() if tool.lists}
        self.splitter = Splitter(words, self.mentions, self._actions, searches, with_lists)
        self._remote = {name for name, agent in workspace.agents.items() if agent.remote}
        self._own_words = OwnWords(workspace, classifier.labels) if self._remote else None
        self._proposes = np.array([tool in self._actions for tool in self._tools])
        self._no_request = np.array([label in (OUT_OF_SCOPE, SMALL_TALK) for label in classifier.labels])
        examples = (p.example or "" for tool in workspace.tools.values() for p in tool.parameters.values())
        prefixes = {found[1] for example in examples if (found := PREFIXED_ID.fullmatch(example))}
        self._own_id = re.compile(rf"{any_of(prefixes)}[-_#]?\d{{3}}", re.IGNORECASE)

    async def route(self, message: str, caller: Caller, agent: str | None = None) -> list[Route]:
        """Always at least one. With `agent`, only its tools are considered."""
        known: dict[str, Route] = {}

        async def one(text: str) -> Route:
            if text not in known:
                known[text] = await self._one(text, caller, agent)
            return known[text]

        routes = await self._requests(message, agent, one)
        if agent or not self._remote:
            return routes
        return [part for route in routes for part in await by_topic(route, self._remote, self._words, one)]

    async def _requests(self, message: str, agent: str | None, one: Callable[[str], Awaitable[Route]]) -> list[Route]:
        gist = without_courtesy(message, self._words)
        clauses, splitter = [] if agent else clauses_of(gist, self._words, self._outside_quantities), self.splitter
        requests = await splitter.requests_in(clauses, one, least=2)
        if routes := splitter.separated(clauses, requests, reads_as_one=True):
            return routes
        if len(sentences := sentences_of(clauses)) > 1:
            coarser = await splitter.requests_in(sentences, one, least=2)
            if routes := splitter.separated(sentences, coarser, reads_as_one=True):
                return routes
        route = await one(gist)
        is_clear = route.sure and route.sure_of_tool
        if not (is_clear or route.mention) and (routes := splitter.separated(clauses, requests, reads_as_one=False)):
            return routes
        is_lost = not route.denied and len(clauses) >= (LONG_STORY if route.is_request else STORY)
        if len(clauses) > 1 and (is_lost or not is_clear) and (found := await splitter.in_a_story(clauses, one)):
            return [replace(found, text=message)]
        route = await splitter.as_asked(route, clauses, one)
        return [replace(route, text=message) if route.text == gist else route]

    def _outside_quantities(self, text: str, places: list[int]) -> list[int]:
        if not self._quantities.may_span(text, places):
            return places
        found = self._quantities.find(text, now(), language=self._words.language_of_turn)
        read = [each for each in found if each.kind != "number" or each.value is not None]
        return [place for place in places if not any(each.start < place < each.end for each in read)]

    def _mention(self, route: Route) -> str | None:
        return self.mentions.kind(route.tool, route.text) if route.tool in self._actions else None

    async def _one(self, text: str, caller: Caller, agent: str | None) -> Route:
        if agent and not self._has_choices(agent):
            return Route(text, agent, next(iter(self._workspace.agents[agent].tools), None))
        probabilities = await self._classifier.probabilities(text)
        probabilities = self._own_words.weighed(text, probabilities) if self._own_words else probabilities
        route = self._best(text, probabilities, caller, agent)
        if route.agent == OUT_OF_SCOPE and not route.denied and self._own_id.search(text):
            route = self._best_without(self._no_request, text, probabilities, caller, agent)
            options = route.options or [(route.agent, route.tool)] * route.is_request
            return replace(route, options=options, doubtful=True, mention=self._mention(route))
        if not route.tool or route.tool not in self._actions:
            return route
        if not (mention := self._mention(route)):
            if self._is_about_the_world(text):
                return replace(route, sure=False, options=[(route.agent, route.tool)], doubtful=True)
            if not self.mentions.commands_otherwise(route.tool, text):
                return route
            # With few examples, "book a class" is nearest to the tool that cancels one.
            return replace(route, sure_of_tool=False, options=self._options(probabilities, caller), doubtful=True)
        rest = joined([c for c in clauses_of(text, self._words) if not self.mentions.kind(route.tool, c.text)])
        if rest and rest != text:
            other = self._best(rest, await self._classifier.probabilities(rest), caller, agent)
            asks_anyway = other.tool != route.tool or (
                self.mentions.names(route.tool, rest) and mention not in DECLINING
            )
            if other.is_request and other.sure and asks_anyway and not self._mention(other):
                return other
        return replace(self._best_without(self._proposes, text, probabilities, caller, agent), mention=mention)

    def _is_about_the_world(self, text: str) -> bool:
        """A question in which neither the customer nor anything of theirs stands asks for no action."""
        has = self._words.has
        return has("open_question", text) and not has("personal", text) and not self._own_id.search(text)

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

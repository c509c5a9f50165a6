"""Finds the requests among a message's clauses: two side by side, or one at the end of a story."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from itertools import pairwise

from supervisor.languages import Words
from supervisor.languages.text import WORD, stands_alone
from supervisor.understanding.routing.clauses import Clause, joined
from supervisor.understanding.routing.features import IDENTIFIER
from supervisor.understanding.routing.mentions import Mentions
from supervisor.understanding.routing.route import Route
from supervisor.workspace.agents import HANDOFF

ALONE, SIGNALLED = 0.8, 0.55
"""The confidence needed of a clause: less where a joining word or an id marks it off."""
IN_A_STORY = 0.9
MOST_TRIED = 6


@dataclass(frozen=True)
class Request:
    place: int
    clause: Clause
    route: Route


@dataclass
class Splitter:
    words: Words
    mentions: Mentions
    actions: set[str]
    searches: set[str]
    with_lists: set[str]

    async def requests_in(
        self, clauses: list[Clause], route: Callable[[str], Awaitable[Route]], *, least: int
    ) -> list[Request]:
        """Form is looked at first, which spares most messages the encoder."""
        if len(clauses) < least:
            return []
        is_joined = [any(each.joined for each in clauses[place : place + 2]) for place in range(len(clauses))]
        places = [n for n, clause in enumerate(clauses) if self._has_the_form(clause, is_joined=is_joined[n])]
        # "... because I need this and want that" goes on with the reason.
        reasons = {n + 1 for n, clause in enumerate(clauses) if self.words.has("giving_a_reason", clause.text)}
        places = [n for n in places if n not in reasons or not clauses[n].joined or clauses[n].asks or clauses[n].ids]
        places, ids = places[-MOST_TRIED:], frozenset[str]().union(*(clause.ids for clause in clauses))
        if len(places) < least:
            return []
        routes = await asyncio.gather(*(route(self._with_its_subject(clauses, place, places)) for place in places))
        found: list[Request] = []
        for place, each in zip(places, routes, strict=True):
            clause = clauses[place]
            if found and clause.elliptic:
                found.append(Request(place, clause, found[-1].route))
            elif self._stands_alone(
                clause, each, is_joined=is_joined[place], has_its_own_id=bool(clause.ids) and clause.ids < ids
            ):
                found.append(Request(place, clause, each))
        return found

    def separated(self, clauses: list[Clause], requests: list[Request], *, reads_as_one: bool) -> list[Route]:
        """Several routes, or none. Background stays with the request that it follows, or is joined to."""
        distinct: list[Request] = []
        for request in requests:
            if not distinct or self._is_another(distinct[-1], request, reads_as_one=reads_as_one):
                distinct.append(request)
        if len(distinct) < 2:
            return []
        edges = [0, *(self._start(clauses, *pair) for pair in pairwise(distinct)), len(clauses)]
        texts = [joined(clauses[start:end]) for start, end in pairwise(edges)]
        routes = [replace(request.route, text=text) for request, text in zip(distinct, texts, strict=True)]
        return [route for route in routes if not self._is_taken_back(route.tool, route.text)]

    async def in_a_story(self, clauses: list[Clause], route: Callable[[str], Awaitable[Route]]) -> Route | None:
        """The one thing that is surely asked for, where the story around it has left the whole unclear."""
        found = [
            each
            for each in await self.requests_in(clauses, route, least=1)
            if each.route.sure and each.route.sure_of_tool
        ]
        if not found:  # "I think we had better send it back"
            places = [n for n, clause in enumerate(clauses) if self.words.has("wishing", clause.text)][-2:]
            routes = await asyncio.gather(*(route(joined([clauses[place]])) for place in places))
            found = [
                Request(place, clauses[place], each)
                for place, each in zip(places, routes, strict=True)
                if each.is_request
                and each.tool
                and each.confidence >= IN_A_STORY
                and each.sure_of_tool
                and not each.mention
            ]
        found = [each for each in found if not self._is_taken_back(each.route.tool, joined(clauses[each.place :]))]
        return found[-1].route if len({(each.route.agent, each.route.tool) for each in found}) == 1 else None

    async def as_asked(self, whole: Route, clauses: list[Clause], route: Callable[[str], Awaitable[Route]]) -> Route:
        """In "pay me back, it came broken", the reason can outweigh the action that is asked for."""
        if whole.mention or not whole.tool or whole.tool not in self.actions or len(clauses) < 2:
            return whole
        asking = [clause.text for clause in clauses if self.asks(clause)]
        if len(asking) == len(clauses) or any(self.mentions.names(whole.tool, text) for text in asking):
            return whole
        own = await asyncio.gather(*map(route, asking))
        others = {each.tool: each for each in own if each.sure and each.sure_of_tool and each.tool in self.actions}
        if len(others) != 1 or any(each.tool == whole.tool or each.mention for each in own):
            return whole
        return replace(others.popitem()[1], text=whole.text)

    def asks(self, clause: Clause) -> bool:
        """By its form, or because it opens with the name of an action."""
        has, text, first = self.words.has, clause.text, "".join(clause.text.split()[:1])
        commands = stands_alone(first) and any(self.mentions.names(tool, first) for tool in self.actions)
        return clause.asks or has("wanting", text) or (not clause.tells and (commands or has("imperative", text)))

    def _with_its_subject(self, clauses: list[Clause], place: int, requests: list[int]) -> str:
        """ "Report that" means something only with the statement before it."""
        text = clauses[place].text
        is_bare = self.words.has("back_reference", text) or len(text.split()) <= 2
        leans = is_bare and not (clauses[place].ids or self.mentions.things_in(text))
        follows_a_statement = place > 0 and place - 1 not in requests and clauses[place - 1].tells
        return joined(clauses[place - (leans and follows_a_statement) : place + 1])

    def _has_the_form(self, clause: Clause, *, is_joined: bool) -> bool:
        words = WORD.findall(IDENTIFIER.sub("", clause.text.lower()))
        if clause.elliptic or not words or self.mentions.only_names_a_thing(clause.text):
            return clause.elliptic
        if len(words) < 3 and stands_alone(words[0]) and not (clause.ids or clause.joined or clause.asks):
            return False
        is_marked_off = is_joined and (not clause.tells or bool(clause.ids))
        commands = not clause.tells and bool(
            clause.ids or self.mentions.opens_a_request(clause.text) or self.words.has("imperative", clause.text)
        )
        asks = clause.asks or clause.question or self.words.has("wanting", clause.text)
        return clause.set_apart or is_marked_off or commands or asks

    def _stands_alone(self, clause: Clause, route: Route, *, is_joined: bool, has_its_own_id: bool) -> bool:
        has, text, tool = self.words.has, clause.text, route.tool or ""
        is_request = route.is_request or route.denied  # what the caller may not have must not take the rest with it
        if not is_request or route.mention or has("plea", text) or (has("how_to", text) and not clause.set_apart):
            return False
        signalled, asks = is_joined or clause.set_apart or bool(clause.ids), clause.asks or has("wanting", text)
        commands = not clause.tells and (self.mentions.opens_a_request(text, tool) or has("imperative", text))
        if route.agent == HANDOFF:
            return (clause.asks or commands or clause.set_apart) and route.confidence >= ALONE
        # "... and my tier", "... and AB-2 should go to my office"
        is_listed = is_joined and (has_its_own_id if clause.tells else self.mentions.speaks_of(tool, text))
        if is_listed and route.sure and route.sure_of_tool:
            return True
        if tool in self.actions and not self.mentions.names(tool, text):
            enough = SIGNALLED if signalled and clause.asks and not clause.tells else ALONE
            return (commands or clause.asks or clause.set_apart) and route.sure_of_tool and route.confidence >= enough
        if tool in self.actions:
            evident = asks or not clause.tells or clause.set_apart
        else:  # "I want to be sure of it" is as often the reason for a request as one of its own
            wishes = asks and (signalled or not clause.tells) and (bool(tool) or is_joined)
            is_added = clause.set_apart and (
                not clause.tells or has("additive", text) or route.confidence >= IN_A_STORY
            )
            evident = clause.question or commands or wishes or is_added or (clause.set_apart and bool(clause.ids))
        return evident and route.confidence >= (SIGNALLED if signalled else ALONE)

    def _is_another(self, earlier: Request, later: Request, *, reads_as_one: bool) -> bool:
        """People say one thing twice, in other words. It takes another thing, another agent or an "and" to make two."""
        first, second, tools = earlier.clause, later.clause, {earlier.route.tool, later.route.tool}
        alike = set(map(len, first.ids)) & set(map(len, second.ids)) or (
            first.asks and second.asks
        )  # a postcode is no id
        if second.elliptic or (first.ids and second.ids and first.ids != second.ids and alike):
            return True
        is_signalled = second.set_apart or second.joined
        things = self.mentions.things_in(second.text)
        has_its_own = bool(things) and things.isdisjoint(self.mentions.things_in(first.text))
        if len(tools) == 1 and earlier.route.agent == later.route.agent:
            leans = self.words.has("back_reference", second.text)
            return (
                is_signalled
                and not leans
                and None not in tools
                and not tools <= self.with_lists
                and (second.question if tools <= self.searches else has_its_own and tools <= self.actions)
            )
        if tools <= self.actions and not (second.set_apart or second.asks or second.ids or has_its_own):
            return not reads_as_one  # "stop it and pay me back"
        if earlier.route.agent != later.route.agent:
            return True
        return is_signalled or (has_its_own and bool(first.ids or self.mentions.things_in(first.text)))

    def _start(self, clauses: list[Clause], earlier: Request, later: Request) -> int:
        """ "Cancel the one. And the other is broken, return it": the second request begins at the "and"."""
        between = range(later.place, earlier.place, -1)
        leans = not later.clause.ids and self.words.has("back_reference", later.clause.text)
        opening = (n for n in between if clauses[n].joined or self.words.has("additive", clauses[n].text))
        first = next(opening, None) if leans or not later.clause.joined else None
        if first is None and leans:
            first = next((n for n in between if clauses[n].ids or self.mentions.things_in(clauses[n].text)), None)
        return later.place if first is None else first

    def _is_taken_back(self, tool: str | None, text: str) -> bool:
        return tool in self.actions and bool(self.mentions.kind(tool or "", text))

"""Two topics in one request, such as "my leave and the team's budget". Neither has the form of a request of its own."""

import asyncio
from collections.abc import Awaitable, Callable, Collection
from dataclasses import replace
from itertools import groupby

from supervisor.languages import Words
from supervisor.understanding.routing.route import Route
from supervisor.workspace.agents import HANDOFF, MOST_AT_ONCE

LONGEST, FEW_WORDS = 400, 4
LIKELY, BESIDE_A_SURE_ONE = 0.45, 0.6


async def by_topic(
    whole: Route, remote: Collection[str], words: Words, route: Callable[[str], Awaitable[Route]]
) -> list[Route]:
    """A route for each topic where each is sure, and else the whole: made unsure where its topics seem to differ."""
    text = whole.text
    joiners = words.pattern("between_topics").finditer(text if len(text) <= LONGEST else "")
    edges = [0, *(edge for found in joiners for edge in found.span()), len(text)]
    spans = [(start, end) for start, end in zip(edges[::2], edges[1::2], strict=True) if text[start:end].strip()]
    if not 1 < len(spans) <= MOST_AT_ONCE:
        return [whole]
    routes = await asyncio.gather(*(route(text[start:end]) for start, end in spans))
    topics = [(each, span) for each, span in zip(routes, spans, strict=True) if _is_a_topic(each, words)]
    groups = [list(group) for _, group in groupby(topics, key=lambda topic: topic[0].agent)]
    firsts = [max((each for each, _ in group), key=lambda each: each.confidence) for group in groups]
    if len(groups) < 2 or not any(each.denied or each.agent in remote for each in firsts):
        return [whole]
    if any(each.sure for each in firsts):  # the joining word has marked the others off as requests
        firsts = [replace(each, sure=each.confidence >= BESIDE_A_SURE_ONE) for each in firsts]
    if not all(each.sure for each in firsts) and not any(each.denied for each in firsts):
        options = list(dict.fromkeys((each.agent, each.tool) for each in firsts))
        return [replace(whole, sure=False, options=options, doubtful=True, denied=False)]
    # Words that are no topic go with the one that follows them.
    ends = [group[-1][1][1] for group in groups[:-1]]
    starts = [0, *(next(start for start, _ in spans if start >= end) for end in ends)]
    parts = zip(firsts, starts, [*ends, len(text)], strict=True)
    return [replace(each, text=text[start:end].strip()) for each, start, end in parts]


def _is_a_topic(route: Route, words: Words) -> bool:
    """A statement is the background of another request, whatever it speaks of."""
    is_a_sentence = len(route.text.split()) > FEW_WORDS
    tells = is_a_sentence and words.has("statement", route.text) and not words.has("request", route.text)
    is_wanted = (route.is_request or route.denied) and route.agent != HANDOFF and not route.mention
    return is_wanted and route.confidence >= LIKELY and not tells

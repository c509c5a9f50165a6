"""A second look at a message, once the names in it have turned out to be the customer's own things.

The router has never seen "my blue kettle", and a strange word can outweigh the rest. It knows what to do with an id.
"""

import re
from contextlib import suppress
from dataclasses import replace

from supervisor.languages.text import normalised
from supervisor.understanding.arguments import Arguments, LookupFailed
from supervisor.understanding.routing.clauses import clauses_of, without_courtesy
from supervisor.understanding.routing.features import IDENTIFIER
from supervisor.understanding.routing.mentions import DECLINING
from supervisor.understanding.routing.route import Route
from supervisor.understanding.scene import Scene
from supervisor.understanding.values.naming import Names
from supervisor.understanding.values.references import noun_of

LONGEST = 1000
FIRST_STAND_IN = 9_900_000


async def routed_with_names(scene: Scene, text: str) -> list[Route]:
    routes = await scene.routed(text)
    is_clear = all(route.sure and route.sure_of_tool for route in routes)
    if len(text) > LONGEST or any(route.denied or route.doubtful or route.mention in DECLINING for route in routes):
        return routes
    if not (listing := _listing(scene, routes)):
        return routes
    if is_clear and len(clauses_of(without_courtesy(text, scene.words), scene.words)) < 2:
        return routes
    with suppress(LookupFailed):
        nameless, names = await _without_names(listing, text)
        again = await scene.routed(nameless) if names else routes
        is_clearer = not is_clear and all(route.sure and route.sure_of_tool and route.tool for route in again)
        if len(again) > len(routes) or is_clearer:
            return [replace(route, text=_restored(route.text, names)) for route in again]
        is_the_one = len(routes) == 1 and _is_the_one_option(scene, routes[0], listing)
        if is_the_one and listing.things_in(await listing.read(text)):
            return [replace(routes[0], agent=listing.agent, tool=listing.name, sure=True, sure_of_tool=True)]
    return routes


def _listing(scene: Scene, routes: list[Route]) -> Arguments | None:
    """The likeliest tool that has candidates. If it is the one that is served, they are needed anyway."""
    things_in = scene.readers.router.mentions.things_in
    for agent, tool in (each for route in routes for each in route.options or [(route.agent, route.tool)]):
        if tool and scene.can_serve(agent, tool) and not (arguments := scene.arguments(agent, tool)).denial():
            has_candidates = any(parameter.listed_by for parameter in arguments.tool.parameters.values())
            if has_candidates and any(not r.sure or not IDENTIFIER.search(r.text) or things_in(r.text) for r in routes):
                return arguments
    return None


async def _without_names(arguments: Arguments, text: str) -> tuple[str, dict[str, str]]:
    """With an id's stand-in for each name, and the name that each stands for."""
    name = next(name for name, parameter in arguments.tool.parameters.items() if parameter.listed_by)
    reader, text, noun = arguments.reader, normalised(text), noun_of(name)
    found = Names(
        text, await arguments.candidates(name), reader.vocabulary.own_words(arguments.tool), reader.words
    ).mentions()
    found = [mention for mention in found if mention.is_sure or " " in text[mention.start : mention.end]]
    said, names = list(dict.fromkeys(text[each.start : each.end].casefold() for each in found)), {}
    for first in reversed(found):
        end = first.end + len(noun) + 1 if text[first.end :].lower().startswith(f" {noun}") else first.end
        stand_in = f"{noun} #{FIRST_STAND_IN + said.index(text[first.start : first.end].casefold())}"
        names[stand_in], text = text[first.start : end], text[: first.start] + stand_in + text[end:]
    return text, names


def _restored(text: str, names: dict[str, str]) -> str:
    return re.sub("|".join(map(re.escape, names)), lambda found: names[found[0]], text)


def _is_the_one_option(scene: Scene, route: Route, listing: Arguments) -> bool:
    if route.sure or route.mention or not route.options or route.options[0][1] != listing.name:
        return False
    return not (route.options[1:] and (route.is_request or scene.proposes(listing.name)))

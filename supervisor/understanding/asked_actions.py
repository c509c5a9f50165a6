"""The action that is asked for comes before one that only the reason given for it suggests."""

from dataclasses import replace

from supervisor.languages.text import stands_alone
from supervisor.understanding.routing.clauses import Clause, clauses_of, without_courtesy
from supervisor.understanding.routing.route import Route
from supervisor.understanding.scene import Scene


async def as_asked(scene: Scene, route: Route) -> Route:
    """In "pay me back, it came broken", the second clause can outweigh the first."""
    if route.mention or not route.tool or not scene.proposes(route.tool):
        return route
    clauses = clauses_of(without_courtesy(route.text, scene.words), scene.words)
    asking = [clause.text for clause in clauses if asks(scene, clause)]
    if len(asking) in (0, len(clauses)) or any(scene.names(route.tool, text) for text in asking):
        return route
    own = [(await scene.routed(text))[0] for text in asking]
    others = {each.tool: each for each in own if each.sure and each.sure_of_tool and scene.proposes(each.tool)}
    if len(others) != 1 or any(each.tool == route.tool or each.mention for each in own):
        return route
    return replace(others.popitem()[1], text=route.text)


def asks(scene: Scene, clause: Clause) -> bool:
    """By its form, or because it opens with the name of an action."""
    has, first = scene.words.has, "".join(clause.text.split()[:1])
    commands = stands_alone(first) and any(scene.proposes(t) and scene.names(t, first) for t in scene.workspace.tools)
    return (
        clause.asks
        or has("wanting", clause.text)
        or (not clause.tells and (commands or has("imperative", clause.text)))
    )

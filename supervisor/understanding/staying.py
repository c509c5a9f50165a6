"""After a remote agent's answer, the next message is its too, unless that is plainly for someone else."""

from contextlib import suppress

from supervisor.dialogue.commands import Command
from supervisor.errors import ModelFailed
from supervisor.understanding.courtesy import courtesy, is_courtesy
from supervisor.understanding.names import routed_with_names
from supervisor.understanding.requests import requests
from supervisor.understanding.routing.leaning import Leaning
from supervisor.understanding.routing.route import Route
from supervisor.understanding.scene import Scene
from supervisor.workspace.agents import HANDOFF, SMALL_TALK

# How surely a message must lean on the reply to stay, by what the router makes of its words alone.
AGAINST_A_PERSON, AGAINST_ANOTHER_AGENT, AGAINST_A_GUESS, AGAINST_NOTHING = 0.8, 0.6, 0.4, 0.25
AS_A_STATEMENT = 0.1
BEYOND_DOUBT = 0.2
"""Nearer than this to the bar against another agent, a model is asked."""


def listeners(scene: Scene) -> list[str]:
    """The remote agents that the user is talking to, unless the desk has a question of its own open."""
    agents, question = scene.workspace.agents, scene.question
    if scene.named_agent or (question and question.kind != "agent"):
        return []
    known = [name for name in scene.state.listeners if name in agents and agents[name].remote]
    return [name for name in known if scene.state.listeners[name] == "asked"] or known


async def staying(scene: Scene, text: str) -> list[Command]:
    """Empty where all of the message is to be read as if they had not spoken."""
    if not (agents := listeners(scene)) or any(scene.names(action.tool, text) for action in scene.actions.values()):
        return []
    consent, was_asked = scene.readers.consent, scene.state.listeners[agents[0]] == "asked"
    if consent.is_yes(text) or consent.is_no(text):
        return await requests(scene, _to(agents, text, Leaning(0, 1)))
    if await _is_only_polite(scene, text, was_asked=was_asked):
        return courtesy(scene, text)
    routes = await routed_with_names(scene, text)
    decided = [await _decided(scene, route, agents, was_asked=was_asked) for route in routes]
    if not any(decided):
        return []
    return await requests(scene, [each for own, kept in zip(routes, decided, strict=True) for each in kept or [own]])


async def _is_only_polite(scene: Scene, text: str, *, was_asked: bool) -> bool:
    has, (route, *_) = scene.words.has, await scene.routed(text)
    if not is_courtesy(scene, text) or "?" in text or any(map(str.isdigit, text)):
        return False
    if was_asked:  # "ok" may be the answer, and so may what follows a thanks
        more = scene.readers.values.vocabulary.other_words(text, set(), "courtesy", "thanks", "goodbye", "polite")
        is_closing = not more or ("," not in text and (await scene.remark(text)).kind == "closing")
        return is_closing and (has("thanks", text) or has("goodbye", text))
    return route.agent == SMALL_TALK and (await _leaning(scene, text)).either < AGAINST_A_PERSON


async def _decided(scene: Scene, route: Route, agents: list[str], *, was_asked: bool) -> list[Route]:
    """Empty where the route stands."""
    if route.sure and route.agent in agents:
        return [route]
    if route.sure and _is_for_what_was_just_looked_up(scene, route):
        return []
    leaning = await _leaning(scene, route.text)
    is_for_another = route.sure and (route.is_request or route.denied)
    if route.sure and route.agent == HANDOFF:
        bar = AGAINST_A_PERSON
    elif is_for_another:
        bar = AGAINST_ANOTHER_AGENT
    else:
        bar = AGAINST_A_GUESS if (route.is_request or route.denied) and route.agent not in agents else AGAINST_NOTHING
    wants = scene.words.has("request", route.text) or (scene.words.has("wanting", route.text) and route.is_request)
    if was_asked and route.agent != HANDOFF and not wants:
        # An answer may well be about money or a contract, above all where it is a statement.
        bar = 0 if not is_for_another else AS_A_STATEMENT if scene.words.has("statement", route.text) else bar / 2
    kept = _to(agents, route.text, leaning) if leaning.either >= bar else []
    if is_for_another and abs(leaning.either - bar) < BEYOND_DOUBT:
        opinion = await _opinion(scene, route.text)
        return [route] if [each.agent for each in opinion] == [route.agent] else opinion or kept
    return kept


def _is_for_what_was_just_looked_up(scene: Scene, route: Route) -> bool:
    state = scene.state
    return any(task.agent == route.agent and task.turn >= state.turn - 1 for task in state.past)


def _to(agents: list[str], text: str, leaning: Leaning) -> list[Route]:
    """Each may be asked for more. An instruction is never sent to several, since each might act on it."""
    if len(agents) == 1 or leaning.asking > leaning.answering:
        return [Route(text, agent) for agent in agents]
    return [Route(text, agents[0], None, 1 / len(agents), sure=False, options=[(agent, None) for agent in agents])]


async def _leaning(scene: Scene, text: str) -> Leaning:
    async with scene.context.budget.timeout():
        return await scene.readers.leanings.of(text) if scene.readers.leanings else Leaning(0, 0)


async def _opinion(scene: Scene, text: str) -> list[Route]:
    with suppress(ModelFailed):
        return await scene.second_opinion(text) if scene.second_opinion else []
    return []

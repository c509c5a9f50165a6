"""A message in a language that the workspace lacks. The local readers would guess, so a model takes all of it."""

from dataclasses import replace

from supervisor.dialogue.commands import Chat, Command, Delegate, Person, Set, Unable
from supervisor.languages.text import WORD, stands_alone
from supervisor.understanding.requests import requests
from supervisor.understanding.routing.route import Route
from supervisor.understanding.scene import Scene
from supervisor.workspace.agents import HANDOFF, OUT_OF_SCOPE

LONGEST_ANSWER = 4
"""In words."""


async def in_another_language(scene: Scene, text: str) -> list[Command]:
    """Never an `Agree`: only the button confirms."""
    waiting = [task for task in scene.current if task.action in scene.actions]
    if waiting and _may_be_a_verdict(text):  # a model might answer it with "done"
        scene.note_about(waiting)
        return [Chat("needs_plain_yes"), *(Set(task.id) for task in waiting)]
    workspace, caller = scene.workspace, scene.context.caller
    opinion = await scene.second_opinion(text) if scene.second_opinion and not scene.named_agent else []
    if opinion[1:]:
        return await requests(scene, [replace(route, sure_of_tool=False) for route in opinion])
    chosen = scene.named_agent or (opinion[0].agent if opinion else None)
    if chosen == HANDOFF:
        scene.note(Route(text, HANDOFF))
        return [Person()]
    # Even a greeting goes to an agent, since the stock replies are not in this language.
    usable = [name for name, agent in workspace.agents.items() if workspace.may_use(caller, agent)]
    likely = [chosen, scene.state.speaker]
    if not set(likely) & set(usable):
        likely += [agent for route in await scene.routed(text) for agent in (route.agent, *dict(route.options))]
        likely += [name for name in usable if not workspace.agents[name].remote]
    agent = next((name for name in likely if name in usable), None)
    scene.note(Route(text, agent or OUT_OF_SCOPE))
    if not agent or (scene.named_agent and agent != scene.named_agent):
        return [Unable("needs_sign_in" if caller.guest else "forbidden")]
    return [Delegate(agent, text, None)]


def _may_be_a_verdict(text: str) -> bool:
    length = sum(1 if stands_alone(word) else len(word) / 3 for word in WORD.findall(text))
    return length <= LONGEST_ANSWER and not any(character.isdigit() or character in "?\uff1f" for character in text)

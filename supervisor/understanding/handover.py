"""The local reader serves only what it explains whole. With a model, an agent gets the rest."""

from dataclasses import replace
from itertools import groupby

from supervisor.dialogue.commands import Chat, Command, Delegate, Search, Set, Start, Unable, Unclear
from supervisor.dialogue.state import Details, Task
from supervisor.understanding.courtesy import is_courtesy
from supervisor.understanding.routing.route import Route
from supervisor.understanding.scene import Scene
from supervisor.understanding.values.kinds import kind_of
from supervisor.understanding.values.references import noun_of

RECENT_TURNS = 3
LOST = ("out_of_scope", "not_understood", "not_sure", "which_one", "needs_plain_yes")
VERDICTS = ("agreeing", "declining", "hesitating", "closing")


async def handed_over(scene: Scene, text: str, commands: list[Command]) -> list[Command]:
    """What the reader made of the words goes along, and is obeyed if the model gives out."""
    if not scene.has_model:
        return commands
    if await _is_lost(scene, text, commands) and (agent := _agent_in_hand(scene)):
        scene.routes[:] = [route for route in scene.routes if route.agent == agent]
        if not scene.routes:
            scene.note(Route(text, agent, sure_of_tool=False))
        task = next((task.id for task in scene.current if task.agent == agent), None)
        return [Delegate(agent, text, otherwise=tuple(commands), task=task)]
    handed: list[Command] = []
    for delegate, group in groupby(commands, key=lambda command: _delegate_for(scene, text, command)):
        local = tuple(group)
        handed += [replace(delegate, otherwise=local)] if delegate else local
    return handed


async def _is_lost(scene: Scene, text: str, commands: list[Command]) -> bool:
    """Whether the commands would only say that the words were not understood, or put the last question again."""
    if not all(_says_nothing(scene, text, command) for command in commands):
        return False
    remark = await scene.remark(text)  # a yes that is not plain is asked for again, since no model may take it
    return not (scene.current and remark.sure and remark.kind in VERDICTS and "?" not in text)


def _says_nothing(scene: Scene, text: str, command: Command) -> bool:
    match command:
        case Chat(kind) | Unable(kind) if kind in LOST:
            return True
        case Chat("greeting" | "acknowledged" | "thanks"):
            return not is_courtesy(scene, text)
        case Set():
            return not command.details.values and not any(doubt.among for doubt in command.details.doubts.values())
        case Search():
            return not isinstance(command.otherwise, Search) and _says_nothing(scene, text, command.otherwise)
    return isinstance(command, Unclear)


def _agent_in_hand(scene: Scene) -> str | None:
    """That of the open task or of a recent answer. With neither, there is nothing that could explain the words."""
    state = scene.state
    recent = [task.agent for task in state.past[-1:] if state.turn - task.turn <= RECENT_TURNS]
    return next(
        (name for name in [*(t.agent for t in scene.current), state.speaker, *recent] if _is_open(scene, name)), None
    )


def _is_open(scene: Scene, name: str | None) -> bool:
    agent = scene.workspace.agents.get(name or "")
    if not agent or agent.remote or scene.named_agent not in (None, name):
        return False
    return scene.workspace.may_use(scene.context.caller, agent)


def _delegate_for(scene: Scene, text: str, command: Command) -> Delegate | None:
    if isinstance(command, Start) and not command.corrects:
        is_short = command.tool in scene.partly_read or _lacks_an_id(
            scene, command.agent, command.tool, command.details
        )
        is_new = any(route.text == command.text for route in scene.routes)
        return Delegate(command.agent, command.text if is_new else text) if is_short else None
    task: Task | None = scene.state.task(command.task) if isinstance(command, Set) else None
    if isinstance(command, Set) and task and _is_open(scene, task.agent):
        details = task.details.updated(command.details)
        if task.tool in scene.partly_read or _lacks_an_id(scene, task.agent, task.tool, details):
            return Delegate(task.agent, text, task=task.id)
    return None


def _lacks_an_id(scene: Scene, agent: str, name: str, details: Details) -> bool:
    """One that no list offers, where the agent has tools to look it up with. The customer may not know it."""
    tools = scene.workspace.tools
    if not any(other != name and not scene.proposes(other) for other in scene.workspace.agents[agent].tools):
        return False
    missing = {n: each for n, each in tools[name].parameters.items() if each.needed and n not in details.values}
    return any(
        not each.listed_by
        and not each.sensitive
        and (kind_of(each) == "reference" or noun_of(n) != n.replace("_", " "))
        for n, each in missing.items()
    )

"""What a new request means for the tasks that are open."""

from supervisor.dialogue.commands import (
    Command,
    Decline,
    Delegate,
    Drop,
    Set,
    Start,
)
from supervisor.dialogue.state import Details, Task
from supervisor.understanding.scene import Scene


def without_repeats(scene: Scene, commands: list[Command]) -> list[Command]:
    """What is proposed already is not proposed anew for being in other words, and does not come before a new action."""
    starts = [command for command in commands if isinstance(command, Start) and scene.proposes(command.tool)]
    kept: list[Command] = []
    for command in commands:
        prose = scene.arguments(command.agent, command.tool).of_kind("message") if isinstance(command, Start) else []
        same = _proposed_already(scene, command, prose) if isinstance(command, Start) else None
        if not same or not starts[1:]:
            kept.append(Set(same.id) if same and (prose or _gives_nothing(command)) else command)
    return kept or commands


def still_the_proposal(scene: Scene, tool: str, details: Details) -> Set | None:
    """Asked for again with no thing named, it is for its own thing, and not for that of a side question."""
    task = next((task for task in reversed(scene.state.tasks) if task.tool == tool and task.action), None)
    said = {name: value for name, value in details.values.items() if value.source != "implied"}
    if not task or said == details.values or scene.words.has("additive", scene.context.words):
        return None
    prose = scene.arguments(task.agent, tool).of_kind("message")
    return Set(task.id, details.model_copy(update={"values": {n: v for n, v in said.items() if n not in prose}}))


def _proposed_already(scene: Scene, start: Start, prose: list[str]) -> Task | None:
    def values(details: Details) -> dict[str, str]:
        return {name: str(value) for name, value in details.arguments.items() if name not in prose}

    proposals = (task for task in scene.state.tasks if task.tool == start.tool and task.action)
    if _gives_nothing(start) and not scene.arguments(start.agent, start.tool).of_kind("reference"):
        is_another = scene.words.has("another", start.text) or scene.words.has("additive", start.text)
        return None if is_another else next(proposals, None)
    return next(
        (task for task in proposals if values(task.details) == values(start.details) and not start.details.doubts), None
    )


def _gives_nothing(command: Command) -> bool:
    return isinstance(command, Start) and command.details == Details()


def given_up(scene: Scene, commands: list[Command]) -> list[Command]:
    """An open task ends only where the customer says so: "don't do that", or another action "instead"."""
    text, has = scene.context.words, scene.words.has
    acts = any(isinstance(command, Start) and scene.proposes(command.tool) for command in commands)
    may_act = any(isinstance(command, Delegate) and not command.tool for command in commands) and "?" not in text
    replacing = (acts and has("correction", text)) or ((acts or may_act) and has("replacing", text))
    replacing &= not has("additive", text)
    ended: list[Command] = []
    for task in scene.state.tasks:
        if any(isinstance(command, Set) and command.task == task.id for command in commands):
            continue
        if scene.is_turned_down(task, text):
            ended.append(Decline(task.id))
        elif replacing and scene.current == [task] and len(commands) == 1:
            ended.append(Drop(task.id))
    return ended

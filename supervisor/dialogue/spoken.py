"""What a model's tool calls and words mean for the open tasks."""

from supervisor.dialogue.effects import Reject
from supervisor.dialogue.events import Spoke, Used
from supervisor.dialogue.stack import Stack
from supervisor.dialogue.state import Question, Task


def take_its_place(stack: Stack, used: Used) -> Task:
    """The call's own task, in place of those that it answers or corrects."""
    earlier = [task for task in stack.state.tasks if task.tool == used.tool and _is_replaced(stack, task, used)]
    new, actions = stack.push(used.agent, used.tool, used.text, used.details), stack.facts.actions
    for task in earlier:
        new.earlier = task.proposed or task.earlier
        if task.action:
            stack.effects.append(Reject(task.action, "replaced"))
        # One for something else stays until it is rejected, so that the customer hears of that.
        if not task.action or actions[task.action].subject == actions[used.action or ""].subject:
            stack.state.tasks.remove(task)
    return new


def note_speech(stack: Stack, spoke: Spoke) -> None:
    notes = stack.state.notes
    notes.speaker = spoke.agent
    notes.digressed |= spoke.task is None
    notes.question = notes.question or (Question(kind="agent") if spoke.asked else None)
    if notes.proposed:
        _ask_about_all(stack)


def _is_replaced(stack: Stack, task: Task, used: Used) -> bool:
    actions, values = stack.facts.actions, used.details.arguments
    if not task.action:
        agrees = all(str(values.get(name, value)) == str(value) for name, value in task.details.arguments.items())
        return used.found and not task.behind and (agrees or task.id == used.task)
    if not used.action or used.action == task.action or stack.facts.stage(task.action) != "proposed":
        return False
    old, new = actions[task.action], actions[used.action]
    is_older = task.id not in stack.state.notes.touched
    return old.subject == new.subject or (is_older and not old.holds.isdisjoint(new.holds))


def _ask_about_all(stack: Stack) -> None:
    """Open proposals are listed before the new ones, or follow them where they hold the same resource."""
    state, notes, actions = stack.state, stack.state.notes, stack.facts.actions
    held = {each for action in notes.proposed for each in actions[action].holds}
    older = [t for t in state.tasks if t.id not in notes.touched and stack.facts.stage(t.action) == "proposed"]
    apart = [task for task in older if held.isdisjoint(actions[task.action or ""].holds)]
    fresh = [task for task in state.tasks if task.id in notes.touched]
    together = [*apart, *fresh, *(task for task in older if task not in apart)]
    state.tasks = [task for task in state.tasks if task not in together] + together
    for task in older:
        task.turn, task.ignored = state.turn, 0
        notes.touched |= {task.id}
        notes.proposed |= {task.action or ""}

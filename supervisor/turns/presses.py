"""A press on Confirm or Decline, where a channel brings it as a message."""

from supervisor.dialogue.commands import Agree, AskAbout, Command, Decline
from supervisor.dialogue.facts import Facts
from supervisor.dialogue.state import State


def pressed(state: State, facts: Facts, *, yes: bool) -> list[Command]:
    """For the actions that the last reply asked about. Of one that has moved on since, it says how that stands."""
    if not (question := state.question) or not question.actions:
        return []
    if question.kind == "withdrawal":
        first = question.actions[0]
        return [Agree(first) if yes and facts.stage(first) == "with_staff" else AskAbout(first)]
    tasks = {action: state.task_of(action) for action in question.actions}
    return [
        (Agree(action) if yes else Decline(task.id)) if task else AskAbout(action) for action, task in tasks.items()
    ]

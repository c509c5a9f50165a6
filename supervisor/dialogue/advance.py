"""The one place that decides: a state and a command or an event give a new state, and what is to be done."""

from typing import assert_never, get_args

from supervisor.dialogue import commands, events
from supervisor.dialogue.closing import close_turn
from supervisor.dialogue.commands import Command, Courtesy
from supervisor.dialogue.effects import Confirm, Effect, Reject, Say
from supervisor.dialogue.events import Event
from supervisor.dialogue.facts import Facts
from supervisor.dialogue.spoken import note_speech, take_its_place
from supervisor.dialogue.stack import Stack
from supervisor.dialogue.state import Details, Doubt, Notes, Question, State, Task

MOST_MENTIONED = 8


def advance(state: State, happened: Command | Event, facts: Facts) -> tuple[State, list[Effect]]:
    stack = Stack(state.copied(), facts)
    if isinstance(happened, Command):
        _obey(stack, happened)
    else:
        _learn(stack, happened)
    return stack.state, stack.effects


def _obey(stack: Stack, command: Command) -> None:
    state, notes = stack.state, stack.state.notes
    match command:
        case commands.Start():
            _start(stack, command)
        case commands.Set():
            if (task := state.task(command.task)) and not task.behind:
                stack.take_up(task)
                task.details = task.details.updated(command.details)
                if task.details != task.proposed and stack.facts.can_serve(task):
                    stack.proceed(task)
        case commands.Agree():
            _agree(stack, command.action)
        case commands.Decline() | commands.Drop():
            if (task := state.task(command.task)) and task.action:
                stack.effects.append(
                    Reject(task.action, "replaced" if isinstance(command, commands.Drop) else "withdrawn")
                )
            elif task:
                task.declined = True
                stack.let_go(task)
        case commands.Withdraw():
            if waiting := [action for action in command.actions if stack.facts.stage(action) == "with_staff"]:
                notes.question = Question(kind="withdrawal", actions=waiting, again=True)
        case commands.AskAbout():
            stack.tell(command.action, earlier=command.earlier)
        case commands.Delegate():  # no digression until someone has spoken
            stack.effects.append(command)
        case commands.Search() | commands.Person():
            notes.digressed = True
            notes.leaving |= isinstance(command, commands.Person)
            stack.effects.append(command)
        case commands.Chat(kind) if kind in get_args(Courtesy):
            notes.courtesy, notes.leaving = kind, notes.leaving or kind == "goodbye"
        case commands.Chat(kind):
            stack.effects.append(Say(kind))
        case commands.Unable(obstacle):
            stack.effects.append(Say(obstacle, about=command.about))
        case commands.Unclear():
            notes.question = notes.question or Question(kind="which", text=command.text, choices=list(command.choices))
        case _:
            assert_never(command)


def _learn(stack: Stack, event: Event) -> None:
    state = stack.state
    match event:
        case events.Began():
            _begin(stack)
        case events.Decided(action):
            _decided(stack, action)
        case events.Used():
            used = take_its_place(stack, event)
            _proposed(stack, used, event.action) if event.action else stack.close(used)
        case events.CameNear(leads):
            state.notes.leads = state.notes.leads or leads
        case events.Spoke():
            note_speech(stack, event)
        case events.Heard(agent, how):
            state.notes.listeners = state.notes.listeners | {agent: how}
        case events.Mentioned(things, shown):
            state.focus, state.shown = state.focus | things, state.shown | shown
            state.mentioned = state.mentioned | {
                name: list(dict.fromkeys([*values, *state.mentioned.get(name, [])]))[:MOST_MENTIONED]
                for name, values in things.items()
            }
        case events.Finished():
            close_turn(stack, event)
        case _:
            if task := state.task(event.task):
                _move_on(stack, task, event)


def _move_on(stack: Stack, task: Task, event: Event) -> None:
    match event:
        case events.Listed():
            task.choices, task.has_more_choices = list(event.choices), event.has_more
        case events.Answered():
            stack.effects += [Say("left_out", task)] if task.details.left_out else []
            stack.close(task)
        case events.Proposed():
            _proposed(stack, task, event.action)
        case events.Refused():
            _refused(stack, task, event.blamed)
        case events.Failed() if task.action and task.proposed:
            task.details = task.proposed
        case events.Failed():
            stack.close(task)


def _begin(stack: Stack) -> None:
    """A button, staff, another tab or the clock may have ended an action, and the workspace may have changed."""
    stack.state.turn += 1
    stack.state.notes = Notes()
    for task in list(stack.state.tasks):
        if task.action and stack.facts.stage(task.action) != "proposed":
            stack.settle(task.action)  # the transcript has its outcome
        elif not task.action and not stack.facts.can_serve(task):
            stack.let_go(task)


def _start(stack: Stack, start: commands.Start) -> None:
    stack.state.notes.digressed = True
    stage = stack.facts.stage(start.corrects)
    if start.corrects and stage in ("done", "under_way", "turned_down"):
        stack.tell(start.corrects, earlier=True)
        if stage == "turned_down":  # only a plain new request goes to staff again
            return
        if stage == "under_way" or stack.facts.actions[start.corrects].adds_up:
            stack.effects.append(Say("cannot_change"))
            return
    task = stack.push(start.agent, start.tool, start.text, start.details)
    if start.corrects and stage == "with_staff":
        task.behind = start.corrects
        stack.state.notes.question = Question(kind="withdrawal", actions=[start.corrects], again=True)
    else:
        stack.proceed(task)


def _agree(stack: Stack, action: str) -> None:
    """A yes to anything but the last question does nothing."""
    question = stack.state.question
    if question and question.kind == "consent" and action in question.actions:
        stack.effects.append(Confirm(action))
    elif question and question.kind == "withdrawal" and action == question.actions[0]:
        stack.effects.append(Reject(action, "withdrawn"))


def _decided(stack: Stack, action: str) -> None:
    stage, task = stack.facts.stage(action), stack.state.task_of(action)
    question = stack.state.question
    was_withdrawn = question and question.kind == "withdrawal" and action in question.actions
    if stage == "proposed":  # it could not be confirmed just now, and the customer has heard why
        if task:
            stack.close(task)
        return
    if task or was_withdrawn or stage != "dropped":  # a corrected proposal speaks for itself
        stack.tell(action)
    stack.settle(action)


def _proposed(stack: Stack, task: Task, action: str) -> None:
    actions = stack.facts.actions
    if task.action not in (None, action):
        stack.effects.append(Reject(task.action or "", "replaced"))
    if task.proposed not in (None, task.details):
        task.earlier = task.proposed
    task.action, task.proposed, task.asking, task.choices = action, task.details, None, []
    if task.id in stack.state.notes.touched:
        stack.state.notes.proposed |= {action}
        stack.effects += [Say("left_out", task)] if task.details.left_out else []
    for other in [each for each in stack.state.tasks if each.id != task.id and each.action in actions]:
        is_older = other.id not in stack.state.notes.touched and task.id in stack.state.notes.touched
        if other.action == action:
            stack.state.tasks.remove(other)  # it goes on as this one
        elif is_older and actions[other.action or ""].subject == actions[action].subject:
            stack.let_go(other)
    for earlier, standing in actions.items():
        if standing.subject == actions[action].subject and standing.stage not in ("proposed", "dropped"):
            stack.tell(earlier, earlier=earlier != action)
    if actions[action].stage != "proposed":
        stack.close(task)


def _refused(stack: Stack, task: Task, blamed: str | None) -> None:
    implied = next((name for name, value in task.details.values.items() if value.source == "implied"), None)
    if task.action and task.proposed and task.details != task.proposed:
        task.details = task.earlier = task.proposed
    elif task.action:
        stack.effects.append(Reject(task.action, "replaced"))
    elif name := blamed or implied:
        task.details = task.details.updated(Details(doubts={name: Doubt()})).model_copy(update={"currency": None})
        stack.proceed(task)
    else:
        stack.close(task)

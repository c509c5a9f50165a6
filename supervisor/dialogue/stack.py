"""One step's work on the stack of tasks. A task leaves it only served, or with a word."""

from dataclasses import dataclass, field

from supervisor.dialogue.effects import Call, Effect, ListChoices, Reject, Say, Tell
from supervisor.dialogue.facts import Facts
from supervisor.dialogue.state import Details, State, Task

MOST_PAST = 6


@dataclass
class Stack:
    state: State
    facts: Facts
    effects: list[Effect] = field(default_factory=list)

    def push(self, agent: str, tool: str, text: str, details: Details) -> Task:
        self.state.tasks_made += 1
        task = Task(id=self.state.tasks_made, agent=agent, tool=tool, text=text, details=details, turn=self.state.turn)
        self.state.tasks.append(task)
        self.state.notes.touched |= {task.id}
        return task

    def take_up(self, task: Task) -> None:
        """Puts it on top, with those that are asked about together with it."""
        together = [each for each in self.state.tasks if each.turn == task.turn]
        self.state.tasks = [each for each in self.state.tasks if each.turn != task.turn] + together
        for each in together:
            each.turn, each.ignored = self.state.turn, 0
            self.state.notes.touched |= {each.id}

    def proceed(self, task: Task) -> None:
        """Asks for what it lacks, or else calls its tool."""
        asked, task.asking = task.asking, self.facts.forms[task.tool].first_missing(task.details)
        if task.asking and task.action:  # the customer has said that it is wrong, so no button may run it
            self.effects.append(Reject(task.action, "replaced"))
            task.action, task.proposed, task.earlier = None, None, task.proposed
        if task.asking != asked:
            task.choices, task.has_more_choices = [], False
        self.effects.append((ListChoices if task.asking else Call)(task.model_copy()))

    def close(self, task: Task) -> None:
        self.state.tasks = [each for each in self.state.tasks if each.id != task.id]
        self.state.past = [*self.state.past, task][-MOST_PAST:]

    def let_go(self, task: Task) -> None:
        """Its proposal is not rejected: the button works until that expires."""
        self.close(task)
        self.effects.append(Say("change_let_go" if task.behind else "let_go", task))

    def tell(self, action: str, *, earlier: bool = False) -> None:
        if action in self.facts.actions and action not in self.state.notes.told:
            self.state.notes.told |= {action}
            self.effects.append(Tell(action, earlier))

    def settle(self, action: str) -> None:
        """The action is no longer the customer's to confirm."""
        if task := self.state.task_of(action):
            self.close(task)
        actions, stage = self.facts.actions, self.facts.stage(action)
        for other in self.state.tasks:
            if other.behind == action and stage == "dropped":
                other.behind = None
                self.take_up(other)
                self.proceed(other)
            elif task and stage == "done" and self.facts.stage(other.action) == "proposed":
                # What it was proposed on has changed, so it would be stale.
                if actions[other.action or ""].holds & actions[action].holds and self.facts.can_serve(other):
                    self.proceed(other)

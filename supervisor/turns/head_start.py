"""Starts a message's independent reads and remote agents together. The dialogue still takes their outcomes in order."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from supervisor.dialogue.advance import advance
from supervisor.dialogue.commands import Agree, Command, Decline, Delegate, Drop, Person, Search, Start
from supervisor.dialogue.effects import Call
from supervisor.dialogue.facts import Facts
from supervisor.dialogue.state import State
from supervisor.gate.context import CallContext
from supervisor.workspace import Workspace

Work = Call | Search | Delegate
Doing = Callable[[CallContext], Coroutine[Any, Any, Any]]


@dataclass
class HeadStart:
    context: CallContext
    _running: list[tuple[object, CallContext, asyncio.Task[Any]]] = field(default_factory=list)

    def begin(self, work: Work, doing: Doing) -> None:
        own = replace(self.context, calls=[])  # so that the turn lists its calls in the message's order
        self._running.append((_key(work), own, asyncio.create_task(doing(own))))

    def has(self, work: Work) -> bool:
        return any(key == _key(work) for key, _, _ in self._running)

    async def outcome(self, work: Work, doing: Doing) -> Any:
        """Of what was begun for it. If nothing was, it is done now."""
        if not (found := next((each for each in self._running if each[0] == _key(work)), None)):
            return await doing(self.context)
        self._running.remove(found)
        try:
            return await found[2]
        finally:
            self.context.calls += found[1].calls

    async def end(self) -> None:
        """Nothing outlives the turn, even one that failed."""
        for _, _, task in self._running:
            task.cancel()
        await asyncio.gather(*(task for _, _, task in self._running), return_exceptions=True)


def batches(commands: Sequence[Command]) -> list[list[Command]]:
    """What follows a decision must see its effect, so it starts only then."""
    found: list[list[Command]] = [[]]
    for command in commands:
        found[-1].append(command)
        found += [[]] if isinstance(command, Agree | Decline | Drop) else []
    return found


def independent(
    commands: Sequence[Command], workspace: Workspace, state: State, facts: Facts
) -> list[tuple[Command, Work | None]]:
    """Each command, with its work where that can run beside the others'."""

    def only_reads(agent: str) -> bool:
        return not any(workspace.proposes(workspace.tools[name]) for name in workspace.agents[agent].tools)

    def work_of(command: Command) -> Work | None:
        if isinstance(command, Start) and not workspace.proposes(workspace.tools[command.tool]):
            return next((each for each in advance(state, command, facts)[1] if isinstance(each, Call)), None)
        if isinstance(command, Delegate):  # a model that may propose must see what was proposed before it
            return command if _is_remote(command, workspace) or none_proposes else None
        return command if isinstance(command, Search) else None

    if sum(isinstance(command, Start | Search | Delegate) for command in commands) < 2:
        return [(command, None) for command in commands]
    none_proposes = all(only_reads(each.agent) for each in commands if isinstance(each, Delegate))
    pairs = [(command, work_of(command)) for command in commands]
    if any(isinstance(command, Start | Delegate) and not work for command, work in pairs):
        # Waiting for a slow remote agent first would leave these no time.
        pairs.sort(key=lambda pair: (isinstance(pair[0], Person), _is_remote(pair[0], workspace)))
    return pairs


def _is_remote(command: Command, workspace: Workspace) -> bool:
    return isinstance(command, Delegate) and bool(workspace.agents[command.agent].remote)


def _key(work: Work) -> object:
    return (work.task.agent, work.task.tool, work.task.details) if isinstance(work, Call) else work

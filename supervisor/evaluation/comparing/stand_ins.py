"""What a replay has in place of the outside world. A turn that needs a model or a service ends there."""

from dataclasses import dataclass, field
from typing import Any, Literal, NoReturn

from supervisor.actions.record import Action
from supervisor.evaluation.disarming import PREVIEW
from supervisor.runners.dispatch import Runners
from supervisor.runners.protocol import Invocation, Result
from supervisor.runners.sightings import Sightings, checksums, key_of
from supervisor.values import items_of, plain, thaw
from supervisor.workspace.sql_text import bound_names


class Reached(Exception):
    """No part of the product catches it, so the turn goes no further on a made-up answer."""

    def __init__(self, what: Literal["model", "outside"], call: Invocation | None = None) -> None:
        self.what, self.call = what, call


class NoModel:
    """For the model agents, the router's second opinion, and a chain's prompt."""

    async def serve(self, *_: Any, **__: Any) -> NoReturn:
        raise Reached("model")

    choose = answer = serve


class NoRemoteAgent:
    async def answer(self, *_: Any) -> NoReturn:
        raise Reached("outside")


@dataclass
class Moved:
    """What is no longer as the conversation found it."""

    things: bool = False
    """A list has gained or lost a thing, or one has another name."""
    rows: bool = False
    """Any row of a list."""
    answer: bool = False
    """In this turn: the things in a list, or the rows of another read or of a preview."""


@dataclass
class Reads:
    """Takes every call of one conversation's replay."""

    runners: Runners
    moved: Moved = field(default_factory=Moved)
    _sightings: Sightings = field(default_factory=dict)
    _actions: list[Action] = field(default_factory=list)

    def begin_turn(self, sightings: Sightings, actions: list[Action]) -> None:
        """`actions` are those that the stored turn proposed or decided, each with the preview that it had then."""
        self._sightings, self._actions, self.moved.answer = sightings, actions, False

    async def __call__(self, call: Invocation) -> Result:
        tool = call.tool
        then = self._sightings.get(key_of(tool.sql[0].run, call.arguments)) if tool.sql else None
        if (kept := self._kept_preview(call)) is not None:
            return Result(kept) if then or not tool.sql else await self._with_new_columns(call, kept)
        if not (tool.sql or tool.search):
            raise Reached("outside", call)
        result = await self.runners.read_here(call)
        workspace = self.runners.workspace
        if tool.search:
            self.moved.answer |= bool(workspace.indexes[tool.search].sources)  # a site changes by itself
        elif then and then[0] != (now := checksums(result.rows, tool.choices))[0]:
            is_list = any(source == tool.name for source, _ in workspace.listed_parameters)
            self.moved.rows |= is_list
            self.moved.things |= is_list and then[1] != now[1]
            self.moved.answer |= not is_list or then[1] != now[1]
        return result

    def _kept_preview(self, call: Invocation) -> list[dict[str, Any]] | None:
        tool = call.tool
        used = bound_names(tool.sql[0].run) if tool.sql else tool.parameters
        given = {name: _compared(value) for name, value in call.arguments.items() if name in used}
        for action in self._actions:
            agrees = all(_compared(action.arguments.get(name, value)) == value for name, value in given.items())
            if action.tool + PREVIEW == tool.name and agrees and (rows := thaw(action.frozen_preview)):
                return list(rows)
        return None

    async def _with_new_columns(self, call: Invocation, kept: list[dict[str, Any]]) -> Result:
        """The query has changed. Columns that it had before keep the values that they had then."""
        rows = (await self.runners.read_here(call)).rows
        if len(rows) != len(kept):
            self.moved.answer = True
            return Result(rows)
        pairs = list(zip(rows, kept, strict=True))
        self.moved.answer |= any(new.keys() - old.keys() and not old.items() <= new.items() for new, old in pairs)
        return Result([{name: old.get(name, value) for name, value in new.items()} for new, old in pairs])


def _compared(value: Any) -> list[str]:
    return sorted(map(str, items_of(plain(value))))

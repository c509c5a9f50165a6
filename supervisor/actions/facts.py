"""An action's values as staff read them: each with a caption, and written as the tool's own texts write it."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from functools import lru_cache
from typing import Any

from jinja2 import nodes
from pydantic import BaseModel

from supervisor.actions.proposals import cause_in_tool
from supervisor.actions.record import Action
from supervisor.caller import JOB_PREFIX
from supervisor.errors import ToolFailed
from supervisor.runners.dispatch import Runners
from supervisor.templates import in_language, render, strings_in, syntax_tree
from supervisor.values import Row, plain, thaw
from supervisor.workspace.tools import ActionSpec

MINOR = "_minor"
PRINTING = ("money", "date", "datetime", "time", "word")
"""The filters that say how a value reads. A parameter's type can have the name of one."""


class Fact(BaseModel):
    name: str
    caption: str
    value: Any
    """Text, where it is money, a time or a word that the workspace translates."""


class WhyStaff(BaseModel):
    cause: str
    """`always`, `rule`, `switch`, `limit`, `totals_lost`, `job` or `unknown`."""
    text: str | None = None
    """The tool's `why_staff`."""
    rule: str | None = None
    """The tool's `admin_if`."""


class Facts:
    """It reads only the masked values."""

    def __init__(self, runners: Runners, action: Action, language: str) -> None:
        self._action, self._language = action, language
        self._tool = tool = runners.workspace.tools.get(action.tool)
        self._spec = (tool and tool.action) or ActionSpec()
        self._is_as_approved = runners.workspace.fingerprints.get(action.tool) == action.fingerprint
        self._rows = rows = thaw(action.frozen_preview)
        layers = {"currency": action.currency}, rows[0] if rows else {}, thaw(action.frozen_arguments)
        at = action.as_of or action.created_at
        self._scope = runners.scope(action.caller, language, at, *layers, thaw(action.frozen_let), {"rows": rows})
        texts = [self._spec.summary, self._spec.why_staff, tool and tool.reply, *(r.say for r in self._spec.refuse)]
        self._filters = _filters_in(tuple(strings_in(texts)))

    def arguments(self) -> list[Fact]:
        parameters = self._tool.parameters if self._tool else {}
        filters = self._filters | {name: each.type for name, each in parameters.items() if each.type in PRINTING}
        return [self._fact(name, self._action.arguments, filters.get(name)) for name in self._action.arguments]

    def rows(self) -> list[list[Fact]]:
        """The store keeps no order of columns, so those with a caption come first, in the order of the captions."""
        order = {name: place for place, name in enumerate(self._spec.captions)}
        ordered = (sorted(row, key=lambda name: order.get(name, len(order))) for row in self._rows)
        return [
            [self._fact(name, row, self._column_filters(name)) for name in names]
            for row, names in zip(self._rows, ordered, strict=True)
        ]

    def caption(self, name: str, bare: str = "") -> str:
        if name in self._spec.captions:
            return in_language(self._spec.captions[name], self._language)
        words = (bare or name).replace("_", " ").strip()
        return words[:1].upper() + words[1:]

    def why_staff(self) -> WhyStaff | None:
        action, spec = self._action, self._spec
        if not action.needs_staff:
            return None
        cause = action.staff_cause
        if not cause and self._is_as_approved:  # proposed by an earlier release
            with suppress(ToolFailed):
                cause = cause_in_tool(spec, self._scope)
        why = WhyStaff(cause=cause or ("job" if action.user.startswith(JOB_PREFIX) else "unknown"))
        if cause in ("always", "rule") and self._is_as_approved:
            why.rule = spec.admin_if if cause == "rule" else None
            with suppress(ToolFailed):  # an action that has ended keeps fewer values
                why.text = render(spec.why_staff or "", self._scope) or None
        return why

    def _column_filters(self, name: str) -> str | None:
        """A parameter or a `let` hides the column of its name from the texts, and may be in another unit."""
        is_hidden = name in self._spec.let or (self._tool and name in self._tool.parameters)
        return self._filters.get(f".{name}") or (None if is_hidden else self._filters.get(name))

    def _fact(self, name: str, row: Row, filters: str | None) -> Fact:
        value, bare = row[name], name.removesuffix(MINOR)
        if filters := filters or _by_its_kind(name, row):
            with suppress(ToolFailed):  # as for a masked value
                text = render(f"{{{{ _value | {filters} }}}}", self._scope | row | {"_value": value, **self._own()})
                return Fact(name=name, caption=self.caption(name, bare), value=text or None)
        return Fact(name=name, caption=self.caption(name), value=plain(value))

    def _own(self) -> Row:
        """No column takes the place of these."""
        return {name: self._scope[name] for name in ("language", "now")}


def _by_its_kind(name: str, row: Row) -> str | None:
    if name.endswith(MINOR):
        currency = f"{name.removesuffix(MINOR)}_currency"
        return f"major({currency}) | money({currency})" if currency in row and name.isidentifier() else "major | money"
    return "datetime" if isinstance(row[name], datetime) else "date" if isinstance(row[name], date) else None


@lru_cache(256)
def _filters_in(templates: tuple[str, ...]) -> dict[str, str]:
    """By name, the filters with which the texts first print it, such as `major | money`. `.name` is a row's."""
    found = [pair for source in templates for pair in _printed_in(source)]
    return dict(reversed(found))


def _printed_in(source: str) -> Iterator[tuple[str, str]]:
    for last in syntax_tree(source).find_all(nodes.Filter):
        chain = [last]
        if isinstance(last.node, nodes.Filter) and last.node.name == "major":
            chain.insert(0, last.node)
        value, calls = chain[0].node, [_as_written(each) for each in chain]
        if last.name not in PRINTING or not all(calls):
            continue
        if isinstance(value, nodes.Name):
            yield value.name, " | ".join(calls)
        elif isinstance(value, nodes.Getattr) and isinstance(value.node, nodes.Name) and value.node.name != "result":
            yield f".{value.attr}", " | ".join(calls)


def _as_written(call: nodes.Filter) -> str:
    """Nothing where an argument is more than a name or a constant."""
    given = [
        each.name if isinstance(each, nodes.Name) else repr(each.value) if isinstance(each, nodes.Const) else ""
        for each in call.args
    ]
    return f"{call.name}({', '.join(given)})" if all(given) and not call.kwargs else ""

"""Names that a template, a condition or an action's SQL uses, and that nothing provides."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from jinja2 import meta, nodes

from supervisor.checks.findings import CONFIG, Finding
from supervisor.checks.sql import Columns
from supervisor.languages import stock_replies
from supervisor.templates import syntax_tree
from supervisor.workspace import Workspace
from supervisor.workspace.causes import Mistakes
from supervisor.workspace.documents import Location, likely
from supervisor.workspace.sql_text import bound_names
from supervisor.workspace.tools import ActionSpec, Tool

SEARCH_COLUMNS = ["id", "title", "text"]


@dataclass(frozen=True)
class Known:
    names: frozenset[str] = frozenset()
    complete: bool = True
    """False where a result of unknown shape adds names of its own."""
    inside: dict[str, list[str]] = field(default_factory=dict)
    """The columns of `rows`, `result` and a chain's steps."""

    def plus(self, names: Iterable[str] | None, **inside: list[str] | None) -> "Known":
        shapes = self.inside | {name: columns for name, columns in inside.items() if columns is not None}
        return Known(self.names | {*(names or ()), *inside}, self.complete and names is not None, shapes)


def unprovided_names(workspace: Workspace, columns: Columns) -> Iterator[Finding]:
    shared = Known().plus(["currency", "language", *workspace.config.values])
    for name, text in workspace.config.replies.items():
        known = shared.plus(meta.find_undeclared_variables(syntax_tree(stock_replies()[name])))
        if name in ("greeting", "thanks", "goodbye", "acknowledged"):
            known = known.plus(["topics"])
        yield from (Finding(CONFIG, at, cause) for at, cause in _templates(["replies", name], text, known))
    everywhere = shared.plus(["now", *workspace.identity_names])
    for tool in workspace.tools.values():
        for at, cause in _Tool(workspace, columns, tool, everywhere).mistakes():
            yield Finding(("tool", tool.name), at, cause)


class _Tool:
    def __init__(self, workspace: Workspace, columns: Columns, tool: Tool, everywhere: Known) -> None:
        self._workspace, self._columns, self._tool, self._everywhere = workspace, columns, tool, everywhere
        self._given = everywhere.plus(tool.parameters)

    def mistakes(self) -> Mistakes:
        tool = self._tool
        yield from _templates(["empty"], tool.empty, self._given)
        for name, parameter in tool.parameters.items():
            yield from _templates(["parameters", name, "ask"], parameter.ask, self._given)
        if tool.action:
            yield from self._action(tool.action)
        elif tool.chain:
            yield from self._chain()
        else:
            yield from self._read()

    def _read(self) -> Mistakes:
        tool, columns = self._tool, self._result_of(self._tool)
        yield from self._sent(self._given)
        yield from _conditions([], tool, self._given)
        yield from _templates(["reply"], tool.reply, self._given.plus(columns, rows=columns))
        yield from _templates(["choices", "label"], tool.choices.label, self._everywhere.plus(columns))
        for key, names in (("value", [tool.choices.value]), ("match", tool.choices.match or [])):
            for name in names:
                if name and columns is not None and name not in columns:
                    yield ["choices", key], f"the result has no column {name}.{likely(name, columns)}"

    def _chain(self) -> Mistakes:
        known, columns = self._given, None
        for number, step in enumerate(self._tool.chain or []):
            yield from _templates(["chain", number, "with"], step.arguments, known)
            yield from _templates(["chain", number, "prompt"], step.prompt, known)
            columns = ["text"] if step.prompt else self._result_of(self._workspace.tools[step.tool])
            known = known.plus([], **{step.key: columns and [*columns, "rows"]})
        yield from _templates(["reply"], self._tool.reply, known.plus(columns, rows=columns))

    def _action(self, action: ActionSpec) -> Mistakes:
        tool = self._tool
        if action.preview_tool:
            columns = self._result_of(self._workspace.tools[action.preview_tool])
        else:
            columns = self._columns.get(tool.name) if action.preview else []
        known = self._given.plus(columns, rows=columns)
        for name, source in action.let.items():
            yield from _expression(["action", "let", name], source, known)
            known = known.plus([name])
        for number, rule in enumerate(action.refuse):
            yield from _expression(["action", "refuse", number, "if"], rule.condition, known)
            yield from _templates(["action", "refuse", number, "say"], rule.say, known)
        yield from _expression(["action", "admin_if"], action.admin_if, known)
        yield from _expression(["action", "amount"], action.amount, known)
        labelled = known if "labels" in known.names else known.plus([], labels=list(tool.parameters))
        yield from _templates(["action", "summary"], action.summary, labelled)
        yield from _templates(["action", "why_staff"], action.why_staff, known)
        known = known.plus(["action_id"])
        yield from self._sent(known)
        yield from _conditions(["action"], action, known)
        yield from _templates(["reply"], tool.reply, known.plus([], result=[] if tool.sql else tool.fields))
        for statement in tool.sql or []:
            yield from _missing(["sql"], bound_names(statement.run), known)
        for statement in action.then or []:
            used = bound_names(statement.run)
            results = [f"result_{name}" for name in tool.fields or []] or [n for n in used if n.startswith("result_")]
            yield from _missing(["action", "then"], used, known.plus(results))

    def _sent(self, known: Known) -> Mistakes:
        for kind in ("http", "mcp", "email"):
            if spec := getattr(self._tool, kind):
                keys = {"url", "headers", "query", "body", "form", "arguments", "to", "subject"}
                yield from _templates([kind], spec.model_dump(include=keys, by_alias=True), known)

    def _result_of(self, tool: Tool) -> list[str] | None:
        return SEARCH_COLUMNS if tool.search else None if tool.action else tool.fields or self._columns.get(tool.name)


def _conditions(at: Location, spec: ActionSpec | Tool, known: Known) -> Mistakes:
    known = known.plus([], result=None)
    for key in ("failed_if", "pending_if", "succeeded_if"):
        yield from _expression([*at, key], getattr(spec, key, None), known)
    yield from _templates([*at, "settle", "with"], spec.settle and spec.settle.arguments, known)


def _expression(at: Location, source: str | None, known: Known) -> Mistakes:
    return _templates(at, source and f"{{{{ {source} }}}}", known)


def _templates(at: Location, shape: Any, known: Known) -> Mistakes:
    if isinstance(shape, dict | list):
        for key, inner in shape.items() if isinstance(shape, dict) else enumerate(shape):
            yield from _templates([*at, key], inner, known)
    elif isinstance(shape, str):
        tree = syntax_tree(shape)
        guarded = _guarded(tree)
        optional = {node.name for node in guarded if isinstance(node, nodes.Name)}
        outer = meta.find_undeclared_variables(tree)
        yield from _missing(at, outer - optional, known)
        yield from _columns(at, tree, {n: c for n, c in known.inside.items() if n in outer and n != "rows"}, guarded)
        for loop in tree.find_all(nodes.For):
            over_rows = isinstance(loop.iter, nodes.Name) and loop.iter.name == "rows" and "rows" in outer
            if over_rows and isinstance(loop.target, nodes.Name) and "rows" in known.inside:
                yield from _columns(at, loop, {loop.target.name: known.inside["rows"]}, guarded)


def _guarded(tree: nodes.Node) -> list[Any]:
    """What the author tests with `is defined`, or gives a `default`."""
    uses = tree.find_all((nodes.Filter, nodes.Test))
    return [use.node for use in uses if use.name in ("default", "d", "defined", "undefined")]


def _columns(at: Location, tree: nodes.Node, shapes: dict[str, list[str]], guarded: list[Any]) -> Mistakes:
    uses = [use for use in tree.find_all(nodes.Getattr) if use not in guarded and not hasattr(dict, use.attr)]
    for name, column in sorted({(use.node.name, use.attr) for use in uses if isinstance(use.node, nodes.Name)}):
        if name in shapes and column not in shapes[name]:
            yield at, f"{name} has no column {column}.{likely(column, shapes[name])}"


def _missing(at: Location, used: Iterable[str], known: Known) -> Mistakes:
    for name in sorted(set(used) - known.names) if known.complete else ():
        yield at, f"nothing provides the name {name} here.{likely(name, known.names)}"

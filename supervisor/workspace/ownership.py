"""Whether a tool with `access: own` keeps to its caller. One that cannot be shown to does not load.

Whatever picks a record must meet the caller in one lookup: in the tool's own SQL or call, in its preview, or among
the caller's candidates, where the gate then looks for it.
"""

import ast
import inspect
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from sqlglot import exp

from supervisor.templates import expressions_in, names_in, strings_in
from supervisor.workspace.documents import Location
from supervisor.workspace.lookups import Lookup, Names, look_up, parsed, tables_in, values_in
from supervisor.workspace.python_tools import context_parameter
from supervisor.workspace.sql_text import bound_names
from supervisor.workspace.tools import ActionSpec, Tool

Mistakes = list[tuple[Location, str]]
PICKING_TYPES = ("string", "integer", "email")
ID_SHAPE = re.compile(r"\S*\d\S*")
CALL = re.compile(r"(?i)\s*(call|exec)")
NO_IDENTITY = {"language", "roles", "idempotency_key"}
"""The parts of a `Context` that do not say who is calling."""
OR_NO_ONES = "If the data is no one customer's, write `access: signed_in`."
UNREADABLE = (
    "cannot be read as SQL, so nothing shows that it keeps to the caller. "
    "Write it more plainly or, to vouch for it yourself, write `access: signed_in`."
)


@dataclass(frozen=True)
class Verdict:
    mistakes: Mistakes = field(default_factory=list)
    among_candidates: frozenset[str] = frozenset()
    """Parameters that are tied only where the gate finds their value among the caller's own."""
    lists: frozenset[str] = frozenset()
    """Lists that have candidates. Even a tied `IN` would pass over an item that is not the caller's, in silence."""


class Ownership:
    def __init__(self, tools: Mapping[str, Tool], identity: frozenset[str], constants: Iterable[str]) -> None:
        self._tools, self._identity = tools, identity
        self._constants = {*constants, "now", "language", "currency", "action_id"}

    def of(self, tool: Tool) -> Verdict:
        if tool.access != "own" or tool.search or tool.chain:  # each step of a chain is judged by itself
            return Verdict()
        listed = frozenset(n for n, p in tool.parameters.items() if self._lists_own(p.listed_by or "", tool))
        if not self._mistakes(tool, frozenset()):
            return Verdict(lists=listed & tool.lists)
        if mistakes := self._mistakes(tool, listed):
            return Verdict(mistakes)
        needed = frozenset(name for name in listed if self._mistakes(tool, listed - {name}))
        return Verdict([], listed if self._mistakes(tool, needed) else needed, listed & tool.lists)

    def _lists_own(self, lister: str, user: Tool) -> bool:
        return lister in self._tools and lister != user.name and self._tools[lister].access == "own"

    def _mistakes(self, tool: Tool, listed: frozenset[str]) -> Mistakes:
        names = self._names(tool).showing(set(listed))
        if not tool.action:
            return list(self._query(["sql"], tool.sql[0].run, names) if tool.sql else self._call(tool, names))
        mistakes = list(self._query(["action", "preview"], tool.action.preview_sql, names, needs_caller=False))
        preview = self._preview(tool, tool.action, names)
        names = self._after_preview(tool, tool.action, names.showing(preview.shown - tool.lists), preview)
        advice = (
            " A preview that only counts or sums finds a row for anyone: select a column."
            if preview.always_a_row
            else ""
        )
        if loose := tool.lists & names.picking:
            advice += f" A preview does not show that every item of {min(loose)} is theirs; `from` does."
        if not tool.sql:
            mistakes += [(at, cause + advice) for at, cause in self._call(tool, names, uses_preview=preview.is_theirs)]
            vouched_for = self._sent(tool) & names.picking if self._tells_caller(tool) else set()
            names = names.showing(vouched_for - tool.lists)  # a service may skip an item, and still succeed
        for at, statements in ((["sql"], tool.sql), (["action", "then"], tool.action.then)):
            for statement in statements or ():
                mistakes += [(at, cause + advice) for _, cause in self._change(at, statement.run, names, tool)]
        return mistakes

    def _names(self, tool: Tool) -> Names:
        picking = {
            name
            for name, parameter in tool.parameters.items()
            if parameter.type in PICKING_TYPES and not parameter.enum and not parameter.from_message
        }
        not_owned = {name.lower() for name in tool.not_owned} | self._open_tables.get(tool.database, set())
        return Names(
            self._identity, frozenset(picking - set(tool.not_owned)), not_owned=frozenset(not_owned), lists=tool.lists
        )

    @cached_property
    def _open_tables(self) -> dict[str, set[str]]:
        """By database: those that a tool gives to everyone, and that no query treats as a customer's."""
        tables: dict[str, set[str]] = {tool.database: set() for tool in self._tools.values()}
        trees = [(t, tree) for t in self._tools.values() for sql in t.queries() if (tree := parsed(sql))]
        for tool, tree in trees:
            if tool.access in ("public", "signed_in") and not tool.action:
                tables[tool.database] |= tables_in(tree)
        for tool, tree in trees:
            for test in tree.find_all(exp.EQ, exp.In):
                if values_in(test) & self._identity and (
                    query := test.find_ancestor(exp.Select, exp.Update, exp.Delete)
                ):
                    named = {column.table.lower() for column in test.find_all(exp.Column)}
                    sources = [t for t in query.find_all(exp.Table) if "" in named or t.alias_or_name.lower() in named]
                    tables[tool.database] -= {table.name.lower() for table in sources}
        return tables

    def _query(
        self, at: Location, sql: str | None, names: Names, *, needs_caller: bool = True
    ) -> Iterator[tuple[Location, str]]:
        if not sql:
            return
        if needs_caller and not bound_names(sql) & names.theirs:
            yield at, f"with `access: own` the query must use :user_id or a mapped claim. {OR_NO_ONES}"
        elif not (tree := parsed(sql)):
            yield at, UNREADABLE
        elif strays := look_up(tree, names).strays:
            yield (
                at,
                _reaches(
                    strays[0], "Add `AND owner_column = :user_id` to its WHERE, or join it to a table that has that"
                ),
            )

    def _change(self, at: Location, sql: str, names: Names, tool: Tool) -> Iterator[tuple[Location, str]]:
        tree, used = parsed(sql), bound_names(sql)
        if CALL.match(sql) or (tree and not tables_in(tree)):  # a procedure does its own lookup
            if not used & self._identity and (used & names.picking or not used & (names.theirs | names.found)):
                yield at, f"is not told who is calling. Pass it :user_id. {OR_NO_ONES}"
            return
        if not tree:
            yield at, UNREADABLE
            return
        # That everyone may read a table does not let everyone change it.
        written = tables_in(tree.this) if isinstance(tree, exp.Insert | exp.Update | exp.Delete) else set()
        names = replace(names, not_owned=names.not_owned - written | {name.lower() for name in tool.not_owned})
        if isinstance(tree, exp.Insert) and names.theirs == self._identity and used & names.picking:
            names = replace(names, found=frozenset())  # no record was picked, so these say nothing of whose the row is
        if strays := look_up(tree, names).strays:
            how = "Give the statement :user_id, or a preview whose WHERE has both the record's id and :user_id"
            yield at, _reaches(strays[0], how)

    def _preview(self, tool: Tool, action: ActionSpec, names: Names) -> Lookup:
        reader = self._tools.get(action.preview_tool or "")
        if reader and (reader.access != "own" or reader.action or reader.chain or reader.search):
            return Lookup()
        if reader and not reader.sql:  # it loads only where it is told who is calling, or keeps to their candidates
            return Lookup(
                {reader.name}, shown=set(self._sent(reader) & names.picking) if self._tells_caller(reader) else set()
            )
        sql = reader.sql[0].run if reader and reader.sql else action.preview_sql
        tree = parsed(sql) if sql else None
        return (
            look_up(tree, replace(names, not_owned=names.not_owned | self._names(reader or tool).not_owned))
            if tree
            else Lookup()
        )

    def _after_preview(self, tool: Tool, action: ActionSpec, names: Names, preview: Lookup) -> Names:
        """A column or a `let` that is made from what the customer chose picks as that does."""
        reader = self._tools.get(action.preview_tool or "")
        tree = parsed(reader.sql[0].run if reader and reader.sql else action.preview_sql or "SELECT 1")
        made_from = {c.alias_or_name: values_in(c) for c in tree.selects} if isinstance(tree, exp.Query) else {}
        made_from |= {name: names_in(f"{{{{ {source} }}}}") for name, source in action.let.items()}
        picking, theirs = set(names.picking), set(names.theirs)
        for name, sources in made_from.items():
            if name not in tool.parameters:
                picking |= {name} if sources & picking else set()
                theirs |= {name} if sources and sources <= theirs else set()
        used = self._sent(tool).union(*map(bound_names, tool.queries()))
        from_the_call = {name for name in used if name.startswith("result_")}
        others = used - picking - theirs - tool.parameters.keys() - self._constants
        found = others if preview.is_theirs and not preview.always_a_row else from_the_call
        lists = names.lists | (made_from.keys() - tool.parameters.keys())
        return replace(names, theirs=frozenset(theirs), picking=frozenset(picking), found=frozenset(found), lists=lists)

    def _call(self, tool: Tool, names: Names, *, uses_preview: bool = False) -> Iterator[tuple[Location, str]]:
        """A service that is told who is calling does the lookup. Any other may be given only what is theirs."""
        if tool.email or self._tells_caller(tool):
            return
        sent, in_path = self._sent(tool), names_in(tool.http.url) if tool.http else set()
        loose = sent & names.picking
        if in_path & (names.theirs | names.found):  # the path picks the record, and plain text beside it is a value
            loose = {name for name in loose if name in in_path or _is_id(tool, name)}
        if loose or not (sent & (names.theirs | names.found) or (tool.function and uses_preview)):
            how = {
                "http": "Send {{ user_id }} under `http`, or add `as_user`",
                "mcp": "Send {{ user_id }} under `with`",
                "function": "Take a `Context`, and look its `user_id` up with the record",
            }[tool.kind]
            what = f"any signed-in user could name anyone's {min(loose)}" if loose else "it acts alike for everyone"
            other = f" If {min(loose)} names no customer's record, list it under `not_owned`." if loose else ""
            preview = ", or add a preview that finds the record only for its owner" if tool.action else ""
            yield (
                ["access"],
                f"nothing tells {tool.name} who is calling, so {what}. {how}{preview}.{other} {OR_NO_ONES}",
            )

    def _tells_caller(self, tool: Tool) -> bool:
        if tool.function:
            return _reads_caller(tool.function, self._identity)
        if tool.http and tool.http.as_user:
            return True
        each = (names for source in _templates(tool) for names in expressions_in(source))
        return any(names & self._identity and not names & tool.parameters.keys() for names in each)

    def _sent(self, tool: Tool) -> set[str]:
        if tool.function or (tool.mcp and tool.mcp.arguments is None):
            return set(tool.parameters)
        return {name for source in _templates(tool) for name in names_in(source)}


def _reaches(table: str, how: str) -> str:
    return (
        f"with `access: own` it must keep to the caller, but it can reach anyone's rows in {table}. {how}. "
        f"If {table} holds no customer's records, add `not_owned: [{table}]`."
    )


def _is_id(tool: Tool, name: str) -> bool:
    parameter = tool.parameters.get(name)
    if not parameter or name == (tool.action and tool.action.resource):
        return True
    named_so = name.lower().endswith(("id", "ids") if parameter.many else "id")
    return bool(parameter.listed_by or named_so or ID_SHAPE.fullmatch(parameter.example or ""))


def _templates(tool: Tool) -> Iterator[str]:
    http = tool.http
    shapes = [http.url, http.headers, http.query, http.body, http.form] if http else [tool.mcp and tool.mcp.arguments]
    return strings_in(shapes)


def _reads_caller(function: Callable[..., Any], identity: frozenset[str]) -> bool:
    """Whether it does more with its `Context` than read the language. Passing it on counts."""
    if not (context := context_parameter(function)):
        return False
    with suppress(OSError, SyntaxError):
        nodes = list(ast.walk(ast.parse(textwrap.dedent(inspect.getsource(function)))))
        names_identity = any(isinstance(node, ast.Constant) and node.value in identity for node in nodes)
        harmless = NO_IDENTITY if names_identity else NO_IDENTITY | {"values"}
        spent = {id(node.value) for node in nodes if isinstance(node, ast.Attribute) and node.attr in harmless}
        return any(isinstance(node, ast.Name) and node.id == context and id(node) not in spent for node in nodes)
    return False

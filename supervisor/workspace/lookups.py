"""Reads from a statement's text whether the rows that it reaches are the caller's.

A table is tied where one of its columns must equal the caller, a value already shown to be theirs, or a column of a
tied table. "Must" is meant strictly: a condition on one side of an OR, or in the ON of another table's outer join,
ties nothing. No schema is needed, so a column with no table's name belongs to the first table of its query.
"""

import logging
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cache
from typing import cast

import sqlglot
from sqlglot import exp

DIALECTS = ("postgres", "sqlite", "mysql", "tsql", "databricks")
QUERIES = (exp.Select, exp.SetOperation)
Node = exp.Expr


@dataclass(frozen=True)
class Names:
    """What is known of the `:names` and tables that a statement uses."""

    theirs: frozenset[str]
    """The caller's identity, and values that have been shown to be theirs."""
    picking: frozenset[str] = frozenset()
    """Values that the customer chooses, and that could name anyone's record."""
    found: frozenset[str] = frozenset()
    """Columns of a tied preview. One may be a mere status, so it ties no table that a `picking` value picks from."""
    not_owned: frozenset[str] = frozenset()
    """Tables that hold no customer's records."""
    lists: frozenset[str] = frozenset()
    """Values that may be lists. A row that `IN` finds shows one item to be the caller's, and not the others."""

    def showing(self, values: set[str]) -> "Names":
        return replace(self, theirs=self.theirs | values, picking=self.picking - values)


@dataclass
class Lookup:
    tied: set[str] = field(default_factory=set)
    """Tables that are limited to the caller's rows."""
    strays: list[str] = field(default_factory=list)
    """Tables in which it can reach anyone's rows."""
    shown: set[str] = field(default_factory=set)
    """The `picking` values that are the caller's whenever it gives a row."""
    always_a_row: bool = False

    @property
    def is_theirs(self) -> bool:
        return bool(self.tied) and not self.strays


@cache
def parsed(sql: str) -> Node | None:
    logging.getLogger("sqlglot").setLevel(logging.ERROR)
    for dialect in DIALECTS:
        with suppress(sqlglot.errors.SqlglotError):
            if not isinstance(tree := sqlglot.parse_one(sql, dialect), exp.Command | exp.Block):
                return tree
    return None


def tables_in(tree: Node) -> set[str]:
    return {table.name.lower() for table in tree.find_all(exp.Table) if table.name}


def values_in(node: Node) -> set[str]:
    """The `:names` of an expression, less those of its subqueries."""
    return {found.name for found in _outside_subqueries(node) if isinstance(found, exp.Placeholder)}


def look_up(tree: Node, names: Names, outer: "_Scope | None" = None, *, is_tied: bool = False) -> Lookup:
    """`is_tied` says that the query around this one limits its rows."""
    if isinstance(tree, exp.Subquery):
        return look_up(tree.this, names, outer, is_tied=is_tied)
    if isinstance(tree, exp.SetOperation):
        one, other = (look_up(arm, names, outer, is_tied=is_tied) for arm in (tree.left, tree.right))
        return Lookup(one.tied | other.tied, one.strays + other.strays, one.shown & other.shown)
    if isinstance(tree, exp.Insert):
        return _insertion(tree, names)
    if isinstance(tree, exp.Select | exp.Update | exp.Delete):
        return _Scope(tree, names, outer, is_tied).lookup()
    return Lookup(strays=sorted(tables_in(tree)))


def _insertion(insert: exp.Insert, names: Names) -> Lookup:
    table, rows = min(tables_in(insert.this)), insert.expression
    if isinstance(rows, exp.Values):
        inner = [_aside(query, names, None) for query in _subqueries(rows)]
        read = Lookup({t for each in inner for t in each.tied}, [t for each in inner for t in each.strays])
        given = [values_in(row) for row in rows.expressions]
    else:
        read = look_up(rows, names) if rows else Lookup()
        given = [values_in(rows.unnest())] if rows else [set()]
    is_theirs = bool(read.tied) or all(row & (names.theirs | names.found) for row in given)
    if table not in names.not_owned and not (is_theirs and _replaces_only_theirs(insert, names, set().union(*given))):
        read.strays.append(table)
    return read


def _replaces_only_theirs(insert: exp.Insert, names: Names, given: set[str]) -> bool:
    """An upsert can land on a row that someone else has."""
    conflict = insert.args.get("conflict")
    overwrites = str(insert.args.get("alternative")).lower() == "replace" or (conflict and conflict.expressions)
    if not overwrites or not given & names.picking:
        return True
    if not conflict:
        return False
    if (where := conflict.args.get("where")) and values_in(where) & names.theirs:
        return True
    keys = {n.name.lower() for key in conflict.args.get("conflict_keys") or () for n in key.find_all(exp.Identifier)}
    rows = insert.expression
    row = rows.expressions[0].expressions if isinstance(rows, exp.Values) else rows.selects
    columns = zip(insert.this.expressions, row, strict=False)
    return any(values_in(value) & names.theirs for column, value in columns if column.name.lower() in keys)


def _aside(query: Node, names: Names, outer: "_Scope | None") -> Lookup:
    """A subquery that gives a value. It strays only where the customer can pick a row and read from it."""
    found = look_up(query, names, outer)
    picks = any(placeholder.name in names.picking for placeholder in query.find_all(exp.Placeholder))
    counts = isinstance(query, exp.Select) and all(isinstance(c.unalias(), exp.Count) for c in query.selects)
    return found if picks and not counts and not isinstance(query.parent, exp.Exists) else replace(found, strays=[])


class _Scope:
    """One SELECT, UPDATE or DELETE."""

    def __init__(self, tree: Node, names: Names, outer: "_Scope | None", is_tied: bool) -> None:
        self._tree, self._names, self._outer = tree, names, outer
        self._sources: dict[str, Node] = {}
        self._optional: set[str] = set()
        self._conditions: list[tuple[Node, set[str] | None]] = []
        """Each with the sources that it limits, or None for all."""
        self._gather()
        self._tied = set(self._sources) - self._optional if is_tied else set()
        self._shown: set[str] = set()
        self._settle()

    def lookup(self) -> Lookup:
        totals = (node for node in _outside_subqueries(self._tree) if isinstance(node, exp.AggFunc))
        always_a_row = any(not node.find_ancestor(exp.Window) for node in totals) and not self._tree.args.get("group")
        found = Lookup(shown=set() if always_a_row else set(self._shown), always_a_row=always_a_row)
        for alias, source in self._sources.items():
            inner = self._inner(alias, is_tied=alias in self._tied)
            found.tied |= inner.tied
            found.strays += inner.strays
            if not self._query_of(source) and (name := _table_name(source)):
                if alias in self._tied:
                    found.tied.add(name)
                elif name not in self._names.not_owned:
                    found.strays.append(name)
        for query in _subqueries(self._tree):
            if not self._is_source(query):
                found.strays += _aside(query, self._names.showing(found.shown), self).strays
        return found

    def _gather(self) -> None:
        tree = self._tree
        first = [] if isinstance(tree, exp.Select) else [tree.this]
        first += [clause.this for clause in [tree.args.get("from_")] if clause] + list(tree.args.get("using") or ())
        for source in first:
            self._sources[_alias(source)] = source
        for join in [join for node in (*first, tree) for join in node.args.get("joins") or ()]:
            earlier, alias = list(self._sources), _alias(join.this)
            self._sources[alias] = join.this
            limited = {"": None, "LEFT": {alias}, "RIGHT": set(earlier)}.get(join.side, set())
            self._optional |= {*earlier, alias} if limited == set() else limited or set()
            conditions = [join.args["on"]] if join.args.get("on") else []
            if join.args.get("using") or join.method == "NATURAL":
                conditions += [exp.column("_", other).eq(exp.column("_", alias)) for other in earlier]
            self._conditions += [(condition, limited) for condition in conditions]
        if where := tree.args.get("where"):
            self._conditions.append((where.this, None))

    def _settle(self) -> None:
        """Each thing that is tied can tie another."""
        while True:
            before = len(self._tied), len(self._shown)
            for alias in self._sources:
                if (inner := self._inner(alias, is_tied=False)).is_theirs:
                    self._tied.add(alias)
                    self._shown |= set() if alias in self._optional else inner.shown
            for condition, limited in self._conditions:
                tied, shown = self._implied_by(condition)
                self._tied |= tied if limited is None else tied & limited
                self._shown |= shown if limited is None else set()
            if before == (len(self._tied), len(self._shown)):
                return

    def _inner(self, alias: str, *, is_tied: bool) -> Lookup:
        """Of a source that is a query, or a function that the database answers."""
        source, names = self._sources[alias], self._names.showing(self._shown)
        if query := self._query_of(source):
            return look_up(query, names, self, is_tied=is_tied)
        given = values_in(source)
        if isinstance(source.this, exp.Anonymous) and given & self._names.theirs:
            return Lookup({source.this.name.lower()}, shown=given & self._names.picking)
        return Lookup()

    def _implied_by(self, condition: Node) -> tuple[set[str], set[str]]:
        """The sources that are tied, and the values that are shown to be the caller's, wherever it holds."""
        condition = condition.unnest() if isinstance(condition, exp.Paren) else condition
        if isinstance(condition, exp.And | exp.Or):
            (tied, shown), (more, others) = self._implied_by(condition.left), self._implied_by(condition.right)
            return (tied | more, shown | others) if isinstance(condition, exp.And) else (tied & more, shown & others)
        if isinstance(condition, exp.In):
            options = condition.expressions or [condition.args.get("query") or condition.args.get("field")]
            each = [self._by_equality(condition.this, option) for option in options if option] or [(set(), set())]
            shown = set.intersection(*(shown for _, shown in each)) - self._names.lists
            return set.intersection(*(tied for tied, _ in each)), shown
        if isinstance(condition, exp.EQ):
            return self._by_equality(condition.left, condition.right)
        if isinstance(condition, exp.Exists) and isinstance(condition.this, exp.Select):
            inner = _Scope(condition.this, self._names.showing(self._shown), self, False)
            return (set(), set()) if inner.lookup().always_a_row else (inner._outer_sources_tied(), inner._shown)
        return set(), set()

    def _by_equality(self, left: Node, right: Node) -> tuple[set[str], set[str]]:
        tied, shown = set(), set()
        for one, other in ((left, right), (right, left)):
            alias, values = self._source_of(one), values_in(one)
            if alias and self._is_theirs(other, found_will_do=not self._is_picked_from(alias)):
                tied.add(alias)
            elif len(values) == 1 and not one.find(exp.Column) and not values_in(other) and self._is_theirs(other):
                shown |= values & self._names.picking
        return tied, shown

    def _is_theirs(self, value: Node, *, found_will_do: bool = False) -> bool:
        names = self._names.showing(self._shown)
        if queries := list(_subqueries(value)):
            return all(look_up(query, names, self).is_theirs for query in queries)
        given, columns = values_in(value), list(value.find_all(exp.Column))
        known = names.theirs | names.found if found_will_do else names.theirs
        return bool(given or columns) and given <= known and all(map(self._is_tied, columns))

    def _is_tied(self, column: exp.Column) -> bool:
        if alias := self._source_of(column):
            return alias in self._tied
        return bool(self._outer and self._outer._is_tied(column))

    def _is_picked_from(self, alias: str) -> bool:
        tests = (test for condition, _ in self._conditions for test in condition.find_all(exp.Predicate))
        picking = self._names.picking - self._shown
        return any(
            values_in(test) & picking and alias in map(self._source_of, test.find_all(exp.Column)) for test in tests
        )

    def _outer_sources_tied(self) -> set[str]:
        """EXISTS (SELECT ... WHERE inner.x = outer.y) ties the outer table to the inner."""
        tests = [t for condition, limited in self._conditions if limited is None for t in _conjuncts(condition)]
        pairs = [pair for t in tests if isinstance(t, exp.EQ) for pair in ((t.left, t.right), (t.right, t.left))]
        return {
            alias
            for one, other in pairs
            if not self._source_of(one)
            and self._outer
            and (alias := self._outer._source_of(one))
            and self._is_theirs(other)
        }

    def _source_of(self, value: Node) -> str | None:
        """The one source of this query whose columns alone make up the value."""
        if values_in(value) or any(_subqueries(value)):
            return None
        aliases = {column.table.lower() or next(iter(self._sources), "") for column in value.find_all(exp.Column)}
        return aliases.pop() if len(aliases) == 1 and aliases <= self._sources.keys() else None

    def _query_of(self, source: Node) -> Node | None:
        if not isinstance(source, exp.Table):
            return next(_subqueries(source), None)
        ancestor = source.parent
        while ancestor:
            for cte in (ancestor.args.get("with_") or exp.With()).expressions:
                inside_it = any(table is source for table in cte.find_all(exp.Table))
                if cte.alias.lower() == source.name.lower() and not inside_it:
                    return cast(Node, cte.this)
            ancestor = ancestor.parent
        return None

    def _is_source(self, query: Node) -> bool:
        return any(query is self._query_of(source) for source in self._sources.values())


def _alias(source: Node) -> str:
    return source.alias_or_name.lower() or f"#{id(source)}"


def _table_name(source: Node) -> str:
    """Empty for a function or a list of values."""
    return source.name.lower() if isinstance(source, exp.Table) and isinstance(source.this, exp.Identifier) else ""


def _conjuncts(condition: Node) -> list[Node]:
    condition = condition.unnest()
    return (
        [*_conjuncts(condition.left), *_conjuncts(condition.right)] if isinstance(condition, exp.And) else [condition]
    )


def _outside_subqueries(node: Node) -> Iterator[Node]:
    """Each subquery is given, and not entered. Nor are WITH clauses: those are read where they are used."""
    return node.walk(prune=lambda inner: inner is not node and isinstance(inner, (*QUERIES, exp.With)))


def _subqueries(node: Node) -> Iterator[Node]:
    return (inner for inner in _outside_subqueries(node) if inner is not node and isinstance(inner, QUERIES))

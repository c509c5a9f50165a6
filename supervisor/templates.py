"""Sandboxed Jinja for replies and conditions. Only workspace authors write templates; users' text is a value."""

import re
from collections.abc import Callable, Iterator, Mapping
from datetime import UTC, date, time, timedelta, tzinfo
from decimal import Decimal
from functools import cache, wraps
from typing import Any

from babel.numbers import format_decimal, get_currency_precision
from jinja2 import StrictUndefined, Template, UndefinedError, meta, nodes, pass_context
from jinja2.runtime import Context
from jinja2.sandbox import ImmutableSandboxedEnvironment

from supervisor.errors import ToolFailed
from supervisor.formats import (
    format_day,
    format_list,
    format_moment,
    format_money,
    format_time,
    is_plain_list,
    local_day,
    local_moment,
)

Scope = Mapping[str, Any]
ANY_LANGUAGE = ""
WHOLE_LIST_FILTERS = {
    *("sum", "length", "count", "min", "max", "last", "sort", "reverse", "groupby", "unique"),
    *("select", "selectattr", "reject", "rejectattr"),
}
ONE_EXPRESSION = re.compile(r"\{\{((?:(?!\}\}).)*)\}\}", re.DOTALL)


def in_language(text: Mapping[str, str], language: str) -> str:
    return text.get(language) or next(iter(text.values()))


def render(text: Mapping[str, str] | str, scope: Scope) -> str:
    source = text if isinstance(text, str) else in_language(text, scope["language"])
    return str(reporting(source, lambda: template(source).render(scope))).strip()


def evaluate(source: str, scope: Scope) -> Any:
    return reporting(source, lambda: _defined(expression(source)(scope)))


def fill(shape: Any, scope: Scope) -> Any:
    """Renders every string in a structure. One that is a single `{{ expression }}` keeps the value's type."""
    if isinstance(shape, dict):
        return {key: fill(value, scope) for key, value in shape.items()}
    if isinstance(shape, list):
        return [fill(value, scope) for value in shape]
    if isinstance(shape, str):
        whole = ONE_EXPRESSION.fullmatch(shape)
        return evaluate(whole[1], scope) if whole else render(shape, scope)
    return shape


@cache
def template(source: str) -> Template:
    return _JINJA.from_string(source)


def marking_template(tree: nodes.Template, mark: Callable[[Any], str]) -> Template:
    """One that passes each value through `mark` as it prints it. It is for a model, so JSON keeps its letters."""

    @pass_context
    def printed(scope: Context, value: Any) -> str:
        return mark(_printed(scope, value))

    environment = _JINJA.overlay(finalize=printed)
    environment.policies = _JINJA.policies | {"json.dumps_kwargs": {"ensure_ascii": False, "default": str}}
    tree.set_environment(environment)
    return environment.from_string(tree)


@cache
def expression(source: str) -> Callable[[Scope], Any]:
    return _JINJA.compile_expression(source, undefined_to_none=False)


def syntax_tree(source: str) -> nodes.Template:
    return _JINJA.parse(source)


def names_in(source: str) -> set[str]:
    """Those that a template takes from outside."""
    return meta.find_undeclared_variables(syntax_tree(source))


def expressions_in(source: str) -> list[set[str]]:
    """The names in each `{{ }}` that is printed whatever the values are."""
    printed = (part for node in syntax_tree(source).body if isinstance(node, nodes.Output) for part in node.nodes)
    return [{name.name for name in nodes.Output([part]).find_all(nodes.Name)} for part in printed]


@cache
def words_in(source: str) -> frozenset[str]:
    """Every name, attribute and quoted key in a template: all that it can know a value by."""
    tree = syntax_tree(source)
    quoted = (node.value.split(".") for node in tree.find_all(nodes.Const) if isinstance(node.value, str))
    names = [*(n.name for n in tree.find_all(nodes.Name)), *(n.attr for n in tree.find_all(nodes.Getattr))]
    return frozenset(names).union(*quoted)


@cache
def sums_up(source: str) -> bool:
    """Whether a template says something of a list as a whole, which a part of that list would make untrue."""
    tree = syntax_tree(source)
    return (
        any(node.name in WHOLE_LIST_FILTERS for node in tree.find_all(nodes.Filter))
        or any(node.attr in ("length", "revindex", "revindex0") for node in tree.find_all(nodes.Getattr))
        or any(loop.test or loop.else_ for loop in tree.find_all(nodes.For))
        or any(tree.find_all(nodes.NSRef))
        or any(isinstance(node.arg, nodes.Neg) for node in tree.find_all(nodes.Getitem))
        or any(
            test.op in ("in", "notin") and any(name.name == "rows" for name in test.find_all(nodes.Name))
            for test in tree.find_all(nodes.Operand)
        )
    )


def filter_names() -> list[str]:
    return list(_JINJA.filters)


def reporting(source: str, work: Callable[[], Any]) -> Any:
    try:
        return work()
    except Exception as error:
        # An error's text can quote a customer's value. A name that the template itself holds cannot.
        missing = [word for word in re.findall(r"'(\w+)'", str(error)) if word in re.findall(r"\w+", source)]
        about = f" for {missing[-1]}" if isinstance(error, UndefinedError) and missing else ""
        raise ToolFailed(f"{type(error).__name__}{about}, in the template {source[:80]!r}") from None


def strings_in(shape: Any) -> Iterator[str]:
    if isinstance(shape, dict | list):
        for inner in shape.values() if isinstance(shape, dict) else shape:
            yield from strings_in(inner)
    elif isinstance(shape, str):
        yield shape


def _defined(value: Any) -> Any:
    if isinstance(value, StrictUndefined):
        str(value)  # raises, naming the variable
    elif isinstance(value, Iterator):  # what `map` and `select` give can be read only once, and is always true
        return [_defined(item) for item in value]
    return value


def _decimal(value: Any) -> Decimal:
    return Decimal(str(value))


def _currency(scope: Context, named: str | None) -> str:
    """Payment providers write `jpy`, which Babel would take for an unknown currency with two decimals."""
    return str(named or scope["currency"]).upper()


def _zone(scope: Context) -> tzinfo:
    """`now` is given in the workspace's."""
    return getattr(scope.get("now"), "tzinfo", None) or UTC


def _keeping_null(convert: Callable[..., Any]) -> Callable[..., Any]:
    """A NULL column is printed as nothing, whichever way it would have been formatted. A list goes item by item."""

    @pass_context
    @wraps(convert)
    def apply(scope: Context, value: Any, *arguments: Any, **named: Any) -> Any:
        if isinstance(value, list | tuple):
            return [apply(scope, item, *arguments, **named) for item in value]
        return None if value is None else convert(scope, value, *arguments, **named)

    return apply


@_keeping_null
def _money(scope: Context, amount: Any, currency: str | None = None) -> str:
    return format_money(str(amount), _currency(scope, currency), scope["language"])


@_keeping_null
def _major(scope: Context, amount: Any, currency: str | None = None) -> Decimal:
    return _decimal(amount).scaleb(-get_currency_precision(_currency(scope, currency)))


@_keeping_null
def _minor(scope: Context, amount: Any, currency: str | None = None) -> int:
    units = _decimal(amount).scaleb(get_currency_precision(_currency(scope, currency)))
    if units != int(units):
        raise ValueError("the amount is finer than its currency")
    return int(units)


@_keeping_null
def _date(scope: Context, value: Any) -> str:
    return format_day(local_day(value, _zone(scope)), scope["language"])


@_keeping_null
def _time(scope: Context, value: Any) -> str:
    is_clock = str(value)[2:3] == ":"
    clock = time.fromisoformat(str(value)) if is_clock else local_moment(value, _zone(scope)).time()
    return format_time(clock, scope["language"])


@_keeping_null
def _datetime(scope: Context, value: Any) -> str:
    return format_moment(local_moment(value, _zone(scope)), scope["language"])


@_keeping_null
def _number(scope: Context, value: Any) -> str:
    return format_decimal(_decimal(value), locale=scope["language"])


@_keeping_null
def _add_days(scope: Context, value: Any, days: int) -> date:
    return local_day(value, _zone(scope)) + timedelta(days)


@pass_context
def _days_ago(scope: Context, value: Any) -> int:
    return (local_day(scope["now"], _zone(scope)) - local_day(value, _zone(scope))).days


@pass_context
def _word(scope: Context, value: Any, words: Mapping[Any, Any]) -> Any:
    if isinstance(value, list | tuple):
        return [_word(scope, item, words) for item in value]
    word = words.get(value, value)
    return in_language(word, scope["language"]) if isinstance(word, Mapping) else word


@pass_context
def _printed(scope: Context, value: Any) -> Any:
    return "" if value is None else format_list(value, scope["language"]) if is_plain_list(value) else value


class _Environment(ImmutableSandboxedEnvironment):
    def getattr(self, obj: Any, attribute: str) -> Any:
        """`row.items` is the column of that name, where there is one, and not the dict's method."""
        return obj[attribute] if isinstance(obj, dict) and attribute in obj else super().getattr(obj, attribute)


_JINJA = _Environment(undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True, finalize=_printed)
_JINJA.filters.update(money=_money, major=_major, minor=_minor, date=_date, number=_number)
_JINJA.filters.update(time=_time, datetime=_datetime, days_ago=_days_ago, add_days=_add_days, word=_word)

"""Whether a function plainly only reads. It does where all that it uses is listed here; anything else may act."""

import ast
import collections
import datetime
import decimal
import fractions
import math
import re
import symtable
from collections.abc import Iterator, Mapping

from sqlglot import exp

from supervisor.importing.drafts import NotImported
from supervisor.importing.uc.functions import Function


def _names(listed: str) -> frozenset[str]:
    return frozenset(listed.split())


SYNTAX = (
    *(ast.Module, ast.FunctionDef, ast.Lambda, ast.arguments, ast.arg, ast.Return, ast.Call, ast.keyword, ast.Starred),
    *(ast.Assign, ast.AugAssign, ast.AnnAssign, ast.NamedExpr, ast.Expr, ast.Pass, ast.Assert, ast.Raise, ast.Delete),
    *(ast.If, ast.IfExp, ast.For, ast.While, ast.Break, ast.Continue, ast.Try, ast.ExceptHandler),
    *(ast.Match, ast.match_case, ast.MatchValue, ast.MatchSingleton, ast.MatchOr, ast.MatchAs),
    *(ast.BoolOp, ast.BinOp, ast.UnaryOp, ast.Compare, ast.boolop, ast.operator, ast.unaryop, ast.cmpop),
    *(ast.Constant, ast.JoinedStr, ast.FormattedValue, ast.List, ast.Tuple, ast.Set, ast.Dict, ast.Subscript),
    *(ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp, ast.comprehension, ast.Slice),
    *(ast.Name, ast.Attribute, ast.expr_context, ast.Import, ast.ImportFrom, ast.alias),
)
BUILT_INS = _names(
    "abs all any bin bool bytes chr dict divmod enumerate filter float format frozenset hex int isinstance iter len "
    "list map max min next oct ord pow range repr reversed round set slice sorted str sum tuple zip "
    "ArithmeticError AttributeError Exception IndexError KeyError LookupError OverflowError RuntimeError "
    "StopIteration TypeError ValueError ZeroDivisionError"
)
MODULES = {
    "base64": _names("b64decode b64encode urlsafe_b64decode urlsafe_b64encode"),
    "bisect": _names("bisect bisect_left bisect_right"),
    "calendar": _names("day_abbr day_name isleap month_abbr month_name monthrange weekday"),
    "collections": _names("Counter OrderedDict defaultdict deque"),
    "datetime": _names("UTC date datetime time timedelta timezone"),
    "decimal": _names("Decimal InvalidOperation ROUND_CEILING ROUND_DOWN ROUND_FLOOR ROUND_HALF_EVEN ROUND_HALF_UP"),
    "difflib": _names("get_close_matches"),
    "fractions": _names("Fraction"),
    "functools": _names("reduce"),
    "hashlib": _names("md5 sha1 sha256 sha512"),
    "itertools": _names("accumulate chain combinations groupby islice pairwise permutations product zip_longest"),
    "json": _names("JSONDecodeError dumps loads"),
    "math": frozenset(name for name in dir(math) if not name.startswith("_")),
    "re": _names("DOTALL I IGNORECASE MULTILINE compile escape findall finditer fullmatch match search split sub"),
    "statistics": _names("fmean mean median mode pstdev pvariance quantiles stdev variance"),
    "string": _names("ascii_letters ascii_lowercase ascii_uppercase capwords digits punctuation whitespace"),
    "textwrap": _names("dedent fill shorten wrap"),
    "typing": _names("Any Dict List Optional Tuple Union"),
    "unicodedata": _names("category normalize"),
    "zoneinfo": _names("ZoneInfo"),
}
VALUES = (
    *(str, bytes, int, float, list, dict, set, collections.Counter, re.Pattern, re.Match),
    *(datetime.datetime, datetime.timedelta, datetime.timezone, decimal.Decimal, fractions.Fraction),
)
# No listed name leads to a file, a socket or a module that is not listed, so an attribute is judged by name alone.
ATTRIBUTES = frozenset(name for kind in VALUES for name in dir(kind) if not name.startswith("_")).union(
    _names("digest hexdigest"), *MODULES.values()
)
SQL_THAT_ACTS = _names("http_request java_method reflect try_reflect remote_query")
SQL_THAT_READS = _names(
    "ai_analyze_sentiment ai_classify ai_extract ai_fix_grammar ai_forecast ai_gen ai_mask ai_query ai_similarity "
    "ai_summarize ai_translate vector_search is_account_group_member is_member secret try_secret "
    "bround btrim conv date_part elt find_in_set format_number from_json hash make_date mask named_struct now nvl2 "
    "percentile pmod printf sha2 sort_array to_json try_element_at try_to_date try_to_number try_to_timestamp weekday"
)
"""Built into Databricks. The functions that sqlglot knows by name only read, too."""


def python_doubt(definition: str) -> str | None:
    """The first thing in a function's source that is not known only to read."""
    for node in ast.walk(ast.parse(definition)):
        if doubt := _doubt_of(node):
            return doubt
    outside = (name for scope in symtable.symtable(definition, "", "exec").get_children() for name in _globals(scope))
    return next((f"uses {name}" for name in outside if name not in BUILT_INS), None)


def _doubt_of(node: ast.AST) -> str | None:
    if not isinstance(node, SYNTAX):
        return f"has a `{type(node).__name__.lower()}`"
    if isinstance(node, ast.Import):
        return next((f"imports {each.name}" for each in node.names if each.name not in MODULES), None)
    if isinstance(node, ast.ImportFrom):
        allowed = frozenset() if node.level else MODULES.get(node.module or "", frozenset())
        return next((f"imports {node.module}.{each.name}" for each in node.names if each.name not in allowed), None)
    if isinstance(node, ast.Attribute) and (node.attr not in ATTRIBUTES or not isinstance(node.ctx, ast.Load)):
        return f"uses .{node.attr}"
    return None


def _globals(scope: symtable.SymbolTable) -> Iterator[str]:
    # Not `is_global`, which takes every name for one in a function that is called `top`.
    yield from scope.get_globals() if isinstance(scope, symtable.Function) else ()
    for inner in scope.get_children():
        yield from _globals(inner)


def unknown_calls(function: Function, script: Mapping[str, Function], seen: set[str] | None = None) -> set[str]:
    """What a SQL function calls that is not known only to read. `script` has the other functions, by full name."""
    seen = seen or {function.full_name.lower()}
    unknown = set()
    for name in _called(function.body) if isinstance(function.body, exp.Expr) else ():
        others = [other for full, other in script.items() if full == name or full.endswith(f".{name}")]
        if name.rpartition(".")[2] in SQL_THAT_ACTS or any(_may_act(other) for other in others):
            raise NotImported(
                f"it calls {name}, which may change something, and a query runs with no confirmation. "
                "Write it as an HTTP or a Python tool, with `action` unless it only reads."
            )
        if not others and name not in SQL_THAT_READS:
            unknown.add(name)
        for other in others:
            if (full := other.full_name.lower()) not in seen:
                seen.add(full)
                unknown |= unknown_calls(other, script, seen)
    return unknown


def _may_act(function: Function) -> bool:
    return isinstance(function.body, str) and python_doubt(function.definition("f")) is not None


def _called(body: exp.Expr) -> Iterator[str]:
    """A name with a schema before it is the team's own function, whatever built-in one it shares its name with."""
    for call in body.find_all(exp.Func):
        name, parent = (call.name if isinstance(call, exp.Anonymous) else call.sql_name()).lower(), call.parent
        if isinstance(parent, exp.Dot) and parent.expression is call:
            yield ".".join([*(part.name.lower() for part in parent.this.find_all(exp.Identifier, bfs=False)), name])
        elif isinstance(parent, exp.Table) and parent.db:
            yield ".".join(filter(None, [parent.catalog.lower(), parent.db.lower(), name]))
        elif isinstance(call, exp.Anonymous | exp.NextValueFor) or name in SQL_THAT_ACTS:
            yield name

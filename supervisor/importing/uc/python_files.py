"""The source of the tool for one Python function."""

import ast
import keyword
from collections.abc import Iterator
from typing import Any

from supervisor.importing.drafts import NotImported, as_comments
from supervisor.importing.uc.effects import python_doubt
from supervisor.importing.uc.functions import Argument, Function
from supervisor.languages.usage import engine_words
from supervisor.workspace.python_tools import RETURNED

TYPES = {"string": "str", "integer": "int", "number": "float", "boolean": "bool"}
TOOL = """from datetime import date, datetime  # noqa: F401
from typing import Annotated  # noqa: F401

from supervisor import Context, tool  # noqa: F401


@tool(
{keys})
def {name}({parameters}):
    value = _{name}_body({arguments})
    return {returned}


{definition}
"""


def python_source(function: Function, keys: dict[str, Any], notes: list[str]) -> str:
    for name in (function.name, *(argument.name for argument in function.arguments)):
        if keyword.iskeyword(name):
            raise NotImported(f"rename {name}: it is a keyword of Python.")
    definition, returned = function.definition(f"_{function.name}_body"), "value"
    if doubt := python_doubt(definition):
        notes.append(f"It {doubt}, so it is an action, which a person confirms. If it only reads, take `action` out.")
        keys = keys | {"action": _action(definition, notes), "reply": RETURNED}
        returned = 'None if value is None else {"value": value}'  # whole, also where it is a list
    own = [_parameter(argument) for argument in function.arguments if not argument.from_token]
    own += ["_caller: Context"] if any(argument.from_token for argument in function.arguments) else []
    return as_comments([f"Imported from {function.full_name}. It has never been run.", *notes]) + TOOL.format(
        keys="".join(f"    {key}={value!r},\n" for key, value in keys.items()),
        name=function.name,
        parameters="".join(f"\n    {parameter}," for parameter in ["*", *own]) + "\n" if own else "",
        arguments=", ".join(map(_value, function.arguments)),
        returned=returned,
        definition=definition,
    )


def _parameter(argument: Argument) -> str:
    hint = TYPES.get(argument.type, argument.type)
    hint = f"list[{hint}]" if argument.many else hint
    hint += " | None" if argument.default and argument.literal_default is None else ""
    hint = f"Annotated[{hint}, {argument.comment!r}]" if argument.comment else hint
    return f"{argument.name}: {hint}" + (f" = {argument.literal_default!r}" if argument.default else "")


def _value(argument: Argument) -> str:
    if not argument.from_token:
        return argument.name
    return "_caller.user_id" if argument.name == "user_id" else f"_caller.claims.get({argument.name!r})"


def _action(definition: str, notes: list[str]) -> dict[str, str]:
    """Such functions tell of failure in words too, so only the words with which one reports success count as that."""
    (function,) = ast.parse(definition).body
    ways_out, words = list(_ways_out(function)), engine_words()
    # With one way out, reaching it shows that nothing was raised, unless it only passes a service's answer on.
    returns = [node for node in ast.walk(function) if isinstance(node, ast.Return)]
    is_plain = len(ways_out) == 1 and not any(isinstance(node, ast.Attribute) for r in returns for node in ast.walk(r))
    good: list[str] = []
    others: list[str] = []
    for parts, is_handler in ways_out:
        if any(map(str.isalpha, text := " ".join(parts))):
            is_bad = is_handler or words.has("reports_failure", text)
            is_good = not is_bad and (is_plain or words.has("reports_success", text))
            (good if is_good else others).append(_worded_as(parts))
    if not good:
        notes.append("Staff must check a result that is not plainly a success. `succeeded_if` can say which is.")
        return {}
    exceptions = "".join(f" and not ({test})" for test in others)
    return {"succeeded_if": f"result.value is string and ({' or '.join(good)}){exceptions}"}


def _worded_as(parts: list[str]) -> str:
    if len(parts) == 1:
        return f"result.value == {parts[0]!r}"
    first, *middle, last = parts
    tests = [f"result.value.startswith({first!r})"] if first else []
    tests += [f"{part!r} in result.value" for part in middle if part]
    return " and ".join([*tests, f"result.value.endswith({last!r})"] if last else tests)


def _ways_out(node: ast.AST, *, is_handler: bool = False) -> Iterator[tuple[list[str], bool]]:
    """The fixed words of each value that it returns, and whether that is after an exception."""
    for inner in ast.iter_child_nodes(node):
        if isinstance(inner, ast.Return):
            yield from ((_fixed_parts(value), is_handler) for value in _branches(inner.value))
        elif not isinstance(inner, ast.FunctionDef | ast.AsyncFunctionDef | ast.expr):
            yield from _ways_out(inner, is_handler=is_handler or isinstance(inner, ast.ExceptHandler))


def _branches(value: ast.expr | None) -> list[ast.expr | None]:
    return [*_branches(value.body), *_branches(value.orelse)] if isinstance(value, ast.IfExp) else [value]


def _fixed_parts(value: ast.expr | None) -> list[str]:
    """The text before, between and after the values that are put into it."""
    if isinstance(value, ast.Constant) and isinstance(value.value, str):
        return [value.value]
    if isinstance(value, ast.BinOp) and isinstance(value.op, ast.Add):
        pieces = [value.left, value.right]
    elif isinstance(value, ast.JoinedStr):
        pieces = value.values
    else:
        return ["", ""]
    parts = [""]
    for first, *rest in map(_fixed_parts, pieces):
        parts = [*parts[:-1], parts[-1] + first, *rest]
    return parts

"""The text of the tool file for one function. A COMMENT goes only into descriptions, which are not templates."""

import ast
import io
import keyword
import re
import textwrap
from dataclasses import dataclass, field
from typing import Any

from pydantic import ValidationError
from ruamel.yaml import YAML
from ruamel.yaml.scalarstring import LiteralScalarString

from supervisor.importing.functions import Argument, Function, NotImported
from supervisor.importing.queries import query_of
from supervisor.workspace.sql_text import bound_names
from supervisor.workspace.tools import Tool

ACCESS = "admin"
FOR_REVIEW = ".py.review"
"""A workspace loads tools/*.py, and so not this."""
PYTHON_TYPES = {"string": "str", "integer": "int", "number": "float", "boolean": "bool"}
PYTHON_TOOL = """# Imported from {full_name}. It has never been run. Read it, then take `.review` off the file's name.
from datetime import date, datetime  # noqa: F401
from typing import Annotated  # noqa: F401

from supervisor import Context, tool  # noqa: F401


@tool(access=[{access!r}], description={description!r})
def {name}({parameters}):
{body}
"""


@dataclass
class ToolFile:
    name: str
    text: str
    tied_to_user: bool
    notes: list[str] = field(default_factory=list)


def tool_file(function: Function, dialect: str) -> ToolFile:
    notes = [
        f"{a.declared} is no parameter: it comes from the caller's token." for a in function.arguments if a.from_token
    ]
    notes += [f"{a.declared} is renamed {a.name}." for a in function.arguments if a.name != a.declared]
    if isinstance(function.body, str):
        notes.append("Python, not run and not loaded. Read it, then take `.review` off its name.")
        tied = any(argument.from_token for argument in function.arguments)
        return ToolFile(function.name + FOR_REVIEW, _python(function, function.body), tied, notes)
    sql = query_of(function, function.body, dialect, notes)
    parameters = {argument.name: _parameter(argument) for argument in function.arguments if not argument.from_token}
    identity = {"user_id", *(argument.name for argument in function.arguments if argument.from_token)}
    if strangers := bound_names(sql) - parameters.keys() - identity:
        raise NotImported(f"it uses :{min(strangers)}, which is not one of its parameters.")
    fields = {"description": function.description, "access": [ACCESS], "parameters": parameters, "sql": sql}
    try:
        Tool.model_validate(fields | {"name": function.name})
    except ValidationError as error:
        first = error.errors()[0]
        raise NotImported(f"{'.'.join(map(str, first['loc']))}: {first['msg']}") from None
    text = f"# Imported from {_printable(function.full_name)}.\n{_yaml(fields)}"
    return ToolFile(f"{function.name}.yaml", text, bool(bound_names(sql) & identity), list(dict.fromkeys(notes)))


def _parameter(argument: Argument) -> dict[str, Any]:
    keys: dict[str, Any] = {"type": argument.type} | ({"description": argument.comment} if argument.comment else {})
    keys |= {"many": True} if argument.many else {}
    if argument.literal_default is not None:
        return keys | {"default": argument.literal_default}
    return keys | ({"required": False} if argument.default else {})


def _yaml(fields: dict[str, Any]) -> str:
    yaml, written = YAML(), io.StringIO()
    yaml.width = 10_000
    yaml.indent(sequence=4, offset=2)
    readable = fields["sql"].replace("\n", "").isprintable()
    fields = fields | {"sql": LiteralScalarString(fields["sql"] + "\n")} if readable else fields
    yaml.dump({key: value for key, value in fields.items() if value}, written)
    return written.getvalue()


def _python(function: Function, source: str) -> str:
    for name in (function.name, *(argument.name for argument in function.arguments)):
        if keyword.iskeyword(name):
            raise NotImported(f"rename {name}: it is a keyword of Python.")
    parameters = [_python_parameter(argument) for argument in function.arguments if not argument.from_token]
    opening = []
    for argument in function.arguments:
        identity = "caller.user_id" if argument.name == "user_id" else f"caller.claims.get({argument.name!r})"
        if (value := identity if argument.from_token else argument.name) != argument.declared:
            opening.append(f"    {argument.declared} = {value}\n")
    parameters += ["caller: Context"] if any(argument.from_token for argument in function.arguments) else []
    return PYTHON_TOOL.format(
        full_name=_printable(function.full_name),
        access=ACCESS,
        description=function.description,
        name=function.name,
        parameters="".join(f"\n    {parameter}," for parameter in ["*", *parameters]) + "\n" if parameters else "",
        body="".join(opening) + _indented(source),
    )


def _python_parameter(argument: Argument) -> str:
    hint = PYTHON_TYPES.get(argument.type, argument.type)
    hint = f"list[{hint}]" if argument.many else hint
    hint += " | None" if argument.default and argument.literal_default is None else ""
    hint = f"Annotated[{hint}, {argument.comment!r}]" if argument.comment else hint
    return f"{argument.name}: {hint}" + (f" = {argument.literal_default!r}" if argument.default else "")


def _indented(source: str) -> str:
    """As a function's body. Parsing runs none of it."""
    lines = re.sub(r"^\s*\n", "", source).rstrip().split("\n")
    first = next((line for line in lines if line.strip() and not line.lstrip().startswith("#")), "")
    margin = first[: len(first) - len(first.lstrip())]
    try:
        tree = ast.parse("\n".join(["if True:", *lines] if margin else lines))
    except (SyntaxError, ValueError, RecursionError) as error:
        raise NotImported(f"its body is not valid Python: {getattr(error, 'msg', error)}.") from None
    if not tree.body:
        raise NotImported("its body is empty.")
    strings = [node for node in ast.walk(tree) if isinstance(node, ast.Constant | ast.JoinedStr)]
    inside_a_string = {number for node in strings for number in range(node.lineno + 1, (node.end_lineno or 0) + 1)}
    return "\n".join(
        line if number in inside_a_string else textwrap.indent(line.removeprefix(margin), "    ")
        for number, line in enumerate(lines, 2 if margin else 1)
    )


def _printable(text: str) -> str:
    return "".join(filter(str.isprintable, text))

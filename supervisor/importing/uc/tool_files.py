"""The tool file for one function. A COMMENT goes only into descriptions and examples, which are not templates."""

from collections.abc import Mapping
from typing import Any

from supervisor.importing.drafts import Draft, NotImported, as_yaml, check_tool
from supervisor.importing.uc.effects import unknown_calls
from supervisor.importing.uc.functions import Argument, Function
from supervisor.importing.uc.python_files import python_source
from supervisor.importing.uc.queries import query_of
from supervisor.workspace.python_tools import FOR_REVIEW
from supervisor.workspace.sql_text import bound_names

ACCESS = "admin"
TO_REVIEW = f"Not loaded yet. Read it, then take `{FOR_REVIEW}` off its name."


def draft_of(function: Function, script: Mapping[str, Function], dialect: str, *, is_reviewed: bool) -> Draft:
    notes = [
        f"{a.declared} is no parameter: it comes from the caller's token." for a in function.arguments if a.from_token
    ]
    notes += [f"{a.declared} is renamed {a.name}." for a in function.arguments if a.name != a.declared.lower()]
    keys = function.manual | {"access": [ACCESS]}
    if isinstance(function.body, str):
        text = python_source(function, keys, notes)
        if is_reviewed:
            return Draft(function.name, ".py", text, notes)
        return Draft(function.name, f".py{FOR_REVIEW}", text, [*notes, TO_REVIEW])
    unknown = unknown_calls(function, script)
    sql = query_of(function, function.body, dialect, notes)
    parameters = {argument.name: _parameter(argument) for argument in function.arguments if not argument.from_token}
    identity = {"user_id", *(argument.name for argument in function.arguments if argument.from_token)}
    if strangers := bound_names(sql) - parameters.keys() - identity:
        raise NotImported(f"it uses :{min(strangers)}, which is not one of its parameters.")
    keys |= {"parameters": parameters or None, "sql": f"{sql}\n"}
    check_tool(function.name, keys)
    doubts = [f"It runs with no confirmation, so {name} must only read." for name in sorted(unknown)]
    text = as_yaml(keys, [f"Imported from {function.full_name}.", *doubts])
    if doubts and not is_reviewed:
        return Draft(function.name, f".yaml{FOR_REVIEW}", text, [*notes, *doubts, TO_REVIEW])
    return Draft(function.name, ".yaml", text, notes + doubts)


def _parameter(argument: Argument) -> dict[str, Any]:
    keys: dict[str, Any] = {"type": argument.type} | ({"description": argument.comment} if argument.comment else {})
    keys |= {"many": True} if argument.many else {}
    if argument.literal_default is not None:
        return keys | {"default": argument.literal_default}
    return keys | ({"required": False} if argument.default else {})

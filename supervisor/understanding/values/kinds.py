"""How a parameter's value is found in a message."""

from supervisor.understanding.values.identifiers import shape_of
from supervisor.workspace.parameters import Parameter
from supervisor.workspace.tools import Tool

QUANTITIES = ("money", "date", "time", "datetime", "email", "number")


def kind_of(parameter: Parameter) -> str:
    if parameter.from_message:
        return "message"
    if parameter.enum:
        return "enum"
    is_id = parameter.type in ("string", "integer") and shape_of(parameter.example) and len(parameter.example or "") > 3
    if parameter.listed_by or (is_id and not parameter.find):
        return "reference"
    return {"string": "text", "integer": "number"}.get(parameter.type, parameter.type)


def names_by_kind(tool: Tool) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    for name, parameter in tool.parameters.items():
        names.setdefault(kind_of(parameter), []).append(name)
    return names


def rivals_of(tool: Tool, name: str) -> list[str]:
    """The parameters, itself among them, that the same words could be meant for."""
    parameter = tool.parameters[name]
    alike = names_by_kind(tool)[kind_of(parameter)]
    values = set(parameter.enum or ())
    return [other for other in alike if not values or values & set(tool.parameters[other].enum or ())]


def needs_tags(tool: Tool) -> bool:
    """Whether some value neither marks itself out nor shows whose it is."""
    return any(
        kind_of(parameter) in ("text", "boolean") or (kind_of(parameter) != "message" and rivals_of(tool, name)[1:])
        for name, parameter in tool.parameters.items()
    )

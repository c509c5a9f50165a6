"""Checks a call's arguments against the tool's parameters."""

from collections.abc import Mapping
from typing import Any

from supervisor.errors import Invalid
from supervisor.workspace.tools import Tool


def checked_arguments(tool: Tool, given: Mapping[str, Any]) -> dict[str, Any]:
    """A value for every parameter: None for an optional one that was left out."""
    problems = [f"{str(name)[:64]} is not a parameter" for name in given if name not in tool.parameters][:5]
    arguments = {}
    for name, parameter in tool.parameters.items():
        value = parameter.default if given.get(name) is None else given[name]
        try:
            if value is None and parameter.needed:
                raise ValueError("is required")
            arguments[name] = None if value is None else parameter.check(value)
        except ValueError as error:
            problems.append(f"{name}: {error}")
    if problems:
        raise Invalid("; ".join(problems))
    return arguments

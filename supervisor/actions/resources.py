"""What an action holds while it runs. A list holds each of its items, so lists that overlap run one at a time."""

from collections.abc import Iterable, Mapping
from typing import Any

from supervisor.caller import Caller
from supervisor.errors import ToolFailed
from supervisor.values import digest, items_of
from supervisor.workspace.tools import Tool


def resource_of(tool: Tool, caller: Caller, scope: Mapping[str, Any]) -> str:
    """Tools that name the same parameter share it. That of a list is the same in any order."""
    if not (name := _named_by(tool)):
        return digest(tool.name, caller.id, None)
    if name not in scope:
        raise ToolFailed(f"`resource` names {name}, which is neither a parameter nor a column of the preview")
    return digest(name, *_keys(items_of(scope[name]) if name in tool.lists else [scope[name]]))


def parts_of(tool: Tool, tools: Iterable[Tool], scope: Mapping[str, Any]) -> list[str]:
    """For a list, the resource that each item would be by itself. Else nothing."""
    if (name := _named_by(tool)) not in tool.lists:
        return []
    return [digest(each, key) for each in sorted(resource_names(tool, tools)) for key in _keys(items_of(scope[name]))]


def resource_names(tool: Tool, tools: Iterable[Tool]) -> set[str]:
    """A list is seldom named as one of its items is, so it also takes the names that other actions have for them."""
    if (name := _named_by(tool)) not in tool.lists:
        return {name} - {""}
    names, lister = {name}, tool.parameters[name].listed_by
    for other in tools:
        theirs = other.parameters.get(_named_by(other))
        if theirs and (name == f"{_named_by(other)}s" or (lister and lister == theirs.listed_by)):
            names.add(_named_by(other))
    return names


def _named_by(tool: Tool) -> str:
    return (tool.action and tool.action.resource) or ""


def _keys(values: list[Any]) -> list[str]:
    """A database may ignore letter case, so the lock does too."""
    return sorted({str(value).casefold() for value in values})

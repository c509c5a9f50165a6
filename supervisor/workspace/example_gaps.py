"""What a tool's examples leave unlearnt."""

from collections import Counter
from dataclasses import dataclass

from supervisor.workspace.model import Workspace
from supervisor.workspace.parameters import Parameter
from supervisor.workspace.tools import Tool

LEAST_LABELLED = 3
"""Examples or answers that give a parameter."""


@dataclass(frozen=True)
class Gap:
    tool: Tool
    languages: dict[str, int]
    """Those that have too few examples, and how many they have."""
    parameters: list[str]
    """Those that only examples with `arguments` can teach, and that have too few."""


def example_gaps(workspace: Workspace, least: int) -> list[Gap]:
    """Of the tools that customers can ask for. Each needs `least` examples in every language."""
    listed = {name for agent in workspace.agents.values() for name in agent.tools}
    tools = (tool for name, tool in workspace.tools.items() if name in listed)
    gaps = (Gap(tool, _short_languages(workspace, tool, least), _unlabelled(tool)) for tool in tools)
    return [gap for gap in gaps if gap.languages or gap.parameters]


def _short_languages(workspace: Workspace, tool: Tool, least: int) -> dict[str, int]:
    counts = Counter(workspace.words.language_of(text, None) for text in set(tool.examples))
    return {language: counts[language] for language in workspace.config.languages if counts[language] < least}


def _unlabelled(tool: Tool) -> list[str]:
    given = Counter(name for example in [*tool.requests, *tool.answers] for name in example.arguments or {})
    typed = {name: each for name, each in tool.parameters.items() if not (each.source or each.enum)}
    of_type = Counter[str](parameter.type for parameter in typed.values() if parameter.type != "string")
    return [
        name
        for name, parameter in typed.items()
        if given[name] < LEAST_LABELLED
        and (_is_free_text(parameter) or parameter.type == "boolean" or of_type[parameter.type] > 1)
    ]


def _is_free_text(parameter: Parameter) -> bool:
    """An id is found by its shape."""
    example = parameter.example or ""
    has_a_shape = parameter.pattern or parameter.find or (any(map(str.isdigit, example)) and " " not in example)
    return parameter.type == "string" and not has_a_shape

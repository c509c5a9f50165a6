"""Checks a call's arguments against the tool's parameters."""

import unicodedata
from collections.abc import Collection, Mapping
from datetime import tzinfo
from typing import Any

from supervisor.conversations.cards import MASK, mask_cards
from supervisor.conversations.masking import Masker
from supervisor.errors import Invalid
from supervisor.values import items_of
from supervisor.workspace.parameters import Parameter
from supervisor.workspace.tools import Tool

KEPT_CONTROLS = "\n\t\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"


def checked_arguments(
    tool: Tool, given: Mapping[str, Any], masker: Masker, zone: tzinfo, with_lines: Collection[str] = ()
) -> dict[str, Any]:
    """A value for every parameter: None for an optional one that was left out."""
    problems = [f"{str(name)[:64]} is not a parameter" for name in given if name not in tool.parameters][:5]
    arguments: dict[str, Any] = {}
    for name, parameter in tool.parameters.items():
        value = parameter.default if given.get(name) is None else given[name]
        value = _as_the_tool_may_have_it(name, parameter, value, masker)
        try:
            if value is None and parameter.needed:
                raise ValueError("is required")
            if name in with_lines and isinstance(value, str) and _is_free_text(parameter):
                arguments[name] = _with_its_lines(parameter, value)
            else:
                arguments[name] = None if value is None else parameter.check(value, zone)
        except ValueError as error:
            problems.append(f"{name}: {error}")
    masker.learn(tool, {**given, **{name: value for name, value in arguments.items() if value is not None}})
    if problems:
        raise Invalid("; ".join(problems))
    return arguments


def _is_free_text(parameter: Parameter) -> bool:
    return parameter.type == "string" and not (parameter.many or parameter.enum or parameter.pattern)


def _with_its_lines(parameter: Parameter, given: str) -> str:
    lines = "\n".join(given.splitlines())
    text = "".join(c for c in lines if c in KEPT_CONTROLS or unicodedata.category(c) not in ("Cc", "Cf", "Cs")).strip()
    if not 0 < len(text) <= parameter.longest:
        raise ValueError(f"has {len(text):,} characters, and must have 1 to {parameter.longest:,} (`max_length`)")
    return text


def _as_the_tool_may_have_it(name: str, parameter: Parameter, value: Any, masker: Masker) -> Any:
    texts = [item for item in items_of(value) if isinstance(item, str)]
    if parameter.sensitive:
        if not any(MASK in text for text in texts):
            return value
        # A model sees earlier messages masked, so it can only mean all that the customer gave.
        known = masker.values_of(name)
        if isinstance(value, str):
            return known[0] if len(known) == 1 else None
        return known if len(known) == len(value) and all(MASK in text or text in known for text in texts) else []
    if parameter.many and isinstance(value, list | tuple):
        return [_without_secrets(parameter, item, masker) for item in value]
    return _without_secrets(parameter, value, masker)


def _without_secrets(parameter: Parameter, text: Any, masker: Masker) -> Any:
    if not isinstance(text, str):
        return text
    return masker.text(mask_cards(text)) if parameter.from_message else without_cards(text)


def without_cards(text: str) -> str:
    """A number that stands alone may be an id that only looks like a card's. It is masked wherever it is kept."""
    return mask_cards(text) if len(text.split()) > 1 and any(map(str.isalpha, text)) else text

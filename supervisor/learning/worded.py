"""Where an action's arguments stand in the message that asked for it."""

import re
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, cast

from supervisor.actions.record import Action
from supervisor.conversations.cards import MASK
from supervisor.conversations.turn import Turn
from supervisor.languages.text import any_of
from supervisor.understanding.quantities import Kind, Quantities
from supervisor.understanding.tagging.pieces import Span
from supervisor.understanding.values.identifiers import shape_of
from supervisor.understanding.values.kinds import QUANTITIES, kind_of
from supervisor.values import items_of, plain
from supervisor.workspace.examples import Example
from supervisor.workspace.parameters import Parameter
from supervisor.workspace.tools import Tool


@dataclass
class Worded:
    places: dict[str, list[Span]] = field(default_factory=dict)
    values: dict[str, list[str]] = field(default_factory=dict)
    """Of enums and booleans, which an example gives by their value."""
    is_whole: bool = True
    """Else the text may hold a value that was not found, and the tagger would learn that it is none."""


def worded(action: Action, tool: Tool, turn: Turn, quantities: Quantities) -> Worded:
    found, is_only_message = Worded(), action.turn_id == turn.id
    for name, given in action.arguments.items():
        parameter = tool.parameters.get(name)
        if not parameter or parameter.from_message:
            continue
        for value in items_of(given):
            kind, is_default = kind_of(parameter), value == plain(parameter.default)
            places = _places(parameter, value, turn, quantities)
            if kind in ("enum", "boolean") and not parameter.sensitive:
                if places or (is_only_message and not is_default):
                    found.values.setdefault(name, []).append(str(value).lower() if kind == "boolean" else str(value))
            elif places and not (parameter.sensitive and places[1:]):
                found.places.setdefault(name, []).append(places[0])
                found.is_whole &= kind not in ("enum", "boolean")
            elif places or (is_only_message and not is_default and kind != "reference"):
                found.is_whole = False
    return found


def _places(parameter: Parameter, value: Any, turn: Turn, quantities: Quantities) -> list[Span]:
    text, kind = turn.message, kind_of(parameter)
    if parameter.sensitive:
        return [mask.span() for mask in re.finditer(rf"{MASK}(?!\d)", text)]
    if kind == "boolean":
        return []
    if parameter.enum:
        phrases = any_of([str(value).replace("_", " "), *parameter.enum.get(str(value), ())])
        return [match.span() for match in re.finditer(phrases, text, re.IGNORECASE)]
    if kind in QUANTITIES:
        stated = quantities.find(text, turn.created_at, language=turn.language, ahead=True, expected=[cast(Kind, kind)])
        return [(each.start, each.end) for each in stated if each.kind == kind and _is_same(each.value, value)]
    places = Example(text=text).places(str(value))
    if not places and kind == "reference" and (shape := shape_of(str(value))):
        places = Example(text=text).places(str(value).removeprefix(shape[0]))
    return [(start, end) for start, end in places if not _is_part_of_a_word(text, start, end)]


def _is_same(stated: Any, value: Any) -> bool:
    if isinstance(stated, Decimal):
        return stated == Decimal(str(value))
    return stated is not None and str(plain(stated)).casefold().startswith(str(value).casefold())


def _is_part_of_a_word(text: str, start: int, end: int) -> bool:
    return any(each.isascii() and each.isalnum() for each in text[max(start - 1, 0) : start] + text[end : end + 1])

"""A stored message has a mask where a sensitive value stood. A test needs a made-up one there."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field

from supervisor.conversations.cards import MASK
from supervisor.desk.episode import Moment
from supervisor.saved_tests.evidence import Lost
from supervisor.workspace.tools import Tool

MASKS = re.compile(rf"{MASK}(?:[ ./-]?{MASK})*+(?!\d)")
LIKELY = [
    *("2468135790246813"[:length] for length in (4, 6, 3, 5, *range(7, 17))),
    "1990-01-31",
    "customer@example.com",
]


@dataclass
class Secrets:
    _given: set[tuple[str, str]] = field(default_factory=set)
    _was_asked: bool = False

    def filled_in(self, moment: Moment, tools: Mapping[str, Tool]) -> str:
        """Other words are masked too where a value may be among them. The last masks are taken for the values."""
        turn, text, was_asked = moment.turn, moment.said.text, self._was_asked
        self._was_asked = turn.status == "needs_input"
        if not moment.circumstances.masked:
            return text
        taken = [
            (call.tool, name) for call in turn.tool_calls for name, value in call.arguments.items() if value == MASK
        ]
        routed = (tools[route.tool] for route in turn.routes if route.tool and route.tool in tools and was_asked)
        asked = [(tool.name, name) for tool in routed for name, each in tool.parameters.items() if each.sensitive]
        new = [each for each in dict.fromkeys(taken or asked) if each not in self._given]
        wanted = (new if taken else new[:1]) or taken[-1:]
        for (tool, name), mask in zip(reversed(wanted), reversed(list(MASKS.finditer(text))), strict=False):
            self._given.add((tool, name))
            text = text[: mask.start()] + _made_up(tools[tool], name) + text[mask.end() :]
        return text


def _made_up(tool: Tool, name: str) -> str:
    parameter = tool.parameters[name]
    worded = (words for each in [*tool.requests, *tool.answers] for words in (each.arguments or {}).get(name, []))
    for value in filter(None, [parameter.example, *worded, *(parameter.enum or ()), *LIKELY]):
        with suppress(ValueError):
            parameter.check(value)
            return value
    raise Lost(f"no value could be made up for the sensitive {name}. Give that parameter an `example`")

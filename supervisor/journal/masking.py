"""Keeps card numbers and sensitive arguments out of what is stored and shown."""

import re
from collections.abc import Mapping
from typing import Any

from supervisor.values import plain
from supervisor.workspace.tools import Tool

MASK = "••••"
DIGIT_GROUPS = re.compile(r"\d+(?:[\s./_·\-‐-―−－\u200b-\u200d]{1,3}\d+)*")
# The networks' prefixes and lengths. One in ten of all numbers passes Luhn's check, long ids too.
CARD = re.compile(r"4\d{12}|3[0689]\d{12}|3[47]\d{13}|(?:2[2-7]|[34569]\d)\d{14}|[46]\d{18}")


def mask_cards(text: str) -> str:
    """Leaves only the last four digits of a card number, also where an expiry date or a code stands beside it."""
    return DIGIT_GROUPS.sub(lambda run: _mask_run(run[0]) if len(run[0]) >= 13 else run[0], text)


def masked_arguments(tool: Tool, arguments: Mapping[str, Any]) -> dict[str, Any]:
    return {name: MASK if tool.parameters[name].sensitive else plain(value) for name, value in arguments.items()}


def _mask_run(run: str) -> str:
    groups = list(re.finditer(r"\d+", re.sub(r"\d", lambda digit: str(int(digit[0])), run)))  # as ASCII digits
    kept, position = [], 0
    for first, start in enumerate(groups):
        digits, card = "", None
        for group in groups[first : first + 19] if start.start() >= position else ():
            digits += group[0]
            if len(digits) > 19:
                break
            if _is_card(digits) and (card is None or len(digits) <= 16):
                card = digits, group.end()
        if card:
            kept.append(f"{run[position : start.start()]}{MASK}{card[0][-4:]}")
            position = card[1]
    return "".join(kept) + run[position:]


def _is_card(digits: str) -> bool:
    if not CARD.fullmatch(digits):
        return False
    luhn = (sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    return sum(luhn) % 10 == 0

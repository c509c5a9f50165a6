"""Tells the amount that is asked for from one that is ruled out, taken off, or only part of the story."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from supervisor.languages import Words
from supervisor.understanding.values.amounts import Amount
from supervisor.understanding.values.scan import NEAR, Scan

MOST_AMOUNTS = 12
"""With more, none is picked out."""


@dataclass
class Sorted:
    asked: list[Amount] = field(default_factory=list)
    told: list[Amount] = field(default_factory=list)
    set_aside: bool = False
    """One was ruled out, or could not be read."""
    deducted: bool = False


def without_excluded(scan: Scan, amounts: list[Amount], words: Words) -> Sorted:
    """Takes the words that rule one out, which would else seem to be about the id beside it."""
    found = Sorted()
    for amount in amounts:
        start, end = amount.span
        before, after = scan.around(start, end)
        excluding = words.pattern("excluded_after").search(after)
        if words.has("deducted_before", before) or words.has("deducted_after", after):
            found.deducted = True
        elif excluding or words.has("excluded_before", before):
            found.set_aside = True
        else:
            found.asked.append(amount)
        if excluding:
            scan.blank(end, end + excluding.end())
    return found


def without_told(found: Sorted, text: str, words: Words, is_story: Callable[[str], bool]) -> Sorted:
    """ "I used a $5 coupon" asks for no $5. Nor does a clause that only gives background to the request."""
    if len(found.asked) > MOST_AMOUNTS:
        return found
    breaks = [match.span() for match in words.pattern("story_break").finditer(text)]

    def told(amount: Amount) -> bool:
        start, end = amount.span
        first = max((stop for _, stop in breaks if stop <= start), default=0)
        last = min((begin for begin, _ in breaks if begin >= end), default=len(text))
        beside_more = re.search(r"\w", text[:first] + text[last:])
        return not words.has("owed", text[first:last]) and (
            words.has("told_before", text[max(start - NEAR, first) : start])
            or words.has("told_after", text[end : end + NEAR])
            or bool(beside_more and is_story(text[first:last]))
        )

    asked = [amount for amount in found.asked if not told(amount)]
    return replace(found, asked=asked, told=[amount for amount in found.asked if amount not in asked])

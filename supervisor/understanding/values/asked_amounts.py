"""Tells the amount that is asked for from one that is ruled out, taken off, or only part of the story."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from supervisor.languages.text import stem, stems
from supervisor.understanding.quantities import Quantity
from supervisor.understanding.values.candidates import Candidate
from supervisor.understanding.values.measures import of_kind
from supervisor.understanding.values.reading import Sheet
from supervisor.understanding.values.roles import LIKELY, Stated, assign
from supervisor.understanding.values.scan import NEAR

MOST_AMOUNTS = 12
"""With more, none is picked out."""


@dataclass
class Amounts:
    asked: list[Quantity] = field(default_factory=list)
    told: list[Quantity] = field(default_factory=list)
    set_aside: bool = False
    """One was ruled out."""
    deducted: bool = False


def without_excluded(sheet: Sheet, amounts: Sequence[Quantity]) -> Amounts:
    """Takes the words that rule one out too, which would else seem to be about the id beside it."""
    found, words, scan = Amounts(), sheet.words, sheet.scan
    for amount in amounts:
        before, after = scan.around(amount.start, amount.end)
        excluding = words.pattern("excluded_after").search(after)
        if words.has("deducted_before", before) or words.has("deducted_after", after):
            found.deducted = True
        elif excluding or words.has("excluded_before", before):
            found.set_aside = True
        else:
            found.asked.append(amount)
        scan.blank(amount.start, amount.end + (excluding.end() if excluding else 0))
    return found


def bare_amounts(sheet: Sheet, names: list[str], found: Sequence[Quantity], *, has_counts: bool) -> list[Quantity]:
    """Numbers that have no currency, but stand where an amount would."""

    def is_amount(number: Quantity) -> bool:
        typed, after = sheet.scan.text[number.start : number.end], sheet.scan.around(number.start, number.end)[1]
        if sheet.asked in names or sum(sheet.share(name, number.start, number.end) for name in names) >= LIKELY:
            return True
        stands_as_one = sheet.words.has("bare_amount_after", after) or re.fullmatch(r"\d+[.,]\d\d", typed)
        return bool(stands_as_one) and not has_counts and (number.value != 1 or typed.isdigit())

    return list(filter(is_amount, of_kind(sheet, found, "number")))


def take_amount(sheet: Sheet, names: list[str], amounts: Amounts, things: Sequence[Candidate]) -> None:
    """Where money is spoken of but no amount is plainly asked for, neither that nor the whole is assumed."""
    reading, scan, has = sheet.reading, sheet.scan, sheet.words.has
    name = sheet.asked if sheet.asked and sheet.asked in names else names[0]
    told = [a for a in amounts.told if not (a.value and any(thing.has_amount(a.value) for thing in things))]
    assign(sheet, names, [Stated(amount.start, amount.end, amount.value) for amount in amounts.asked])
    reading.currency = next((amount.currency for amount in amounts.asked if amount.currency), None)
    whole = sheet.words.pattern("whole" if sheet.asked == name else "in_full").search(scan.text)
    not_whole = whole and scan.rules_out(whole, sheet.words)
    doubtful = has("part", scan.text) or not_whole or ((amounts.set_aside or told) and not whole)
    if has("proportion", scan.text) or amounts.deducted or (doubtful and not amounts.asked):
        reading.values.pop(name, None)
        reading.unclear.add(name)
    elif whole and not amounts.asked and (sheet.asked == name or name in sheet.known):
        reading.values[name] = None
        scan.take(whole)


def set_told_apart(sheet: Sheet, names: list[str], found: Amounts) -> None:
    """ "I used a $5 coupon" asks for no $5. Nor does a clause that only gives background to the request."""
    if len(found.asked) > MOST_AMOUNTS or (sheet.asked in names and len(found.asked) == 1):
        return
    text, words = sheet.scan.text, sheet.words
    breaks = [match.span() for match in words.pattern("story_break").finditer(text)]

    def is_told(amount: Quantity) -> bool:
        start, end = amount.start, amount.end
        first = max((stop for _, stop in breaks if stop <= start), default=0)
        last = min((begin for begin, _ in breaks if begin >= end), default=len(text))
        beside_more = re.search(r"\w", text[:first] + text[last:])
        is_meant = any(sheet.is_taught(name) and sheet.share(name, start, end) >= LIKELY for name in names)
        return not words.has("owed", text[first:last]) and (
            words.has("told_before", text[max(start - NEAR, first) : start])
            or words.has("told_after", text[end : end + NEAR])
            or bool(beside_more and not is_meant and _is_story(sheet, text[first:last]))
        )

    found.told = list(filter(is_told, found.asked))
    found.asked = [amount for amount in found.asked if amount not in found.told]


def _is_story(sheet: Sheet, clause: str) -> bool:
    tool, other_words = sheet.tool, sheet.vocabulary.other_words
    naming = " ".join([*tool.names, *tool.parameters]).replace("_", " ")
    named = set(map(stem, other_words(naming, set(), "light_verb")))
    asks = sheet.words.has("request", clause) or not named.isdisjoint(stems(clause))
    return not asks and bool(other_words(clause, set(), "correction", "polite", "follow_up", "settling"))

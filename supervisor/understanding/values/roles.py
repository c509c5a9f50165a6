"""Gives each value that a message states to the parameter that it is meant for, or leaves that to be asked."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from math import prod
from typing import Any, NamedTuple

from supervisor.understanding.values.reading import Sheet

LIKELY, UNLIKELY = 0.7, 0.1
GIVEN_AGAIN = 0.2
MOST_WEIGHED = 4
"""With more values, or more parameters of one type, each is asked for."""


class Stated(NamedTuple):
    start: int
    end: int
    value: Any
    """None where it was not understood whole."""


def assign(sheet: Sheet, names: Sequence[str], stated: Sequence[Stated]) -> None:
    """Takes the words. `names` are rivals for the same values."""
    if not names or not stated:
        return
    wanted = [each for each in stated if not _is_ruled_out(sheet, each)]
    if len(names) == 1:  # of "from A to B", B is meant
        wanted = [each for each in wanted if not _has_beside(sheet, each, "origin")] or wanted
    if not wanted:
        refused = {str(each.value) for each in stated}
        sheet.reading.unclear |= {n for n in names if n not in sheet.known or str(sheet.known[n]) in refused}
    elif len(names) == 1:
        _give(sheet, names[0], wanted)
    else:
        _share_out(sheet, names, wanted)
    for each in stated:
        sheet.scan.blank(each.start, each.end)


def _is_ruled_out(sheet: Sheet, stated: Stated) -> bool:
    return _has_beside(sheet, stated, "excluded")


def _has_beside(sheet: Sheet, stated: Stated, concept: str) -> bool:
    before, after = sheet.scan.around(stated.start, stated.end)
    return sheet.words.has(f"{concept}_before", before) or sheet.words.has(f"{concept}_after", after)


def _give(sheet: Sheet, name: str, stated: Sequence[Stated]) -> None:
    values, many = _distinct(stated), sheet.tool.parameters[name].many
    if values[1:] and not many and sheet.is_taught(name):
        shares = [sheet.share(name, each.start, each.end) for each in stated]
        if all(share >= LIKELY or share < UNLIKELY for share in shares):
            values = _distinct([each for each, share in zip(stated, shares, strict=True) if share >= LIKELY]) or values
    if None in values or (values[1:] and not many):
        sheet.reading.unclear.add(name)
    else:
        sheet.reading.values[name] = _added(sheet, name, values) if many else values[0]


def _distinct(stated: Sequence[Stated]) -> list[Any]:
    return list(dict.fromkeys(each.value for each in stated))


def _added(sheet: Sheet, name: str, values: list[Any]) -> list[Any]:
    """ "Also C" goes on with the list that there is."""
    adds = sheet.words.has("adding", sheet.scan.text) and not sheet.words.has("replacing", sheet.scan.text)
    return [*(sheet.known.get(name) or []), *values] if adds else values


def _share_out(sheet: Sheet, names: Sequence[str], stated: Sequence[Stated]) -> None:
    owners: Sequence[str | None] = [None] * len(stated)
    is_bare = not sheet.vocabulary.other_words(_without(sheet, stated), set(), "polite")
    if sheet.asked in names and len(stated) == 1 and (is_bare or not any(map(sheet.is_taught, names))):
        owners = [sheet.asked]
    elif any(map(sheet.is_taught, names)) and max(len(names), len(stated)) <= MOST_WEIGHED:
        owners = _by_the_tags(sheet, names, stated)
    elif len(stated) == len(names) and not sheet.tool.parameters[names[0]].enum:
        owners = names  # a range is said in order
    for name in names:
        if theirs := [each for each, owner in zip(stated, owners, strict=True) if owner == name]:
            _give(sheet, name, theirs)
        elif None in owners and _may_change(sheet, name, stated):
            sheet.reading.unclear.add(name)


def _may_change(sheet: Sheet, name: str, stated: Sequence[Stated]) -> bool:
    """Whether it would matter if one of these values were this parameter's."""
    default = sheet.tool.parameters[name].default
    return any(str(each.value) != str(sheet.known.get(name, default)) for each in stated)


def _without(sheet: Sheet, stated: Sequence[Stated]) -> str:
    text = sheet.scan.text
    for each in stated:
        text = text[: each.start] + " " * (each.end - each.start) + text[each.end :]
    return text


def _by_the_tags(sheet: Sheet, names: Sequence[str], stated: Sequence[Stated]) -> list[str | None]:
    """Weighs every way of sharing them out in which no parameter gets two values."""
    # While values are still being asked for, one that is known is seldom given again.
    priors = {name: GIVEN_AGAIN if sheet.asked and name in sheet.known else 1 for name in names}
    shares = [{n: priors[n] * (sheet.share(n, each.start, each.end) + 1e-3) for n in names} for each in stated]
    weights: list[Counter[str]] = [Counter() for _ in stated]
    for owners in product(names, repeat=len(stated)):
        given = {(owner, each.value) for owner, each in zip(owners, stated, strict=True)}
        counts = Counter(owner for owner, _ in given if not sheet.tool.parameters[owner].many)
        if max(counts.values(), default=0) <= 1:
            weight = prod(share[owner] for share, owner in zip(shares, owners, strict=True))
            for tally, owner in zip(weights, owners, strict=True):
                tally[owner] += weight  # type: ignore[assignment]
    return [next((name for name in tally if tally[name] >= LIKELY * tally.total()), None) for tally in weights]

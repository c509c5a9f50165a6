"""The list that a parameter has after a message, from the one that it had before."""

from collections.abc import Sequence

from supervisor.dialogue.state import Doubt
from supervisor.understanding.values.lists import Listed


def changed(before: Sequence[str], said: Listed, *, is_answer: bool) -> tuple[list[str], Doubt | None]:
    """With a doubt, the list is what has been understood so far, and the answer adds to it."""
    out, had = set(said.unwanted), set(before)
    names_any = bool(said.wanted or said.among or (said.unknown and not out))
    replaces = said.change == "replace" or (said.change == "correct" and len(before) == 1)
    kept = [] if replaces and names_any and had.isdisjoint(out) else [value for value in before if value not in out]
    after = list(dict.fromkeys([*kept, *said.wanted]))
    if said.is_unclear:
        return after, Doubt(among=said.among, unknown=said.unknown, unusable=not (said.among or said.unknown))
    is_bare = before and said.wanted and said.change != "add" and not replaces and had.isdisjoint(out)
    if is_bare and is_answer and had.issuperset(said.wanted) and len(said.wanted) < len(had):
        return after, Doubt(unusable=True)  # it may be the one to take out
    if is_bare and not is_answer and not had.issubset(said.wanted):  # as well, or instead?
        return [], Doubt(among=after)
    return after, None if after else Doubt()

"""A correction of one part of a free text: "21, not 12", "it is spelled Maple"."""

import re
from difflib import SequenceMatcher

from supervisor.languages import Words

PIECE = re.compile(r"\d+(?:-\d+)*(?:[a-zA-Z](?![a-zA-Z]))?|[^\W\d_]+")
PART_SHARE = 0.6
"""Of the earlier text's words. With fewer, the rest was probably left out and not meant to go."""
ALIKE, LONG_NUMBER = 0.7, 5


def edited(before: str, message: str, words: Words, *, correcting: bool) -> str | None:
    """The earlier text with the one piece replaced that the message corrects. None unless there is exactly one."""
    old = {piece[0].casefold(): piece for piece in PIECE.finditer(before)}
    once = {key for key in old if sum(piece.casefold() == key for piece in PIECE.findall(before)) == 1}
    said = list(PIECE.finditer(message))
    new = [
        piece[0] for piece in said if piece[0].casefold() not in old and not words.pattern("filler").fullmatch(piece[0])
    ]
    ruled_out = [
        piece[0].casefold()
        for piece in said
        if words.has("excluded_before", message[: piece.start()][-40:])
        or words.has("excluded_after", message[piece.end() :])
    ]
    wrong = [key for key in ruled_out if key in once]
    pairs = [(key, typed) for key in wrong or once for typed in new if _stands_for(typed, key, named=bool(wrong))]
    if not wrong:  # in "the street is wrong", no word is the new spelling
        pairs = [(key, typed) for key, typed in pairs if not typed.islower() or typed == said[-1][0]]
    elif not pairs:  # "Road, not Street"
        pairs = [(key, typed) for key in wrong for typed in new if typed[0].isupper() and key.isalpha()]
    numbers_left = [typed for typed in new if re.search(r"\d", typed) and typed not in {typed for _, typed in pairs}]
    if len(pairs) != 1 or numbers_left or len(wrong) > 1 or not (wrong or correcting):
        return None
    ((key, typed),) = pairs
    typed = typed.capitalize() if old[key][0].istitle() and typed.islower() else typed
    return before[: old[key].start()] + typed + before[old[key].end() :]


def is_like(first: str, second: str) -> bool:
    return not set(re.findall(r"\w{3,}", first.lower())).isdisjoint(re.findall(r"\w{3,}", second.lower()))


def is_part_of(value: str, before: str) -> bool:
    """Much shorter than the text that it would replace."""
    return len(value.split()) < PART_SHARE * len(before.split())


def _stands_for(typed: str, old: str, *, named: bool) -> bool:
    """Unless the old piece is `named`, a short number could as well be an addition."""
    if typed[0].isdigit() and old[0].isdigit():
        return named or len(typed) == len(old) >= LONG_NUMBER or sorted(typed) == sorted(old)
    return (
        min(len(typed), len(old)) > (1 if named else 3)
        and SequenceMatcher(None, typed.casefold(), old).ratio() >= ALIKE
    )

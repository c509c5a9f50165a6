"""A boolean: its own word, and whether the clause around that wants it or not."""

from collections.abc import Callable
from functools import partial

from supervisor.languages import Words
from supervisor.languages.text import WORD
from supervisor.understanding.tagging.lessons import is_trigger
from supervisor.understanding.tagging.pieces import Span
from supervisor.understanding.values.free_text import unexplained
from supervisor.understanding.values.reading import Sheet
from supervisor.understanding.values.scan import NEAR

REACH = 6
"""In words. A denial further off may be about something else."""


def take_switch(sheet: Sheet, name: str) -> None:
    text, triggers = sheet.scan.text, sheet.vocabulary.triggers(sheet.tool, name)
    places = [match.span() for match in WORD.finditer(text.lower()) if is_trigger(match[0], triggers)][:8]
    wishes = {is_wanted(text, place, sheet.words, partial(unexplained, sheet)) for place in places}
    if not places and sheet.asked == name and (answer := _answer(text, sheet.words)) is not None:
        changes_another = any(
            n in sheet.known and str(sheet.known[n]) != str(v) for n, v in sheet.reading.values.items()
        )
        wishes = set() if changes_another and not answer else {answer}  # that no is to the other value
    if len(wishes) == 1 and None not in wishes:
        sheet.reading.values[name] = wishes.pop()
    elif wishes:
        sheet.reading.unclear.add(name)
    for place in places:
        sheet.scan.blank(*place)


def is_wanted(text: str, place: Span, words: Words, strange_in: Callable[[str], list[str]]) -> bool | None:
    """None where the clause could be taken either way. Any word that is not understood may be a refusal."""
    start, end = place
    breaks = [match.span() for match in words.pattern("switch_break").finditer(text)]
    first = max((stop for _, stop in breaks if stop <= start), default=0)
    last = min((begin for begin, _ in breaks if begin >= end), default=len(text))
    before, after = (words.pattern("not_minding").sub(" ", part) for part in (text[first:start], text[end:last]))
    if words.has("wavering", f"{before} {after}"):
        return None
    denial = words.pattern("switching_off")
    # What stands between a denial and the word, or after both, may be what is really denied.
    reaches = [before[match.end() :] for match in denial.finditer(before)]
    reaches += [after[: match.start()] + " " + after[match.end() :] for match in denial.finditer(after)]
    if reaches:
        return False if len(reaches) == 1 and len(reaches[0].split()) <= REACH and not strange_in(reaches[0]) else None
    is_denied_later = denial.search(words.pattern("not_minding").sub(" ", text[last : last + NEAR]))
    return (
        True if words.has("switching_on", before) or not (strange_in(f"{before} {after}") or is_denied_later) else None
    )


def _answer(text: str, words: Words) -> bool | None:
    """A yes or a no that opens the message, or is all of its first clause."""
    clause = next((part for part in words.pattern("switch_break").split(text.strip()) if part.strip()), "")
    content, opens = words.pattern("not_minding"), clause.strip()
    if words.has("wavering", clause):
        return None
    if content.search(text):  # "no, I don't mind" may answer a question of either form
        return None if words.pattern("no").fullmatch(opens) else True
    if words.pattern("no").match(opens):
        return False
    if words.has("switching_off", clause):
        return None if words.pattern("yes").match(opens) else False if words.has("wishing_it", clause) else None
    return True if words.pattern("yes").match(opens) or words.has("content_with_it", clause) else None

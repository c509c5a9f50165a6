"""A wish or a condition that no parameter holds. It is said to be left out, and is never dropped in silence."""

from collections.abc import Sequence

from supervisor.languages.text import stems
from supervisor.understanding.quantities import Quantity
from supervisor.understanding.tagging.heads import Mark
from supervisor.understanding.tagging.pieces import Span
from supervisor.understanding.values.free_text import unexplained
from supervisor.understanding.values.kinds import names_by_kind
from supervisor.understanding.values.measures import of_kind
from supervisor.understanding.values.reading import Sheet

MOST, LONGEST = 3, 120
LIKELY = 0.6


def may_hold_wishes(sheet: Sheet) -> bool:
    """Whether any words are left that a plain request would not have. If not, the encoder is spared."""
    holds_all = any(each.from_message and each.needed for each in sheet.tool.parameters.values())
    return not holds_all and (bool(_new_words(sheet, sheet.scan.text)) or "@" in sheet.scan.text)


def left_out(sheet: Sheet, marks: Sequence[Mark], found: Sequence[Quantity]) -> list[str]:
    spans = [(mark.start, mark.end) for mark in marks if mark.confidence >= LIKELY and _is_a_detail(sheet, mark, found)]
    spans += [match.span() for match in sheet.words.pattern("condition").finditer(sheet.scan.text)]
    spans = [(start, end) for start, end in spans if sheet.is_free(start, end) and is_new(sheet, start, end)]
    spans += [(address.start, address.end) for address in of_kind(sheet, found, "email")]
    wishes = [" ".join(sheet.text[start:end].split()).strip(" ,.") for start, end in _merged(spans, sheet.text)]
    return [wish if len(wish) <= LONGEST else f"{wish[:LONGEST]}…" for wish in wishes[:MOST]]


def _is_a_detail(sheet: Sheet, mark: Mark, found: Sequence[Quantity]) -> bool:
    """The request itself is none. Nor are everyday words while a value is missing: "to my new place" stands for it."""
    text, tool = sheet.scan.text[mark.start : mark.end], sheet.tool
    if stems(tool.name.replace("_", " ")) <= stems(text):
        return False
    given = {*sheet.known, *sheet.reading.values}
    lacks_text = any(tool.parameters[name].needed and name not in given for name in names_by_kind(tool).get("text", []))
    return (
        not lacks_text or bool(unexplained(sheet, text)) or any(mark.start <= each.start < mark.end for each in found)
    )


def _new_words(sheet: Sheet, text: str) -> list[str]:
    own = sheet.vocabulary.usual_words(sheet.tool)
    return sheet.vocabulary.other_words(
        text, own, "urging", "idle", "polite", "connective", "correction", "follow_up", "asking"
    )


def is_new(sheet: Sheet, start: int, end: int) -> bool:
    return bool(_new_words(sheet, sheet.scan.text[start:end]))


def _merged(spans: Sequence[Span], text: str) -> list[Span]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and not text[merged[-1][1] : start].strip():
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return merged

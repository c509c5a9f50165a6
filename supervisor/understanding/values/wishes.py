"""A wish or a condition that no parameter holds. It is said to be left out, and is never dropped in silence."""

from collections.abc import Iterator, Sequence

from supervisor.languages.text import stems
from supervisor.understanding.quantities import Quantity
from supervisor.understanding.routing.clauses import clauses_of
from supervisor.understanding.tagging.heads import Mark
from supervisor.understanding.tagging.pieces import Span
from supervisor.understanding.tagging.tagger import LONGEST as LONGEST_TAGGED
from supervisor.understanding.values.free_text import unexplained
from supervisor.understanding.values.kinds import names_by_kind
from supervisor.understanding.values.measures import of_kind
from supervisor.understanding.values.reading import Sheet

MOST, LONGEST = 3, 120
LEAD = 10
"""Characters before a day, in which a word may put it in the future."""
LIKELY = 0.6


def may_hold_wishes(sheet: Sheet) -> bool:
    """Whether any words are left that a plain request would not have. If not, the encoder is spared."""
    holds_all = any(each.from_message and each.needed for each in sheet.tool.parameters.values())
    return not holds_all and (bool(_new_words(sheet, sheet.scan.text)) or "@" in sheet.scan.text)


def left_out(sheet: Sheet, marks: Sequence[Mark], found: Sequence[Quantity]) -> list[str]:
    spans = [(mark.start, mark.end) for mark in marks if mark.confidence >= LIKELY and _is_a_detail(sheet, mark, found)]
    spans += [match.span() for match in sheet.words.pattern("condition").finditer(sheet.scan.text)]
    spans += _further_wishes(sheet)
    spans = [span for each in spans if (span := _free_end(sheet, *each)) and is_new(sheet, *span)]
    spans += [(address.start, address.end) for address in of_kind(sheet, found, "email")]
    for day in [*of_kind(sheet, found, "date"), *of_kind(sheet, found, "time"), *of_kind(sheet, found, "datetime")]:
        start = max(day.start - LEAD, 0)
        if later := sheet.words.pattern("later").search(sheet.scan.text, start, day.end):
            spans.append((min(later.start(), day.start), day.end))
    return [shortened(sheet.text[start:end]) for start, end in _merged(spans, sheet.text)[:MOST]]


def shortened(words: str) -> str:
    line = " ".join(words.split()).strip(" ,.")
    return line if len(line) <= LONGEST else f"{line[:LONGEST]}…"


def _further_wishes(sheet: Sheet) -> Iterator[Span]:
    """What is joined to the request itself, and neither tells a story nor asks a question, wants something more."""
    text, has, end, follows = sheet.scan.text[:LONGEST_TAGGED], sheet.words.has, 0, False
    for clause in clauses_of(text, sheet.words):
        start, end = end, end + len(clause.text)
        is_a_wish = not (clause.tells or clause.question)
        if follows and is_a_wish and (clause.joined or has("contrast", clause.text)):
            yield end - len(sheet.words.pattern("preamble").sub("", clause.text)), end
        follows = is_a_wish and (follows or not start or clause.asks)


def _free_end(sheet: Sheet, start: int, end: int) -> Span | None:
    """A mark may begin with a value and go on with a wish. One word after a value is only its unit."""
    if sheet.is_free(start, end):
        return start, end
    last_taken = max(n for n in range(start, end) if sheet.scan.text[n] == " " and not sheet.text[n].isspace())
    return (last_taken + 1, end) if len(sheet.text[last_taken + 1 : end].split()) > 2 else None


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

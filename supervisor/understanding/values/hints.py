"""What is known of a message apart from the tagger, as weights for its tags."""

import re
from collections.abc import Iterator, Sequence

from supervisor.languages.text import WORD, stem, stems
from supervisor.understanding.quantities import Quantity
from supervisor.understanding.tagging.lessons import NO_ONES
from supervisor.understanding.tagging.tagger import Hint
from supervisor.understanding.values.identifiers import shape_of
from supervisor.understanding.values.kinds import names_by_kind
from supervisor.understanding.values.meanings import by_phrase
from supervisor.understanding.values.reading import Sheet

CERTAIN, SELF_MARKING, NAMED, POSSIBLE, ASKED = 10, 5, 3, 1, 0.5
FIELD = re.compile(r"\b([^\W\d_]{2,30}) ?:")


def hints_for(sheet: Sheet, found: Sequence[Quantity]) -> Iterator[Hint]:
    names, text, parameters = names_by_kind(sheet.tool), sheet.scan.text, sheet.tool.parameters
    for each in found:
        takers = names.get(each.kind) or (names.get("datetime", []) if each.kind in ("date", "time") else [])
        yield Hint(each.start, each.end, takers, POSSIBLE if each.kind == "number" else SELF_MARKING)
    for name in names.get("enum", []):
        yield from (Hint(each.start, each.end, [name], NAMED) for each in by_phrase(text, parameters[name].enum or {}))
    for name in names.get("reference", []):
        if (shape := shape_of(parameters[name].example)) and (prefix := shape[0].strip("-_#")):
            ids = re.finditer(rf"(?<![a-z]){prefix}\W{{0,3}}\d+", text, re.IGNORECASE)
            yield from (Hint(*match.span(), [name], CERTAIN) for match in ids)
    for match in sheet.words.pattern("urging").finditer(text):
        yield Hint(*match.span(), [] if match[0].istitle() else names.get("text", []), -SELF_MARKING)
    yield from _in_a_form(sheet, names.get("text", []))
    if sheet.asked:
        yield Hint(0, len(text), [sheet.asked], ASKED)
    if sheet.asked and sheet.asked in names.get("text", []):
        yield from _in_an_answer(sheet, sheet.asked, names["text"])


def _in_a_form(sheet: Sheet, names: list[str]) -> Iterator[Hint]:
    """ "City: Bath" says whose its value is."""
    fields = [
        (match, named[0])
        for match in FIELD.finditer(sheet.scan.text)
        if len(named := [name for name in names if stem(match[1].lower()) in stems(name.replace("_", " "))]) == 1
    ]
    for (match, name), end in zip(fields, [*(match.start() for match, _ in fields[1:]), None], strict=False):
        yield Hint(*match.span(), [*names, NO_ONES], -2 * CERTAIN)
        if end or fields[1:]:  # the last one's value may run on into talk
            yield Hint(
                match.end(), end or len(sheet.text), [other for other in [*names, NO_ONES] if other != name], -CERTAIN
            )
            yield Hint(match.end(), end or match.end() + 2, [name], CERTAIN)


def _in_an_answer(sheet: Sheet, asked: str, rivals: list[str]) -> Iterator[Hint]:
    """A word that no example has around a value is likely the value. One that is known is seldom given again."""
    text, carriers = sheet.scan.text, sheet.vocabulary.carriers(sheet.tool)
    words = list(WORD.finditer(text.lower()))
    strange = [word for word in words if stem(word[0]) not in carriers]
    yield from (Hint(*word.span(), [asked], 2 * POSSIBLE) for word in strange)
    others = [name for name in rivals if name != asked]
    if not (sheet.words.has("correction", text) or sheet.words.has("refusing_start", text)):
        yield Hint(0, len(text), [name for name in others if name in sheet.known], -SELF_MARKING)
    if len(strange) == len(words) and not re.search(r"[,;]", text):  # it is the value and nothing else
        yield Hint(0, len(text), [*others, NO_ONES], -CERTAIN)

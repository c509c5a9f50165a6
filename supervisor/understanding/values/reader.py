"""Reads what one message says of one tool's parameters: first find each value, then parse it whole."""

import re
import unicodedata
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from typing import Any, cast

from supervisor.dialogue.state import Choice
from supervisor.encoder.batching import BatchedEncoder
from supervisor.gate.context import CallContext
from supervisor.languages.text import WORD, nfkc, normalised
from supervisor.store.records import now
from supervisor.understanding.quantities import Kind, Quantities, Quantity
from supervisor.understanding.tagging.chains import Chains
from supervisor.understanding.tagging.tagger import LONGEST, Tagger
from supervisor.understanding.values import asked_amounts, free_text, wishes
from supervisor.understanding.values.candidates import Candidate, by_position
from supervisor.understanding.values.hints import hints_for
from supervisor.understanding.values.kinds import QUANTITIES, kind_of, names_by_kind, needs_tags, rivals_of
from supervisor.understanding.values.meanings import Meanings, by_phrase
from supervisor.understanding.values.measures import doubt_bare_hour, of_kind, take_measures, take_numbers
from supervisor.understanding.values.reading import Reading, Sheet
from supervisor.understanding.values.references import References
from supervisor.understanding.values.roles import LIKELY, assign
from supervisor.understanding.values.scan import Scan
from supervisor.understanding.values.switches import take_switch
from supervisor.understanding.values.vocabulary import Vocabulary
from supervisor.workspace import Workspace
from supervisor.workspace.tools import Tool

Lookup = Callable[[str], Awaitable[list[Candidate]]]
Shown = Mapping[str, Sequence[Choice]]
PARSED = (*QUANTITIES, "enum", "boolean")
SUSPECT = 0.25
"""A word that is this likely to speak of an option which nothing has set gets that option asked for."""


class ValueReader:
    def __init__(self, workspace: Workspace, chains: Chains, quantities: Quantities, encoder: BatchedEncoder) -> None:
        self.words, self.vocabulary = workspace.words, Vocabulary(workspace)
        self.quantities = quantities
        self._workspace, self._tagger, self._meanings = workspace, Tagger(chains, encoder), Meanings(encoder)
        self._names = {name: names_by_kind(tool) for name, tool in workspace.tools.items()}
        self._tagged_first = {name for name, tool in workspace.tools.items() if needs_tags(tool)}

    async def read(
        self,
        tool: Tool,
        text: str,
        context: CallContext,
        lookup: Lookup,
        shown: Shown,
        known: Mapping[str, Any],
        asked: str | None = None,
    ) -> Reading:
        """Each value takes its words, so that a house number or a price is never also taken for an id."""
        names = self._names[tool.name]
        text = free_text.on_one_line(text, self.words) if "text" in names else text
        text, plain = _typed_and_plain(text)
        sheet = Sheet(tool=tool, vocabulary=self.vocabulary, text=text, scan=Scan(plain), known=known, asked=asked)
        found = self._quantities(sheet, context)
        if tool.name in self._tagged_first:
            await self._tag(sheet, context, found)
        for name in sorted(names.get("text", []), key=lambda name: name != asked):
            free_text.take_text(sheet, name, only_one=len(names["text"]) == 1)
        if sheet.reading.values:  # a quantity may have run into the text
            found = self._quantities(sheet, context)
        take_measures(sheet, names, found, self.quantities)
        priced = of_kind(sheet, found, "money") if names.keys() & {"money", "reference"} else []
        amounts = asked_amounts.without_excluded(sheet, priced)
        await self._references(sheet, context, lookup, shown, found)
        await self._enums(sheet, shown)
        if "money" in names:
            await self._money(sheet, amounts, found, lookup)
        if "number" in names:
            take_numbers(sheet, names["number"], found)
        doubt_bare_hour(sheet, names, found)
        for name in names.get("boolean", []):
            take_switch(sheet, name)
        for name in names.get("text", []):
            free_text.take_what_remains(sheet, name, only_one=len(names["text"]) == 1)
        await self._what_is_left(sheet, context, found)
        sheet.reading.rest = sheet.scan.text
        return sheet.reading

    def has_amount(self, text: str, language: str) -> bool:
        return any(each.kind == "money" for each in self.quantities.find(normalised(text), now(), language=language))

    def _quantities(self, sheet: Sheet, context: CallContext) -> list[Quantity]:
        expected = [cast(Kind, kind) for kind in QUANTITIES if kind in self._names[sheet.tool.name]]
        ahead = self._workspace.proposes(sheet.tool)
        return self.quantities.find(sheet.scan.text, now(), language=context.language, ahead=ahead, expected=expected)

    async def _tag(self, sheet: Sheet, context: CallContext, found: Sequence[Quantity]) -> None:
        pieces = await self._tagger.pieces(sheet.text, context)
        sheet.tags = self._tagger.tags(sheet.tool, pieces, hints_for(sheet, found))

    async def _references(
        self, sheet: Sheet, context: CallContext, lookup: Lookup, shown: Shown, found: Sequence[Quantity]
    ) -> None:
        names, scan, asked = self._names[sheet.tool.name], sheet.scan, sheet.asked
        if "reference" not in names:
            return
        dated = [each for kind in ("date", "time", "email") for each in of_kind(sheet, found, kind)]
        with scan.hiding([(e.start, e.end) for e in dated if re.search(r"[\d@]", sheet.text[e.start : e.end])]):
            for name in names["reference"]:
                if asked not in (None, name) and not re.search(r"[A-Za-z]-?\d{3}", scan.text):
                    continue
                ignored, counts = self.vocabulary.own_words(sheet.tool), "number" in names or "money" in names
                parameter = sheet.tool.parameters[name]
                references = References(name, parameter, partial(lookup, name), self.words, ignored, counts)
                reference = await references.find(scan, shown.get(name, []))
                if "date" not in names and (reference.among or (asked == name and not reference)):
                    named = self.quantities.names_day(normalised(sheet.text), now(), context.language)
                    reference = await references.on_day(reference, named)
                if reference:
                    sheet.reading.references[name] = reference

    async def _enums(self, sheet: Sheet, shown: Shown) -> None:
        tool, scan, reading, asked = sheet.tool, sheet.scan, sheet.reading, sheet.asked
        names = self._names[tool.name].get("enum", [])
        for name in names:
            assign(sheet, rivals_of(tool, name), by_phrase(scan.text, tool.parameters[name].enum or {}))
        for name in (name for name in names if name not in reading.values and name not in reading.unclear):
            parameter, said = tool.parameters[name], None
            if asked == name and (choice := by_position(scan, shown.get(name, []), self.words)):
                reading.values[name] = choice.value
            elif asked == name and not reading.values:
                said = scan.text
            elif asked is None and parameter.needed and name not in sheet.known and not sheet.is_taught(name):
                # The request's own words would pick a value too: "the carrier" is close to any carrier.
                said = " ".join(self.vocabulary.other_words(scan.text, self.vocabulary.own_words(tool), "request"))
            if said and (value := await self._meanings.closest(said, parameter.enum or {}, asked=asked == name)):
                reading.values[name], sheet.is_spent = value, asked == name

    async def _money(
        self, sheet: Sheet, amounts: asked_amounts.Amounts, found: Sequence[Quantity], lookup: Lookup
    ) -> None:
        names, things = self._names[sheet.tool.name], list[Candidate]()
        if not amounts.asked:
            bare = asked_amounts.bare_amounts(sheet, names["money"], found, has_counts="number" in names)
            more = asked_amounts.without_excluded(sheet, bare)
            amounts.asked, amounts.set_aside = more.asked, amounts.set_aside or more.set_aside
            amounts.deducted |= more.deducted
        asked_amounts.set_told_apart(sheet, names["money"], amounts)
        if amounts.told and not amounts.asked:  # the thing's own price casts no doubt
            references = sheet.reading.references
            things = [c for n, each in references.items() for c in await lookup(n) if str(c.value) in each.values]
        asked_amounts.take_amount(sheet, names["money"], amounts, things)

    async def _what_is_left(self, sheet: Sheet, context: CallContext, found: Sequence[Quantity]) -> None:
        """Values that were stated and not understood, and wishes."""
        tool, names = sheet.tool, self._names[sheet.tool.name]
        unread = (name for kind in PARSED for name in names.get(kind, []) if name not in sheet.reading.values)
        skippable = [name for name in unread if not tool.parameters[name].needed or name in sheet.known]
        # A read that takes a filter would seem to have applied the others too.
        heeds = self._workspace.proposes(tool) or bool(names.keys() - {"reference", "message"})
        if sheet.is_spent or not (heeds or skippable) or not wishes.may_hold_wishes(sheet):
            return
        if skippable and not sheet.tags:
            await self._tag(sheet, context, found)
        for name in skippable:
            _doubt_if_spoken_of(sheet, name)
        if heeds:
            pieces = sheet.tags.pieces if sheet.tags else await self._tagger.pieces(sheet.text, context)
            sheet.reading.left_out = wishes.left_out(sheet, self._tagger.wishes(pieces), found)


def _doubt_if_spoken_of(sheet: Sheet, name: str) -> None:
    """So that it neither falls to its default nor keeps a value that was meant to change."""
    spans = [(mark.start, mark.end) for mark in sheet.marks(name) if mark.confidence >= LIKELY]
    if sheet.is_taught(name) and kind_of(sheet.tool.parameters[name]) in ("enum", "boolean"):
        words = (word.span() for word in WORD.finditer(sheet.scan.text[:LONGEST].lower()))
        spans += [span for span in words if sheet.share(name, *span) >= SUSPECT]
    for span in (span for span in spans if wishes.is_new(sheet, *span)):
        sheet.reading.unclear.add(name)
        sheet.scan.blank(*span)


def _typed_and_plain(text: str) -> tuple[str, str]:
    """The second has plain characters for full-width and typographic ones, each in the same place."""
    if text.isascii():
        return text, text
    if not unicodedata.is_normalized("NFC", text):
        text = nfkc(text)
    return text, "".join(plain if len(plain := normalised(typed)) == 1 else typed for typed in text)

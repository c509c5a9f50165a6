"""Reads what one message says of one tool's parameters."""

import re
from collections import Counter
from collections.abc import Awaitable, Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from supervisor.dialogue.state import Choice
from supervisor.encoder.batching import BatchedEncoder
from supervisor.languages import remark_files
from supervisor.languages.text import WORD, normalised, stem, stems
from supervisor.store.records import now
from supervisor.understanding.values.amounts import BARE, Amounts
from supervisor.understanding.values.asked_amounts import Sorted, without_excluded, without_told
from supervisor.understanding.values.candidates import Candidate, by_position
from supervisor.understanding.values.dates import Dates
from supervisor.understanding.values.free_text import answered_value, found_text, on_one_line
from supervisor.understanding.values.identifiers import shape_of
from supervisor.understanding.values.meanings import Meanings, by_phrase
from supervisor.understanding.values.references import Reference, References
from supervisor.understanding.values.scan import Scan
from supervisor.workspace import Workspace
from supervisor.workspace.loading import read_examples
from supervisor.workspace.parameters import Parameter
from supervisor.workspace.tools import Tool

Lookup = Callable[[str], Awaitable[list[Candidate]]]
EVERYDAY = 4
"""How often a word must stand in the examples of remarks."""


@dataclass
class Reading:
    values: dict[str, Any] = field(default_factory=dict)
    references: dict[str, Reference] = field(default_factory=dict)
    unclear: set[str] = field(default_factory=set)
    currency: str | None = None
    rest: str = ""
    """The words that gave no value."""

    def __bool__(self) -> bool:
        return bool(self.values or self.references or self.unclear)


def kind_of(parameter: Parameter) -> str:
    if parameter.from_message:
        return "message"
    if parameter.enum:
        return "enum"
    is_id = parameter.type in ("string", "integer") and shape_of(parameter.example) and len(parameter.example or "") > 3
    if parameter.listed_by or (is_id and not parameter.find):
        return "reference"
    return {"string": "text", "integer": "number"}.get(parameter.type, parameter.type)


class ValueReader:
    def __init__(self, workspace: Workspace, encoder: BatchedEncoder) -> None:
        words = workspace.words
        self.words, self.dates = words, Dates(words)
        self._amounts, self._meanings = Amounts(words), Meanings(encoder)
        self._familiar: dict[str, set[str]] = {}
        self._of_the_business: set[str] = set()

    async def read(
        self,
        tool: Tool,
        text: str,
        lookup: Lookup,
        shown: Mapping[str, Sequence[Choice]],
        known: Collection[str],
        asked: str | None = None,
    ) -> Reading:
        """Values that mark themselves go first, so that a house number or a price is never taken for an id."""
        names: dict[str, list[str]] = {}
        for name, parameter in tool.parameters.items():
            names.setdefault(kind_of(parameter), []).append(name)
        text = on_one_line(text, self.words) if any(each.find for each in tool.parameters.values()) else text
        reading, scan = Reading(), Scan(text)
        for name in names.get("text", []):
            if value := found_text(scan, tool.parameters[name], self.words, only_one=len(names["text"]) == 1):
                reading.values[name] = value
        scan = Scan(normalised(scan.text))
        today = now().date()
        dates = (
            self.dates.all(scan, today, ahead=bool(tool.action))
            if "date" in names
            else self.dates.calendar(scan, today)
        )
        _assign(reading, names.get("date", []), dates, asked)
        amounts = without_excluded(scan, self._amounts.marked(scan), self.words)
        for name in names.get("reference", []):
            if asked in (None, name) or re.search(r"[A-Za-z]-?\d{3}", scan.text):
                ignored, counts = self.own_words(tool), "number" in names or "money" in names
                references = References(name, tool.parameters[name], partial(lookup, name), self.words, ignored, counts)
                found = await references.find(scan, shown.get(name, []))
                if "date" not in names and (found.among or (asked == name and not found)):
                    found = await references.on_day(found, self.dates.naming(normalised(text), today))
                if found:
                    reading.references[name] = found
        for name in names.get("enum", []):
            parameter = tool.parameters[name]
            if values := by_phrase(scan, parameter.enum or {}, self.words):
                _assign(reading, [name], values, asked)
            elif asked == name and (choice := by_position(scan, shown.get(name, []), self.words)):
                reading.values[name] = choice.value
            elif asked == name or (asked is None and parameter.needed and name not in known):
                # The request's own words would pick a value too: "the carrier" is close to any carrier.
                said = scan.text if asked else " ".join(self.other_words(scan.text, self.own_words(tool), "request"))
                if value := await self._meanings.closest(said, parameter.enum or {}, asked=asked == name):
                    reading.values[name] = value
        if "money" in names:
            if not amounts.asked and "number" not in names:
                amounts.asked = self._amounts.bare(scan)
                amounts.set_aside |= self._amounts.spelled_out(scan.text)
            if asked not in names["money"] or len(amounts.asked) > 1:
                amounts = without_told(amounts, scan.text, self.words, partial(self._is_story, tool))
            if amounts.told and not amounts.asked:  # the thing's own price casts no doubt
                things = [c for n, r in reading.references.items() for c in await lookup(n) if str(c.value) in r.values]
                amounts.told = [a for a in amounts.told if not (a.value and any(c.has_amount(a.value) for c in things))]
            self._money(reading, scan, names["money"], amounts, asked, known)
        if "number" in names:
            _assign(reading, names["number"], self._numbers(scan), asked)
        reading.rest = scan.text
        return reading

    def answer(self, parameter: Parameter, text: str) -> Any:
        """The whole message as the value that was asked for. None where it cannot be one."""
        if parameter.type == "boolean":
            yes, no = self.words.has("yes", text), self.words.has("no", text)
            return yes if yes != no else None
        return answered_value(text, parameter, self.words)

    def has_amount(self, text: str) -> bool:
        return bool(self._amounts.marked(Scan(normalised(text))))

    def own_words(self, tool: Tool) -> set[str]:
        """The stems of what a request for this tool usually says, whatever thing it is about."""
        if tool.name not in self._familiar:
            described = [tool.name.replace("_", " "), tool.description, *(tool.title or {}).values(), *tool.parameters]
            usage = Counter(word for text in tool.examples for word in stems(text))
            common = {word for word, count in usage.items() if count >= max(3, 0.025 * len(tool.examples))}
            self._familiar[tool.name] = stems(" ".join(described).replace("_", " ")) | common
        return self._familiar[tool.name]

    def reply_words(self, tool: Tool) -> set[str]:
        """The stems of what its answer speaks of."""
        return stems(" ".join([tool.description, *(tool.reply or {}).values()]).replace("_", " "))

    def familiar_words(self, workspace: Workspace) -> set[str]:
        """The stems that are everyday words or the business's own, and name no one thing of a customer's."""
        if not self._of_the_business:
            usage = Counter(word for file in remark_files() for text in read_examples(file) for word in stems(text))
            self._of_the_business = {word for word, count in usage.items() if count >= EVERYDAY}
            for tool in workspace.tools.values():
                self._of_the_business |= self.own_words(tool) | self.reply_words(tool)
        return self._of_the_business

    def other_words(self, text: str, known: set[str], *concepts: str) -> list[str]:
        """The words that are neither known, nor filler, nor of these concepts."""
        for concept in concepts:
            text = self.words.pattern(concept).sub(" ", text)
        filler = self.words.pattern("filler")
        return [word for word in WORD.findall(text.lower()) if stem(word) not in known and filler.sub("", word)]

    def _is_story(self, tool: Tool, clause: str) -> bool:
        naming = " ".join([tool.name, *(tool.title or {}).values(), *tool.parameters]).replace("_", " ")
        named = set(map(stem, self.other_words(naming, set(), "light_verb")))
        asks = self.words.has("request", clause) or not named.isdisjoint(stems(clause))
        return not asks and bool(self.other_words(clause, set(), "correction", "polite", "follow_up", "settling"))

    def _money(
        self, reading: Reading, scan: Scan, names: list[str], amounts: Sorted, asked: str | None, known: Collection[str]
    ) -> None:
        """Where money is spoken of but no amount is plainly asked for, neither that nor the whole is assumed."""
        has, name = self.words.has, asked if asked and asked in names else names[0]
        _assign(reading, names, [amount.value for amount in amounts.asked], asked)
        reading.currency = next((amount.currency for amount in amounts.asked if amount.currency), None)
        whole = self.words.pattern("whole" if asked == name else "in_full").search(scan.text)
        not_whole = whole and scan.rules_out(whole, self.words)
        doubtful = has("part", scan.text) or not_whole or ((amounts.set_aside or amounts.told) and not whole)
        if has("proportion", scan.text) or amounts.deducted or (doubtful and not amounts.asked):
            reading.values.pop(name, None)
            reading.unclear.add(name)
        elif whole and not amounts.asked and (asked == name or name in known):
            reading.values[name] = None
            scan.take(whole)

    def _numbers(self, scan: Scan) -> list[Any]:
        digits = [scan.take(match) for match in BARE.finditer(scan.text)]
        spelled = {word: n for word, n in self.words.table("numerals").items() if word.isascii() and n > 1}
        if not digits:
            return [spelled[scan.take(m).lower()] for m in WORD.finditer(scan.text) if m[0].lower() in spelled]
        return [re.sub(r",(?=\d{3}(?!\d))", "", number) for number in digits]


def _assign(reading: Reading, names: list[str], values: Sequence[Any], asked: str | None) -> None:
    """Values go to parameters in order. Where their numbers differ, which is whose is unclear."""
    values = list(dict.fromkeys(values)) if len(names) == 1 else values
    names = [asked] if asked in names and len(values) == 1 else names
    if names and values and (len(values) > len(names) or None in values):
        reading.unclear.add(names[0])
    elif names:
        reading.values |= zip(names, values, strict=False)

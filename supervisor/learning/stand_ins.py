"""Puts made-up values in place of personal ones, so that a text still reads as a message and can teach the tagger."""

import re
import string
from collections.abc import Mapping
from dataclasses import dataclass, field
from random import Random

from supervisor.conversations.cards import MASK
from supervisor.languages.folder import BASE
from supervisor.languages.text import any_of, stands_alone
from supervisor.learning.names import Names
from supervisor.store.records import now
from supervisor.understanding.quantities import Quantities
from supervisor.understanding.tagging.pieces import Span
from supervisor.understanding.values.kinds import kind_of
from supervisor.workspace.tools import Tool

LINK = re.compile(r"(?:https?://|www\.)\S+|(?<!\S)@\w+", re.IGNORECASE)
CODE = re.compile(r"[A-Za-z\d]+(?:_[A-Za-z\d]+)*")
ID_PREFIX = re.compile(r"[A-Za-z]{2,4}(?=[-_#]?\d{3,30}$)")
LONG_NUMBER = re.compile(r"(?<![A-Za-z\d])(?:[A-Za-z]{2,4}[-_#]?\d{3,30}|\d(?:[ ()./-]{0,2}\d){6,40})(?![A-Za-z\d])")
"""An id, or a phone number in its groups."""
YEAR = re.compile(r"\d{4}|\d\d?[./-]\d\d?[./-]\d\d")


@dataclass
class Draft:
    """A text, and what is to stand in some of its places. The first to claim a place has it."""

    text: str
    language: str
    chance: Random
    swaps: dict[Span, str] = field(default_factory=dict)

    def is_free(self, start: int, end: int) -> bool:
        return not any(start < last and end > first for first, last in self.swaps)

    def swap(self, start: int, end: int, words: str) -> None:
        if self.is_free(start, end):
            self.swaps[start, end] = words

    def written(self) -> str:
        text = self.text
        for (start, end), words in sorted(self.swaps.items(), reverse=True):
            text = text[:start] + words + text[end:]
        return text


class StandIns:
    def __init__(self, names: Names, quantities: Quantities) -> None:
        self._names, self._quantities = names, quantities

    async def replaced(
        self, draft: Draft, user: str, tool: Tool | None, places: Mapping[str, list[Span]]
    ) -> tuple[str, dict[str, list[str]]]:
        """The new text, and the words that now stand in the places of the tool's arguments."""
        text = draft.text
        for name, spans in places.items():
            for start, end in spans:
                assert tool
                draft.swap(start, end, self._for_argument(draft, tool, name, text[start:end]))
        for link in LINK.finditer(text):
            draft.swap(*link.span(), "@example" if link[0][0] == "@" else "https://example.com")
        self._swap_quantities(draft)
        for number in LONG_NUMBER.finditer(text):
            draft.swap(*number.span(), _scrambled(number[0], draft.chance))
        for own in re.finditer(any_of([user]), text, re.IGNORECASE) if len(user) > 2 else ():
            draft.swap(*own.span(), self._any(draft, "person"))
        for start, end in await self._names.found_in(text, draft.language, draft.is_free):
            if text[start:end].isalpha() or not CODE.fullmatch(text[start:end]):
                draft.swap(start, end, self._any(draft, _kind_like(text[start:end])))
        for code in CODE.finditer(text):
            if code[0][1:] and any(character.isdigit() or character == "_" for character in code[0]):
                draft.swap(*code.span(), _scrambled(code[0], draft.chance))
        words = {name: [draft.swaps[each] for each in spans if each in draft.swaps] for name, spans in places.items()}
        return draft.written(), words

    def _swap_quantities(self, draft: Draft) -> None:
        """Amounts and times stay as they are, and so does a day with no year, which is no birthday."""
        for found in self._quantities.find(draft.text, now(), language=draft.language):
            said = draft.text[found.start : found.end]
            if found.kind == "email":
                draft.swap(found.start, found.end, self._any(draft, "email"))
            elif found.kind in ("date", "datetime") and YEAR.search(said):
                draft.swap(found.start, found.end, self._any(draft, "date"))
            elif found.kind != "number" and found.value is not None:
                draft.swap(found.start, found.end, said)

    def _for_argument(self, draft: Draft, tool: Tool, name: str, said: str) -> str:
        parameter, kind = tool.parameters[name], kind_of(tool.parameters[name])
        if not parameter.sensitive and kind == "reference":
            return _scrambled(said, draft.chance)
        if not (parameter.sensitive or kind in ("text", "email") or (kind == "date" and YEAR.search(said))):
            return said
        given = [words for each in [*tool.requests, *tool.answers] for words in (each.arguments or {}).get(name, [])]
        if alike := [words for words in given if words != said and stands_alone(words) == stands_alone(said)]:
            return draft.chance.choice(alike)
        if kind in ("email", "date"):
            return self._any(draft, kind)
        if said == MASK or kind != "text":
            return _scrambled(parameter.example or "0000", draft.chance)
        return parameter.example or self._any(draft, _kind_like(said))

    def _any(self, draft: Draft, kind: str) -> str:
        if kind == "email":
            return f"customer{draft.chance.randrange(100)}@example.com"
        own, english = (self._names.stock.get((language, kind), []) for language in (draft.language, BASE))
        whole = [each for each in own if kind != "address" or (_kind_like(each) == kind and each.count(" ") > 1)]
        return draft.chance.choice(whole or english)


def _kind_like(said: str) -> str:
    return "address" if any(map(str.isdigit, said)) else "person"


def _scrambled(code: str, chance: Random) -> str:
    """Of the same shape. The letters that all ids of a kind begin with stay, and so does a number's unit."""
    kept = found.end() if (found := ID_PREFIX.match(code)) else 0
    has_unit = re.fullmatch(r"\d{1,3}[A-Za-z]{1,8}", code)

    def other(character: str) -> str:
        if character.isdigit():
            return chance.choice([digit for digit in "123456789" if digit != character])
        if has_unit or not character.isalpha():
            return character
        return chance.choice(string.ascii_uppercase if character.isupper() else string.ascii_lowercase)

    return code[:kept] + "".join(map(other, code[kept:]))

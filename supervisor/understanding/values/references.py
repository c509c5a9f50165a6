"""Finds which thing a message is about. An id that the customer names is never swapped for another."""

import re
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise

from supervisor.dialogue.state import Choice
from supervisor.languages import Words
from supervisor.understanding.values import identifiers
from supervisor.understanding.values.candidates import Candidate, by_name, by_position, by_price, by_recency, by_trait
from supervisor.understanding.values.identifiers import Named, compact
from supervisor.understanding.values.scan import Scan
from supervisor.workspace.parameters import Parameter

Lookup = Callable[[], Awaitable[list[Candidate]]]


@dataclass(frozen=True)
class Reference:
    values: list[str] = field(default_factory=list)
    """Each is meant."""
    among: list[str] = field(default_factory=list)
    """One of these is meant."""
    unknown: str | None = None
    """Something was named that is not to be found."""
    ruled_out: bool = False

    def __bool__(self) -> bool:
        return bool(self.values or self.among or self.unknown or self.ruled_out)


def noun_of(name: str) -> str:
    return re.sub(r"[_ ]?(?:id|ID|Id|no|number|code)$", "", name).replace("_", " ") or name


@dataclass
class References:
    name: str
    parameter: Parameter
    lookup: Lookup
    words: Words
    ignored: Collection[str]
    """The stems of words that belong to the request, and so name no candidate."""
    takes_numbers: bool
    """Whether a small number could be another parameter's."""

    async def find(self, scan: Scan, shown: Sequence[Choice]) -> Reference:
        shape = identifiers.shape_of(self.parameter.example)
        if named := identifiers.with_prefix(scan, shape[0]) if shape else []:
            return self._settle(scan, [*named, *self._listed_after(scan, named, shape[0] if shape else "")])
        if (
            self.words.has("position", scan.text)
            and not any(str(c.value) in re.findall(r"\d+", scan.text) for c in shown)
            and (choice := by_position(scan, shown, self.words))
        ):
            return Reference([str(choice.value)])
        candidates = await self.lookup()
        shape = shape or next((identifiers.shape_of(str(candidate.value)) for candidate in candidates), None)
        if named := self._by_id(scan, candidates, shape):
            return self._settle(scan, named)
        names = by_name(scan, candidates, self.ignored, self.words)
        if stranger := self._stranger(scan, None if candidates else shape, names):
            return stranger
        if names:
            return self._settle_names(scan, names, candidates)
        if not self.words.has("oldest", scan.text) and (choice := by_position(scan, shown, self.words)):
            return Reference([str(choice.value)])
        recent = by_recency(scan, candidates, self.words) or by_price(scan, candidates, self.words)
        if recent:
            return Reference([str(recent.value)])
        alike = [str(candidate.value) for candidate in by_trait(scan, candidates, self.words)]
        return Reference(among=alike) if alike[1:] else Reference(alike)

    async def on_day(self, found: Reference, named: Callable[[date], bool]) -> Reference:
        """Settles a doubt by a date in the candidates' rows: "the one on the 31st"."""
        pool = [c for c in await self.lookup() if not found.among or str(c.value) in found.among]
        fitting = [str(candidate.value) for candidate in pool if any(map(named, candidate.days()))]
        return Reference(fitting) if len(fitting) == 1 else found

    def _by_id(self, scan: Scan, candidates: list[Candidate], shape: tuple[str, int] | None) -> list[Named]:
        prefix = shape[0] if shape else ""
        known = {compact(candidate.value): str(candidate.value) for candidate in candidates}
        named = identifiers.with_prefix(scan, prefix)
        for match in re.finditer(r"[A-Za-z\d][A-Za-z\d_-]*", scan.text):
            if not match[0].isdigit() and compact(match[0]) in known and not match[0].isalpha():
                named.append(Named(known[compact(scan.take(match))], *match.span()))
        by_digits = {re.sub(r"\D", "", value).lstrip("0"): value for value in known.values()}
        numbers = identifiers.numbers(scan, noun_of(self.name), self.words)
        for match, marked in numbers:
            value = by_digits.get(match[0].lstrip("0")) if len(by_digits) == len(known) else None
            ends = not self.takes_numbers and not scan.after(match).strip(" .?!")
            alone = match is numbers[-1][0] and scan.text.strip(" .#") == match[0]
            if (value and (marked or alone or len(match[0]) >= 3 or ends)) or (
                shape and (marked or alone) and len(match[0]) >= min(shape[1], 3)
            ):
                named.append(Named(value or prefix + match[0], *match.span()))
                scan.take(match)
        return [*named, *self._listed_after(scan, named, prefix)] if shape else named

    def _listed_after(self, scan: Scan, named: list[Named], prefix: str) -> list[Named]:
        """The 1002 of "AB-1001 and 1002"."""
        more: list[Named] = []
        text, ahead = scan.text, sorted(named, key=lambda entry: -entry.end)
        for match, _ in identifiers.numbers(Scan(text), noun_of(self.name), self.words):
            earlier = None
            while ahead and ahead[-1].end <= match.start():
                earlier = ahead.pop()
            if earlier and len(match[0]) == len(re.sub(r"\D", "", earlier.value)) >= 3:
                if self.words.has("list_joiner", text[earlier.end : match.start()].rstrip("#")):
                    more.append(Named(prefix + scan.take(match), *match.span()))
                    ahead.append(more[-1])
        return more

    def _stranger(self, scan: Scan, shape: tuple[str, int] | None, names: list[list[Named]]) -> Reference | None:
        """Something that looks like an id but is none of the candidates'. With a `shape`, it is tried as one."""
        if (code := identifiers.CODE.search(scan.text)) and (not names or "-" in code[0]):
            return Reference(unknown=scan.take(code))
        for match, _ in identifiers.numbers(scan, noun_of(self.name), self.words) if not names else ():
            if len(match[0]) >= 4:
                digits = scan.take(match)
                return Reference([shape[0] + digits]) if shape else Reference(unknown=digits)
        return None

    def _settle_names(self, scan: Scan, names: list[list[Named]], candidates: list[Candidate]) -> Reference:
        if all(len(fits) == 1 for fits in names):
            return self._settle(scan, [fits[0] for fits in names])
        common = set.intersection(*({entry.value for entry in fits} for fits in names))
        possible = common or {entry.value for fits in names for entry in fits}
        fitting = [candidate for candidate in candidates if str(candidate.value) in possible]
        if chosen := fitting[0] if len(fitting) == 1 else by_recency(scan, fitting, self.words):
            return Reference([str(chosen.value)])
        return Reference(among=[str(candidate.value) for candidate in fitting])

    def _settle(self, scan: Scan, named: list[Named]) -> Reference:
        meant = identifiers.wanted(scan, named, self.words)
        gaps = [scan.text[first.end : second.start] for first, second in pairwise(meant)]
        if all(self.words.has("list_joiner", gap) for gap in gaps):
            return Reference([entry.value for entry in meant], ruled_out=not meant)
        return Reference(among=[entry.value for entry in meant])

"""Finds which things a message is about. What the customer names is never swapped for something like it."""

import re
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise

from supervisor.dialogue.state import Choice
from supervisor.languages import Words
from supervisor.understanding.values import identifiers
from supervisor.understanding.values.candidates import Candidate, by_position, by_price, by_recency, by_trait, is_cut
from supervisor.understanding.values.identifiers import Named, compact, is_code
from supervisor.understanding.values.lists import Listed, ListReader
from supervisor.understanding.values.naming import Mention, Names, is_joined
from supervisor.understanding.values.places import by_places
from supervisor.understanding.values.scan import Scan
from supervisor.workspace.parameters import Parameter

Lookup = Callable[[], Awaitable[list[Candidate]]]
Shape = tuple[str, int] | None
LONGEST_QUOTED = 80


@dataclass(frozen=True)
class Reference:
    values: list[str] = field(default_factory=list)
    """Each is meant."""
    among: list[str] = field(default_factory=list)
    """One of these is meant. A single one is offered."""
    unknown: str | None = None
    """Something was named that is not to be found."""
    ruled_out: bool = False
    listed: Listed | None = None
    """For a parameter that takes a list: what is to become of it."""

    def __bool__(self) -> bool:
        return bool(self.values or self.among or self.unknown or self.ruled_out or self.listed)


def noun_of(name: str) -> str:
    return re.sub(r"[_ ]?(?:ids?|IDs?|Ids?|no|number|code)$", "", name).replace("_", " ") or name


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
        if self.parameter.many:
            return await self._several(scan, shown)
        text, shape = scan.text, identifiers.shape_of(self.parameter.example)
        if named := identifiers.with_prefix(scan, shape[0]) if shape else []:
            return self._settle(scan, _mentions([*named, *self._listed_after(scan, named, shape[0] if shape else "")]))
        if (
            self.words.has("position", scan.text)
            and not any(str(c.value) in re.findall(r"\d+", scan.text) for c in shown)
            and (choice := by_position(scan, shown, self.words))
        ):
            return Reference([str(choice.value)])
        if (places := by_places(text, shown, self.words, self.ignored, numbers=not self.takes_numbers))[1:]:
            return self._settle(scan, _taken(scan, places))
        candidates = await self.lookup()
        ids, names = self._named(scan, candidates)
        if ids:
            joined = [name for name in names if any(self._are_joined(text, name, each) for each in ids[:8])]
            return self._settle_names(scan, text, [*ids, *joined], candidates) if joined else self._settle(scan, ids)
        if stranger := self._stranger(scan, None if candidates else shape, names):
            return stranger
        return self._settle_names(scan, text, names, candidates) if names else self._described(scan, shown, candidates)

    async def on_day(self, found: Reference, named: Callable[[date], bool]) -> Reference:
        """Settles a doubt by a date in the candidates' rows: "the one on the 31st"."""
        candidates, among = await self.lookup(), set(found.among)
        if found.unknown or found.listed or len(among) == 1 or is_cut(candidates):
            return found
        pool = [candidate for candidate in candidates if not among or str(candidate.value) in among]
        fitting = [str(candidate.value) for candidate in pool if any(map(named, candidate.days()))]
        return Reference(fitting) if len(fitting) == 1 else found

    async def _several(self, scan: Scan, shown: Sequence[Choice]) -> Reference:
        text, candidates = scan.text, await self.lookup()
        mentions = _taken(scan, by_places(text, shown, self.words, self.ignored, numbers=not self.takes_numbers))
        ids, names = self._named(scan, candidates, in_a_list=True)
        if candidates and not is_cut(candidates):  # the tool would act on the rest, and pass over this one
            known = {str(candidate.value) for candidate in candidates}
            ids = [each if each.values[0] in known else Mention(each.start, each.end, ()) for each in ids]
        reader = ListReader(scan, text, candidates, shown, self.ignored, self.words)
        if listed := reader.read([*mentions, *ids, *names]):
            return Reference(listed.wanted, listed.among, listed.unknown, listed=listed)
        return self._stranger(scan, None, []) or self._described(scan, shown, candidates)

    def _named(
        self, scan: Scan, candidates: list[Candidate], *, in_a_list: bool = False
    ) -> tuple[list[Mention], list[Mention]]:
        """Takes ids and names. A bare number comes last, since it may be part of a name."""
        shapes = map(identifiers.shape_of, [self.parameter.example, *(str(each.value) for each in candidates[:1])])
        shape = next(filter(None, shapes), None)
        ids = self._by_code(scan, candidates)
        prefixed = identifiers.with_prefix(scan, shape[0]) if shape else []
        unnamed = Scan(scan.text)  # no name is made of the pieces of a code
        for match in identifiers.CODE.finditer(scan.text):
            if is_code(match[0]) and not match[0][1:4].islower():
                unnamed.take(match)
        names = Names(unnamed.text, candidates, self.ignored, self.words).mentions(takes_numbers=self.takes_numbers)
        values = {str(candidate.value) for candidate in candidates}
        names = _taken(
            scan,
            [
                name
                for name in names
                if scan.text[name.start : name.end] not in values or not scan.text[name.start].isdigit()
            ],
        )
        numbered = [*prefixed, *self._by_number(scan, candidates, shape, in_a_list)]
        numbered += self._listed_after(scan, numbered, shape[0]) if shape else []
        return [*ids, *_mentions(numbered)], names

    def _by_code(self, scan: Scan, candidates: list[Candidate]) -> list[Mention]:
        holders: dict[str, list[str]] = {}
        for candidate in candidates:
            for code in candidate.codes:
                holders.setdefault(code, []).append(str(candidate.value))
        found = []
        for pattern in (identifiers.SPACED, identifiers.MIXED):
            known = [match for match in pattern.finditer(scan.text) if compact(match[0]) in holders]
            found += _taken(scan, [Mention(*match.span(), tuple(holders[compact(match[0])])) for match in known])
        return found

    def _by_number(self, scan: Scan, candidates: list[Candidate], shape: Shape, in_a_list: bool) -> list[Named]:
        by_digits = {re.sub(r"\D", "", str(each.value)).lstrip("0"): str(each.value) for each in candidates}
        if len(by_digits) < len(candidates) or any(not identifiers.shape_of(each) for each in by_digits.values()):
            by_digits = {}
        named, noun = [], noun_of(self.name)
        foreign = {match.start(2) for match in self._foreign(scan.text)}
        numbers = identifiers.numbers(scan, noun, self.words)
        is_alone = scan.text.strip(" .#").isdigit()
        for match, marked in numbers:
            value, after = by_digits.get(match[0].lstrip("0")), scan.after(match)
            in_list = in_a_list and self.words.has("between_things", after)
            ends = not self.takes_numbers and (in_list or not after.strip(" .?!"))
            is_known = value and (marked or is_alone or len(match[0]) >= 3 or ends)
            has_shape = shape and (marked or is_alone or (in_a_list and ends)) and len(match[0]) >= min(shape[1], 3)
            if (is_known or has_shape) and match.start() not in foreign:
                named.append(Named(value or (shape[0] if shape else "") + match[0], *match.span()))
                scan.take(match)
        return named

    def _foreign(self, text: str) -> list[re.Match[str]]:
        """Codes of another kind that are typed with a space: the digits of "XYZ 1002" are no id of ours."""
        spaced = identifiers.SPACED.finditer(text) if not text.isupper() else ()
        return [m for m in spaced if m[1].isupper() and m[1][1:] and not self._is_a_word(m[1].lower())]

    def _is_a_word(self, word: str) -> bool:
        return word in self.ignored or word == noun_of(self.name) or self.words.has("filler", word)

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

    def _stranger(self, scan: Scan, shape: Shape, names: list[Mention]) -> Reference | None:
        """Something that looks like an id but is none of the candidates'. With a `shape`, it is tried as one."""
        codes = [*self._foreign(scan.text), *identifiers.CODE.finditer(scan.text)]
        codes = [code for code in codes if not (names and identifiers.MEASURE.fullmatch(code[0]))]
        if not names:
            codes += [match for match in identifiers.MIXED.finditer(scan.text) if match[0][3:] and is_code(match[0])]
        if codes := [code for code in codes if not code[0].isdigit()]:
            named = list(dict.fromkeys(value for name in names for value in name.values))
            return Reference(among=named, unknown=scan.take(codes[0])[:LONGEST_QUOTED])
        for match, _ in identifiers.numbers(scan, noun_of(self.name), self.words) if not names else ():
            if len(match[0]) >= 4:
                digits = scan.take(match)
                return Reference([shape[0] + digits]) if shape else Reference(unknown=digits)
        return None

    def _described(self, scan: Scan, shown: Sequence[Choice], candidates: list[Candidate]) -> Reference:
        words = self.words
        is_oldest = words.has("oldest", scan.text)
        if not is_oldest and (choice := by_position(scan, shown, words)):
            return Reference([str(choice.value)])
        if picked := by_recency(scan, candidates, words) or by_price(scan, candidates, words):
            return Reference([str(picked.value)])
        alike = [str(candidate.value) for candidate in by_trait(scan, candidates, words)]
        if alike[1:] or is_cut(candidates):
            by_the_whole = is_oldest or words.has("cheapest", scan.text) or words.has("dearest", scan.text)
            return Reference(among=alike, ruled_out=by_the_whole and is_cut(candidates))
        return Reference(alike)

    def _settle_names(self, scan: Scan, text: str, names: list[Mention], candidates: list[Candidate]) -> Reference:
        if not (names := self._wanted(scan, names)):
            return Reference(ruled_out=True)
        is_sure = all(name.is_sure for name in names) and not is_cut(candidates)
        if is_sure and all(len(name.values) == 1 for name in names):
            return self._settle(scan, names)
        is_list = any(is_joined(text, first, second, self.words) for first, second in pairwise(names))
        common = set() if is_list else set.intersection(*(set(name.values) for name in names))
        possible = common or {value for name in names for value in name.values}
        fitting = [candidate for candidate in candidates if str(candidate.value) in possible]
        if is_sure and not is_list:
            if chosen := fitting[0] if len(fitting) == 1 else by_recency(scan, fitting, self.words):
                return Reference([str(chosen.value)])
        unknown = next((text[name.start : name.end][:LONGEST_QUOTED] for name in names if name.fit == "rival"), None)
        return Reference(among=[str(candidate.value) for candidate in fitting], unknown=unknown)

    def _settle(self, scan: Scan, named: list[Mention]) -> Reference:
        meant = list({each.values: each for each in self._wanted(scan, named)}.values())
        meant.sort(key=lambda each: each.start)
        values = [value for each in meant for value in each.values]
        if len(values) == len(meant) and all(is_joined(scan.text, *pair, self.words) for pair in pairwise(meant)):
            return Reference(values, ruled_out=not meant)
        return Reference(among=values)

    def _wanted(self, scan: Scan, named: list[Mention]) -> list[Mention]:
        """Leaves out those that the customer rules out, as in "not 1002"."""
        text, has = scan.text, self.words.has
        return [
            each
            for each in sorted(named, key=lambda each: each.start)
            if not has("excluded_before", text[max(each.start - 30, 0) : each.start].rstrip() + " ")
            and not has("excluded_after", text[each.end : each.end + 20])
        ]

    def _are_joined(self, text: str, *two: Mention) -> bool:
        first, second = sorted(two, key=lambda each: each.start)
        return "," not in text[first.end : second.start] and is_joined(text, first, second, self.words)


def _mentions(named: list[Named]) -> list[Mention]:
    return [Mention(each.start, each.end, (each.value,)) for each in named]


def _taken(scan: Scan, mentions: list[Mention]) -> list[Mention]:
    for mention in mentions:
        scan.blank(mention.start, mention.end)
    return mentions

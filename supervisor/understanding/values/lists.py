"""What a message says of a parameter that takes a list: which things are in, which are out, and what is unclear."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal

from supervisor.dialogue.state import Choice
from supervisor.languages import Words
from supervisor.understanding.values.candidates import SHORT_MENU, Candidate, is_cut
from supervisor.understanding.values.identifiers import MIXED, is_code
from supervisor.understanding.values.name_words import AND, Word, words_of
from supervisor.understanding.values.naming import QUOTES, Mention, is_joined
from supervisor.understanding.values.places import FEW, counted
from supervisor.understanding.values.scan import Scan

NEAR = 50
LONGEST_QUOTED = 120
CLAUSE_END = re.compile(r"[.,;!?\n]")
CHANGES = ("adding", "putting_in_place", "meaning_another")


@dataclass(frozen=True)
class Listed:
    wanted: list[str] = field(default_factory=list)
    unwanted: list[str] = field(default_factory=list)
    change: Literal["add", "replace", "correct"] | None = None
    """What the words say of a list that was there before."""
    unknown: str | None = None
    """The words that name nothing for sure."""
    among: list[str] = field(default_factory=list)
    is_unclear: bool = False


@dataclass
class ListReader:
    scan: Scan
    """The names and ids are out of it already. It loses what else is understood."""
    text: str
    candidates: Sequence[Candidate]
    shown: Sequence[Choice]
    ignored: Collection[str]
    words: Words

    def read(self, named: list[Mention]) -> Listed | None:
        groups = self._groups(named)
        things = self._narrowed(sorted([*named, *groups], key=lambda each: each.start))
        things = sorted([*things, *self._strangers(things)], key=lambda each: each.start)
        if not things:
            return None
        wanted: list[str] = []
        unwanted: list[str] = []
        doubtful, is_out = [], False
        for at, thing in enumerate(things):
            is_out = self._is_out(things, at, was_out=is_out, after_all=any(g.end <= thing.start for g in groups))
            is_one = len(thing.values) == 1 and not (is_cut(self.candidates) and self._is_name(thing))
            if thing.is_sure and (is_out or is_one or thing in groups):
                (unwanted if is_out else wanted).extend(thing.values)
            else:
                doubtful.append(replace(thing, values=()) if is_out else thing)
        out = set(unwanted)
        wanted = [value for value in dict.fromkeys(wanted) if value not in out]
        gaps = [self.text[first.end : second.start] for first, second in pairwise(things)]
        among = list(dict.fromkeys(value for each in doubtful for value in each.values if value not in out))
        if not out and any(len(gap) < NEAR and self.words.has("one_or_another", gap) for gap in gaps):
            return Listed(among=[*wanted, *among], is_unclear=True)
        unknown = [each for each in doubtful if doubtful[1:] or each.fit == "rival" or not each.values]
        quoted = ", ".join(self.text[each.start : each.end] for each in unknown if each not in groups)
        return Listed(wanted, unwanted, self._change(), quoted[:LONGEST_QUOTED] or None, among, bool(doubtful))

    def _is_name(self, thing: Mention) -> bool:
        said = self.text[thing.start : thing.end]
        return not (is_code(said) or said.isdigit() or any(str(c.value) in thing.values for c in self.shown))

    def _groups(self, named: list[Mention]) -> list[Mention]:
        """ "All", "both" and "the last two". Each means all of its values; with none, it cannot be told which."""
        groups = [self._few(concept, *each) for concept in FEW for each in self._counted(concept)]
        for match in self.words.pattern("not_everything").finditer(self.scan.text):
            if not self.words.has("taking_out", match[0]):
                self.scan.take(match)
            else:  # "not all of them"
                return [*groups, *([] if named else [Mention(*match.span(), ())])]
        pair, every = (self.words.pattern(c).search(self.scan.text) for c in ("the_pair", "everything"))
        if word := pair or every:
            groups += self._all(word, named, is_pair=bool(pair))
        return groups

    def _counted(self, concept: str) -> list[tuple[re.Match[str], int]]:
        return [
            (match, count) for match, count in counted(self.scan.text, concept, self.words) if self.scan.take(match)
        ]

    def _few(self, concept: str, match: re.Match[str], count: int) -> Mention:
        is_own = self.words.has("own_before", self.scan.before(match))
        pool = [str(choice.value) for choice in self.shown]
        if concept in ("newest_few", "oldest_few") or is_own or not pool:
            pool = [str(candidate.value) for candidate in self.candidates]
            from_the_top = concept in ("newest_few", "last_few")
            pool = pool if from_the_top or not is_cut(self.candidates) else []
        else:
            from_the_top = concept == "first_few"
        is_plain = 0 < count <= len(pool) and not self._is_qualified(match.end())
        return Mention(*match.span(), tuple(pool[:count] if from_the_top else pool[-count:]) if is_plain else ())

    def _all(self, match: re.Match[str], named: list[Mention], *, is_pair: bool) -> list[Mention]:
        self.scan.take(match)
        following = min((each for each in named if each.start >= match.end()), key=lambda e: e.start, default=None)
        gap = self.text[match.end() : following.start] if following else ""
        if following and self._is_filler(gap.rsplit(" ", 2)[0] if self._ends_with_by(gap) else gap):
            if following.values[1:] and following.is_sure and not is_cut(self.candidates):  # "all the Abba songs"
                if (not is_pair or len(following.values) == 2) and not self._is_qualified(following.end):
                    return [following]
            return []  # "both A and B"
        if any(each.end <= match.start() and not self._is_marked_out(each) for each in named):
            return []  # "A and B, all of them"
        pool = [] if is_cut(self.candidates) else [str(candidate.value) for candidate in self.candidates]
        said = words_of(self.scan.text, (), self.ignored, self.words)
        points = is_pair or self.words.has("of_those", self.text) or all(word.kind != "asking" for word in said)
        if points and self.shown and len(self.shown) != len(pool):  # a menu that may have been cut is not "all"
            pool = [str(choice.value) for choice in self.shown] if len(self.shown) < SHORT_MENU else []
        is_plain = (not is_pair or len(pool) == 2) and not self._is_qualified(match.end())
        is_plain = is_plain and all(
            word.kind != "strange" for word in words_of(match[0], (), self.ignored, self.words)[1:]
        )
        return [Mention(*match.span(), tuple(pool) if is_plain else ())]

    def _ends_with_by(self, gap: str) -> bool:
        return self.words.has("named_by", " ".join(["", *gap.split()[-1:], ""]))

    def _is_qualified(self, end: int) -> bool:
        """ "All that I bought in May" is not all. Where it is plain, its words are taken."""
        clause = CLAUSE_END.split(self.scan.text[end:], maxsplit=1)[0]
        stops = [m.start() for c in ("taking_out", "but_for") if (m := self.words.pattern(c).search(clause))]
        stops += [word.start for word in words_of(clause[:NEAR], (), (), self.words) if word.key == AND]
        clause = clause[: min(stops, default=len(clause))]
        if is_plain := self._is_filler(clause):
            self.scan.blank(end, end + len(clause))
        return not is_plain

    def _is_filler(self, text: str) -> bool:
        concepts = ("beside_everything", "any_thing", "polite", "adding", "putting_in_place", "happening_word")
        return not CLAUSE_END.search(text) and all(
            word.kind == "asking" or any(self.words.pattern(c).fullmatch(word.text) for c in concepts)
            for word in words_of(text, (), self.ignored, self.words)
        )

    def _narrowed(self, things: list[Mention]) -> list[Mention]:
        """A title and its maker are one thing."""
        narrowed: list[Mention] = []
        for thing in things:
            last = narrowed[-1] if narrowed else None
            gap = self.text[last.end : thing.start] if last else ""
            if last and last != thing and gap and (self.words.has("named_by", gap) or gap in (" ", "'s ", " - ")):
                theirs = set(thing.values)
                common = tuple(value for value in last.values if value in theirs)
                if common or self.words.has("named_by", gap):
                    fit = "rival" if not common else last.fit if thing.is_sure else thing.fit
                    narrowed[-1] = Mention(last.start, thing.end, common or last.values, fit)
                    self.scan.blank(last.start, thing.end)
                    continue
            if thing != last:
                narrowed.append(thing)
        return narrowed

    def _strangers(self, things: list[Mention]) -> list[Mention]:
        """Words that stand where a list has a thing, or are written as a name is, and that name no candidate."""
        text = self.scan.text
        found = [Mention(*match.span(), ()) for match in MIXED.finditer(text) if is_code(match[0])]
        runs: list[list[Word]] = []
        for word in words_of(text, (), self.ignored, self.words):
            is_strange = word.kind == "strange" or (word.is_capital and word.kind == "plain")
            if (
                is_strange
                and not self._is_marker(word)
                and not any(f.start <= word.start < f.end for f in found[:NEAR])
            ):
                goes_on = runs and text[runs[-1][-1].end : word.start] in (" ", "-", "")
                runs[-1].append(word) if goes_on else runs.append([word])
        for run in runs[:NEAR]:
            stranger = Mention(run[0].start, run[-1].end, ())
            is_named = any(word.is_capital for word in run) or text[: stranger.start][-1:] in tuple(QUOTES)
            if is_named or self._stands_as_a_thing(stranger, [*things, *found]):
                found.append(stranger)
        for stranger in found:
            self.scan.blank(stranger.start, stranger.end)
        return found

    def _is_marker(self, word: Word) -> bool:
        concepts = (*CHANGES, "taking_out", "swapping", "enough", "of_those")
        is_out = self.words.has("out_after", f" {word.text}")
        return is_out or any(self.words.pattern(concept).fullmatch(word.text) for concept in concepts)

    def _stands_as_a_thing(self, stranger: Mention, things: list[Mention]) -> bool:
        for thing in things:
            first, second = sorted((thing, stranger), key=lambda each: each.start)
            if second.start - first.end < NEAR and is_joined(self.text, first, second, self.words):
                gap = words_of(self.text[first.end : second.start], (), (), self.words)
                if all(word.key == AND or self._is("determiner", word) or self._is_marker(word) for word in gap[1:]):
                    if all(
                        word.key == AND or (word.kind == "small" and not self._is("personal", word)) for word in gap[:1]
                    ):
                        return True
        before = words_of(self.scan.around(stranger.start, stranger.end)[0], (), self.ignored, self.words)
        before = [word for word in before if not self._is("determiner", word)]
        after_marker = bool(before) and (self._is_marker(before[-1]) or self._is("but_for", before[-1]))
        is_short = len(self.text[: stranger.start].split()) <= 3
        return (after_marker and is_short) or (
            bool(things) and self._is_marked_out(stranger, after_all=True) and not self._is_said_of(before)
        )

    def _is_said_of(self, before: list[Word]) -> bool:
        """ "It does not load" rules no thing out."""
        return any(self._is("personal", word) for word in before[-3:]) and self._is("denying", before[-1])

    def _is_out(self, things: list[Mention], at: int, *, was_out: bool, after_all: bool) -> bool:
        thing = things[at]
        if self._is_marked_out(thing, after_all=after_all, since=things[at - 1].end if at else 0, take=True):
            return True
        if at + 1 < len(things) and self.words.has("swapping", self.scan.text[: thing.start][-NEAR:]):
            if self.words.has("swapped_for", self.text[thing.end : things[at + 1].start]):
                return True
        if was_out and is_joined(self.text, things[at - 1], thing, self.words):
            # "Not A, B" wants B, where "without A, B and C" wants none of them.
            gap = self.text[things[at - 1].end : thing.start]
            goes_on = at + 1 < len(things) and is_joined(self.text, thing, things[at + 1], self.words)
            is_changed = any(self._is_marker(w) and w.key != AND for w in words_of(gap, (), (), self.words))
            return not is_changed and (after_all or goes_on or gap.strip() != ",")
        later = things[at + 1 : at + 9]  # what follows a list is said of all of it: "leave A and B out"
        for first, second in zip([thing, *later], later, strict=False):
            if "," in self.text[first.end : second.start] or not is_joined(self.text, first, second, self.words):
                break
            if self.words.has("out_after", self.text[second.end : second.end + NEAR]):
                return True
        return False

    def _is_marked_out(self, thing: Mention, *, after_all: bool = False, since: int = 0, take: bool = False) -> bool:
        start = max(thing.start - NEAR, since)
        before, spans = self.text[start : thing.start], []
        for concept in ("taking_out", "but_for") if after_all else ("taking_out",):
            for match in self.words.pattern(concept).finditer(before):
                is_the_request = (
                    words_of(match[0], (), self.ignored, self.words)[0].kind == "asking"
                )  # "keep it longer"
                if not is_the_request and self._is_filler(
                    before[match.end() :].rstrip(QUOTES + "#").replace(" for ", " ")
                ):
                    spans.append((start + match.start(), start + match.end()))
        if after := self.words.pattern("out_after").match(self.text[thing.end : thing.end + NEAR]):
            spans.append((thing.end, thing.end + after.end()))
        for span in spans if take else ():
            self.scan.blank(*span)
        return bool(spans)

    def _change(self) -> Literal["add", "replace", "correct"] | None:
        # A name that was taken must not look like the start of the message.
        kept = "".join(
            left if left != " " or was == " " else "_" for left, was in zip(self.scan.text, self.text, strict=True)
        )
        found = {concept: list(self.words.pattern(concept).finditer(kept)) for concept in (*CHANGES, "swapping")}
        for match in (match for matches in found.values() for match in matches):
            self.scan.take(match)
        if found["adding"]:
            return "add"
        return "replace" if found["putting_in_place"] else "correct" if found["meaning_another"] else None

    def _is(self, concept: str, word: Word) -> bool:
        return bool(self.words.pattern(concept).fullmatch(word.text))

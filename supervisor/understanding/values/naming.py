"""Finds candidates' names in a message. A name needs its distinguishing words; what is only like one is offered."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from rapidfuzz import process
from rapidfuzz.distance import OSA

from supervisor.languages import Words
from supervisor.languages.text import stands_alone
from supervisor.understanding.values.candidates import Candidate
from supervisor.understanding.values.name_words import AND, Word, is_small, words_of

QUOTES = "\"'“”„«»「」"
LONGEST_NAME = 24
MOST_TYPOS = 40
"""How many of a message's words are tried as one."""
MOST_COMPARED = 50_000
"""Candidates weighed for one message. Past that, the rest of it is asked about."""
MANY_WORDS = 100
"""Among more than these, one word of a name is as likely there by chance."""

Fit = Literal["whole", "part", "like", "rival"]
"""`like` is a typo or may be no name at all. A `rival` has words that its candidates lack."""


@dataclass(frozen=True)
class Mention:
    start: int
    end: int
    values: tuple[str, ...]
    """One of these is meant. With none, it is unknown."""
    fit: Fit = "whole"

    @property
    def is_sure(self) -> bool:
        return self.fit in ("whole", "part") and bool(self.values)


def is_joined(text: str, first: Mention, second: Mention, words: Words) -> bool:
    """Whether they are neighbours in a list: "A and the B"."""
    gap = text[first.end : second.start].strip(QUOTES)
    joiner = words.pattern("between_things").match(gap) if len(gap) < 40 else None
    return bool(joiner) and all(w.kind != "strange" for w in words_of(gap, (), (), words)[1:]) and gap.count(" ") < 6


class Names:
    def __init__(self, text: str, candidates: Sequence[Candidate], ignored: Collection[str], words: Words) -> None:
        self._text, self._candidates, self._words = text, candidates, words
        self._named: dict[tuple[str, ...], set[int]] = defaultdict(set)
        self._holding: dict[str, set[int]] = defaultdict(set)
        for place, candidate in enumerate(candidates):
            for name in candidate.names:
                self._named[name].add(place)
                for key in name:
                    self._holding[key].add(place)
        self._said = words_of(text, self._holding, ignored, words)
        self._used: set[int] = set()

    def mentions(self, *, takes_numbers: bool = False) -> list[Mention]:
        """In the order of the text. What may be there by chance counts only in a list, or with nothing better."""
        found = sorted(self._all(takes_numbers), key=lambda each: each[0].start)
        best = max((strength for _, strength in found), default=0)
        kept = [strength >= min(best, 2) for _, strength in found]
        for places in (range(1, len(found)), range(len(found) - 1, 0, -1)):
            for at in places:
                if kept[at - 1] != kept[at] and is_joined(self._text, found[at - 1][0], found[at][0], self._words):
                    kept[at - 1] = kept[at] = True
        return [mention for (mention, _), keep in zip(found, kept, strict=True) if keep]

    def _all(self, takes_numbers: bool) -> Iterator[tuple[Mention, int]]:
        """Each with how plainly it is meant as a name, from 0 to 2."""
        typos, at, compared = self._typos(), 0, 0
        while at < len(self._said):
            if compared > MOST_COMPARED:
                yield Mention(self._said[at].start, self._said[-1].end, (), "rival"), 2
                return
            whole_end, fitting = self._whole(at)
            end, holding = self._part(at, typos)
            compared += len(self._holding.get(typos.get(at, self._said[at].key), ())) if fitting or holding else 0
            is_whole = whole_end >= end
            end, fitting = (whole_end, fitting) if is_whole else (end, holding)
            has_typo = not is_whole and not typos.keys().isdisjoint(range(at, end))
            strength = self._strength(at, end, fitting, is_whole, has_typo) if fitting else None
            if strength is None:
                at += 1
                continue
            first, last = self._rival(at, end, fitting, is_whole, takes_numbers)
            fit: Fit = "like" if has_typo or strength == 0 else "whole" if is_whole else "part"
            if is_whole and (longer := self._longer(at, end, fitting)):
                fit, fitting = "like", fitting | longer
            elif (first, last) != (at, end):
                fit, strength = "rival", max(strength, 1 + any(w.is_capital for w in self._said[first:last]))
            self._used.update(range(first, last))
            values = tuple(str(self._candidates[place].value) for place in sorted(fitting))
            mention = Mention(self._said[first].start, self._said[last - 1].end, values, fit)
            is_long = is_whole and strength == 0 and (end - at > 2 or self._is_listed(at, end))
            yield replace(mention, fit="whole") if is_long and fit == "like" else mention, strength
            at = last

    def _whole(self, at: int) -> tuple[int, set[int]]:
        if self._said[at].key in self._holding:
            keys = tuple(word.key for word in self._said[at : at + LONGEST_NAME])
            for length in range(len(keys), 0, -1):
                if keys[:length] in self._named:
                    return at + length, self._named[keys[:length]]
        return at, set()

    def _part(self, at: int, typos: dict[int, str]) -> tuple[int, set[int]]:
        """The longest run of words from here that some candidates all hold. It begins and ends with a telling one."""
        end, fitting, holding = at, set[int](), None
        for place, word in enumerate(self._said[at : at + LONGEST_NAME], at):
            has_it = self._holding.get(typos.get(place, word.key), set())
            holding = has_it if holding is None else holding & has_it
            tells = word.kind == "strange" or (word.kind != "small" and (word.is_capital or place > at))
            if not holding or (place > at and not self._touch(place - 1)):
                break
            if place == at and (not tells or word.key.isdigit() or len(word.key) < 2 + stands_alone(word.key)):
                break
            if word.key == AND and not any(self._goes_on(each, at, place, typos) for each in holding):
                break
            end, fitting = (place + 1, holding) if tells else (end, fitting)
        keys = {typos.get(place, self._said[place].key) for place in range(at, end)}
        return end, {each for each in fitting if self._is_covered(each, keys)} or fitting

    def _longer(self, at: int, end: int, fitting: set[int]) -> set[int]:
        """Those with a longer name whose other words stand near by: "the live version of X" may be "X (Live)"."""
        keys = {word.key for word in self._said[at:end]}
        around = self._said[max(at - 4, 0) : end + 4]
        near = {word.key for word in around if word.kind == "strange" and not word.is_capital} - keys
        near = {key for key in near if (key,) not in self._named}
        holding = set.intersection(*(self._holding[key] for key in keys)) - fitting
        holding = {each for key in near for each in self._holding.get(key, set()) & holding}
        return {
            each for each in holding if any(keys < set(name) <= keys | near for name in self._candidates[each].names)
        }

    def _goes_on(self, candidate: int, at: int, place: int, typos: dict[int, str]) -> bool:
        pair = (typos.get(place - 1, self._said[place - 1].key), AND)
        return any(pair in pairwise(name) for name in self._candidates[candidate].names)

    def _is_covered(self, candidate: int, keys: set[str]) -> bool:
        """Whether one of its names has no word but these and small ones."""
        names = (name for name in self._candidates[candidate].names if not keys.isdisjoint(name))
        return any(all(key in keys or is_small(key, self._words) for key in name) for name in names)

    def _typos(self) -> dict[int, str]:
        strange = [
            (place, word.key)
            for place, word in enumerate(self._said)
            if word.kind == "strange" and word.key not in self._holding and word.key.isalpha() and len(word.key) > 2
        ]
        vocabulary, typos = [key for key in self._holding if len(key) > 2 and key.isalpha()], {}
        for place, key in strange[:MOST_TYPOS]:
            if near := process.extractOne(key, vocabulary, scorer=OSA.distance, score_cutoff=1 + (len(key) > 7)):
                beside = self._said[max(place - 1, 0) : place + 2]
                has_company = any(
                    self._holding.get(w.key, set()) & self._holding[near[0]] for w in beside if w.kind != "small"
                )
                if len(key) > 4 or sorted(key) == sorted(near[0]) or has_company or not stands_alone(key):
                    typos[place] = near[0]
        return typos

    def _strength(self, at: int, end: int, fitting: set[int], is_whole: bool, has_typo: bool) -> int | None:
        """None where the words are only those of any request, as in "I want my money back"."""
        said = self._said[at:end]
        before, after = self._text[: said[0].start][-1:], self._text[said[-1].end :][:1]
        is_quoted = bool(before and after and before in QUOTES and after in QUOTES)
        is_courtesy = self._words.pattern("polite").fullmatch(self._text, said[0].start, said[-1].end)
        if is_quoted or len(said) == len(self._said) or (any(w.is_capital for w in said) and not is_courtesy):
            return 2 if is_whole or has_typo or len(said) > 1 or len(self._holding) <= MANY_WORDS else 1
        if all(word.kind != "strange" for word in said):
            is_idle = is_courtesy or all(word.kind in ("small", "asking") for word in said)
            ends = end == len(self._said) or not self._touch(end - 1) or self._said[end].key == AND
            return 0 if not is_idle or (len(said) > 1 and ends and not is_courtesy) else None
        if has_typo:
            return 2 if len(said) > 1 else 0
        if len(said) > 1 or (is_whole and not (at and self._is("determiner", self._said[at - 1]))):
            return 2
        if len(self._holding) <= MANY_WORDS or any(self._is_covered(each, {said[0].key}) for each in fitting):
            return 1
        return 0

    def _is_listed(self, at: int, end: int) -> bool:
        """Whether it stands where a list has a thing, after "and" and with nothing more."""
        return at > 0 and self._said[at - 1].key == AND and (end == len(self._said) or not self._touch(end - 1))

    def _rival(self, at: int, end: int, fitting: set[int], is_whole: bool, takes_numbers: bool) -> tuple[int, int]:
        """The span with the words around it that make it another thing's name: "floor lamp", "Stairway to Hell"."""
        first, last = at, end
        while (place := self._neighbour(first, -1, fitting, is_whole)) is not None and at - place < LONGEST_NAME:
            word, introduced = self._said[place], place > 0 and self._is("determiner", self._said[place - 1])
            if word.key.isdigit() or (is_whole and not word.is_capital and not (introduced and end - at == 1)):
                break
            first = place
        while (place := self._neighbour(last - 1, 1, fitting, is_whole)) is not None and place - end < LONGEST_NAME:
            word, holders = self._said[place], [self._candidates[each] for each in fitting]
            if word.key.isdigit():
                is_numbered = any(key.isdigit() for each in holders for name in each.names for key in name)
                if (takes_numbers and not is_numbered) or any(
                    str(each.value).endswith(word.key)
                    for each in holders
                    if len(word.key) > 2 or str(each.value) == word.key
                ):
                    break
            elif self._is("inflected", word) and not word.is_capital:
                break
            last = place + 1
        if last + 1 < len(self._said) and (maker := self._said[last + 1]).is_capital and maker.kind == "strange":
            gap = self._text[self._said[last - 1].end : maker.start]
            has_makers = any(self._candidates[each].names[1:] for each in fitting)
            if has_makers and self._words.has("named_by", gap) and maker.key not in self._holding:
                last += 2
        return first, last

    def _neighbour(self, of: int, step: int, fitting: set[int], is_whole: bool) -> int | None:
        """The strange word next to that one. Small words that the name has too are passed over."""
        for place in range(of + step, of + 4 * step, step):
            if not 0 <= place < len(self._said) or place in self._used or not self._touch(min(place, place - step)):
                return None
            word, is_theirs = self._said[place], not fitting.isdisjoint(self._holding.get(self._said[place].key, ()))
            if word.kind == "strange" or (word.is_capital and word.kind == "plain" and not self._is("any_thing", word)):
                return None if is_theirs else place
            if is_whole or word.kind != "small" or not is_theirs:
                return None
        return None

    def _touch(self, place: int) -> bool:
        """Whether nothing parts this word from the next: no comma, and no value that was taken out."""
        return self._text[self._said[place].end : self._said[place + 1].start] in ("", " ", "-", " (", " - ", "/")

    def _is(self, concept: str, word: Word) -> bool:
        return bool(self._words.pattern(concept).fullmatch(word.text))

"""Finds the phrases of a text that state a quantity. Where two overlap, the longer one stands."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from math import inf

from supervisor.languages.quantities import KINDS
from supervisor.understanding.quantities.fields import Fields, Pairs
from supervisor.understanding.quantities.grammar import DIGITS, OTHER, SPAN_START, Grammar, Input, matches
from supervisor.understanding.quantities.tokens import Tokens

NOTHING = "nothing"
"""The rule for words that only look like a quantity, or like a modifier of one."""
RULES = ("datetime", "money", "date", "time", NOTHING, "number")
"""Of two phrases as long, the one whose rule is earlier here stands."""
MOST_MODIFIERS, LONGEST_MODIFIER = 3, 10


@dataclass(frozen=True, slots=True)
class Phrase:
    rule: str
    start: int
    end: int
    """In tokens."""
    pairs: Pairs
    open: bool = False
    """Words beside it leave its value open."""

    @property
    def fields(self) -> Fields:
        return Fields(self.pairs)


class PhraseFinder:
    def __init__(self, grammar: Grammar, rules: Sequence[str] = RULES, *, modifiers: bool = True) -> None:
        self.grammar = grammar
        self._rules, self._modified = rules, KINDS if modifiers else ()
        self._inside_word, self._currency = grammar.rule("inside_word"), grammar.rule("currency")
        self._cues_of = {rule: grammar.cues(rule) for rule in rules if rule != NOTHING}
        self._cues = frozenset().union(*self._cues_of.values())

    def find(self, text: Input) -> list[Phrase]:
        """All of them, overlapping or not."""
        found: list[Phrase] = []
        if not any(key in self._cues and not self._in_code(text, at) for at, key in enumerate(text.keys)):
            return found
        ends: set[int] = set()
        cued = (rule for rule, cues in self._cues_of.items() if not cues or not cues.isdisjoint(text.keys))
        firsts = [(rule, self.grammar.rule(rule).first) for rule in cued]
        for at, key in enumerate(text.keys):
            if (rules := [rule for rule, first in firsts if key in first]) and self._may_start(text, at, ends):
                for rule in rules:
                    if phrases := self._at(text, at, rule):
                        found += phrases
                        ends.update(phrase.end for phrase in phrases if rule != "number")
        if not found:
            return found
        if NOTHING in self._rules:
            found += [phrase for at in range(len(text.keys) - 1) for phrase in self._at(text, at, NOTHING)]
        return found

    def spans(self, rule: str, tokens: Tokens) -> bool:
        """Whether the rule matches all of them."""
        text = Input(tokens, self.grammar.keys(tokens), self.grammar.decimal_mark, ())
        return any(end == len(tokens.words) for end, _, _ in matches(self.grammar.rule(rule), text, 0))

    def _in_code(self, text: Input, at: int) -> bool:
        return text.tokens.continues_code(at) and text.keys[at - 1] not in self._currency.first

    def _may_start(self, text: Input, at: int, ends: set[int]) -> bool:
        if text.tokens.inside_word(at):
            return at in ends or bool(matches(self._inside_word, text, at))
        # After a phrase, a hyphen joins no code: 2pm-4pm.
        return not text.tokens.continues_code(at) or (at - 1 in ends and not text.tokens.code_goes_on(at - 1))

    def _at(self, text: Input, at: int, rule: str) -> list[Phrase]:
        found: dict[tuple[int, int], Phrase] = {}
        for end, _, pairs in matches(self.grammar.rule(rule), text, at):
            start = int(dict(pairs).get(SPAN_START, at))
            if end > start and (start, end) not in found:
                cut = text.tokens.code_goes_on(end)
                # A sign or a month shows what is meant, however the digits go on.
                if not cut or (rule in ("money", "date") and text.keys[at] != DIGITS and text.keys[end - 1] == DIGITS):
                    found[start, end] = Phrase(rule, start, end, pairs, cut)
        return list(found.values())

    def widened(self, text: Input, phrase: Phrase, free: range, inner: Collection[int]) -> Phrase:
        """With the words before and after it that leave its value open, within `free` and from no `inner` token."""
        if phrase.rule not in self._modified:
            return phrase
        before, after = self.grammar.rule(f"before_{phrase.rule}"), self.grammar.rule(f"after_{phrase.rule}")
        start, end = phrase.start, phrase.end
        for _ in range(MOST_MODIFIERS):
            near = range(max(free.start, start - LONGEST_MODIFIER), start)
            starts = (at for at in near if at not in inner and not text.tokens.inside_word(at))
            wider = next((at for at in starts if any(m[0] == start for m in matches(before, text, at))), start)
            longer = max((m[0] for m in matches(after, text, end) if m[0] <= free.stop), default=end)
            if (wider, longer) == (start, end):
                break
            start, end = wider, longer
        if (start, end) == (phrase.start, phrase.end):
            return phrase
        return Phrase(phrase.rule, start, end, phrase.pairs, open=True)


def phrases(
    tokens: Tokens, finders: Sequence[PhraseFinder], expected: Collection[str], most_attempts: float = inf
) -> list[Phrase]:
    """In order. The first finder is the message's language; another counts where only it knows a word."""
    mark = finders[0].grammar.decimal_mark
    own = Input(tokens, finders[0].grammar.keys(tokens), mark, expected, most_attempts)
    found, readers = finders[0].find(own), [(finders[0], own)]
    for finder in finders[1:]:
        text = Input(tokens, finder.grammar.keys(tokens), mark, expected, most_attempts)
        foreign = {
            at for at, word in enumerate(tokens.words) if own.keys[at] == OTHER != text.keys[at] and word.isalpha()
        }
        if foreign:
            readers.append((finder, text))
            found += [p for p in finder.find(text) if not foreign.isdisjoint(range(p.start - _has_context(p), p.end))]
    return list(_widened(_longest(found), readers, len(tokens.words)))


def _has_context(phrase: Phrase) -> bool:
    return any(name == SPAN_START for name, _ in phrase.pairs)


def _longest(found: list[Phrase]) -> list[Phrase]:
    taken: set[int] = set()
    chosen = []
    rank = {rule: n for n, rule in enumerate(RULES)}
    for phrase in sorted(found, key=lambda p: (p.start - p.end, rank.get(p.rule, 0), p.start)):
        if taken.isdisjoint(span := range(phrase.start, phrase.end)):
            taken.update(span)
            chosen.append(phrase)
    return sorted(chosen, key=lambda phrase: phrase.start)


def _widened(chosen: list[Phrase], readers: list[tuple[PhraseFinder, Input]], length: int) -> Iterator[Phrase]:
    """A modifier may take in a plain number, or a phrase of its own kind: "two $10 fees", "Monday or Tuesday"."""
    done: list[Phrase] = []
    inner = {at for phrase in chosen for at in range(phrase.start + 1, phrase.end)}
    chosen = [phrase for phrase in chosen if phrase.rule != NOTHING]
    for n, phrase in enumerate(chosen):
        if done and phrase.start < done[-1].end:
            last = done.pop()
            done.append(Phrase(last.rule, last.start, max(last.end, phrase.end), last.pairs, open=True))
            continue
        yielding = ("number", phrase.rule)
        first = next((p.end for p in reversed(done[-8:]) if p.rule not in yielding), 0)
        stop = next((p.start for p in chosen[n + 1 : n + 9] if p.rule not in yielding), length)
        for finder, text in readers:
            phrase = finder.widened(text, phrase, range(first, stop), inner)
        while done and done[-1].end > phrase.start:
            phrase = Phrase(phrase.rule, min(done.pop().start, phrase.start), phrase.end, phrase.pairs, open=True)
        done.append(phrase)
    yield from done

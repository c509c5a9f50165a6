"""One language's rules, made ready to match tokens."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from functools import cache
from math import inf

from babel.numbers import get_decimal_symbol

from supervisor.languages.notation import Node
from supervisor.languages.quantities import RANGE, QuantityWords
from supervisor.understanding.quantities.fields import Pairs
from supervisor.understanding.quantities.names import Value, tables
from supervisor.understanding.quantities.numerals import ANY_LENGTH, WELL_FORMED, Numerals, Reading
from supervisor.understanding.quantities.tokens import Tokens, is_digits

DIGITS, NUMERAL, OTHER, END = "<digits>", "<numeral>", "<other>", "<end>"
"""The keys of tokens that the rules do not name. Any other token is its own key."""
SPAN_START = "^"
Match = tuple[int, Value | None, Pairs]
"""The token after it, what it gives, and the fields that it sets."""


@dataclass(slots=True)
class Input:
    tokens: Tokens
    keys: list[str]
    decimal_mark: str
    expected: Collection[str]
    most_attempts: float = inf
    matched: dict[tuple[str, int], Sequence[Match]] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Matcher:
    match: Callable[[Input, int], Sequence[Match]]
    first: frozenset[str] = frozenset()
    """The keys that a match can start with, which spares nearly every attempt."""
    open: bool = False
    """It can match without taking a token."""


class TooMuch(Exception):
    """The text has so many numbers that reading it would hold up others."""


class Grammar:
    def __init__(self, data: QuantityWords, english: QuantityWords, currency: str, *, long: bool = False) -> None:
        self.decimal_mark = get_decimal_symbol(data.locale)
        self._trees, self._numerals = data.trees, Numerals(data, ANY_LENGTH if long else WELL_FORMED)
        self._tables = tables(data, english, currency)
        named = [word for tree in self._trees.values() for word in tree.named("word")]
        self._uses = Counter(word.casefold() for word in named)
        named += [name for table in self._tables.values() for name in table]
        self._keys = {word: word for name in {*named, "."} for word in Tokens(name).words if not is_digits(word)}
        for word in list(self._keys):
            typed = word
            for letters, letter in data.spellings.items():
                typed = typed.replace(letter, letters)
            self._keys.setdefault(typed, word)
        self._numeral_keys = frozenset({NUMERAL, *filter(self._numerals.word, self._keys)})
        self._any_key = frozenset({NUMERAL, OTHER, *self._keys})
        self._rules: dict[str, Matcher] = {}
        self._cues: dict[str, frozenset[str]] = {}

    def keys(self, tokens: Tokens) -> list[str]:
        known, numeral = self._keys.get, self._numerals.word
        keys = [known(w) or (DIGITS if is_digits(w) else NUMERAL if numeral(w) else OTHER) for w in tokens.words]
        return [*keys, END]

    def rule(self, name: str) -> Matcher:
        """One that the language does not have matches nothing."""
        if name not in self._rules:
            inner = self._compiled(self._trees[name]) if name in self._trees else self._built_in(name)

            def match(text: Input, at: int) -> Sequence[Match]:
                if (found := text.matched.get((name, at))) is None:
                    if len(text.matched) > text.most_attempts:
                        raise TooMuch
                    found = text.matched[name, at] = inner.match(text, at)
                return found

            self._rules[name] = Matcher(match, inner.first, inner.open)
        return self._rules[name]

    def cues(self, name: str) -> frozenset[str]:
        """Keys of which every match of the rule holds one. Most messages have none, and need no more reading."""
        if name not in self._cues:
            cues = self._cues_in(self._trees[name]) if name in self._trees else self.rule(name).first
            # ".5" holds digits too, and a full stop ends most messages.
            self._cues[name] = cues - {"."} if name in ("digits", "cardinal") else cues
        return self._cues[name]

    def _cues_in(self, node: Node) -> frozenset[str]:
        match node.form:
            case "word":
                return _literal(node.text).first
            case "rule":
                return self.cues(node.text)
            case "either":
                options = [self._cues_in(part) for part in node.parts]
                return _union(options) if all(options) else frozenset()
            case "sequence" | "field" | "&":
                # A short word that the rules use often is common in messages too.
                needed = filter(None, map(self._cues_in, node.parts))
                return min(needed, key=self._commonness, default=frozenset())
        return frozenset()

    def _commonness(self, keys: frozenset[str]) -> float:
        return (
            inf
            if OTHER in keys
            else max((self._uses[key] / len(key) ** 2 for key in keys & self._uses.keys()), default=0)
        )

    def _compiled(self, node: Node) -> Matcher:
        parts = [self._compiled(part) for part in node.parts]
        match node.form:
            case "word":
                return _literal(node.text)
            case "rule":
                return self.rule(node.text)
            case "either":
                return _either(parts)
            case "sequence":
                return _sequence(parts)
            case "field":
                return _kept(node.text, parts[0])
            case "value":
                return Matcher(lambda text, at: [(at, node.value, ())], open=True)
            case "^":
                return Matcher(lambda text, at: [(at, None, ((SPAN_START, Decimal(at)),))], open=True)
            case "expected":
                return _condition(lambda text, at: node.text in text.expected)
            case "~":
                return _condition(lambda text, at: text.tokens.glued(at))
            case "&" | "!":
                return _condition(lambda text, at: bool(matches(parts[0], text, at)) == (node.form == "&"))

    def _built_in(self, name: str) -> Matcher:
        numerals, in_words, in_figures = self._numerals, self._numeral_keys, frozenset({DIGITS, "."})
        if name in self._tables:
            return _phrases(self._tables[name])
        if limits := RANGE.fullmatch(name):
            return _range(*limits.groups())
        match name:
            case "digits":
                return _reader(lambda t, at: filter(None, [numerals.digits(t.tokens, at, t.decimal_mark)]), in_figures)
            case "cardinal":
                return _reader(lambda t, at: numerals.read(t.tokens, at, t.decimal_mark), in_words | in_figures)
            case "spelled":
                return _reader(lambda t, at: numerals.read(t.tokens, at, t.decimal_mark), in_words)
            case "ordinal":
                return _reader(lambda t, at: numerals.read(t.tokens, at, t.decimal_mark, ordinal=True), in_words)
            case "decimals":
                return _reader(lambda t, at: numerals.decimals(t.tokens, at), in_words | {DIGITS})
            case "word":
                return Matcher(lambda t, at: [(at + 1, None, ())] if _word(t, at).isalpha() else [], self._any_key)
            case "start":
                return _condition(lambda t, at: at == 0 or not _word(t, at - 1).strip(".!?:;, \n"))
            case "end":
                return _condition(lambda t, at: not _word(t, at).isalnum())
        return _either([])


def matches(matcher: Matcher, text: Input, at: int) -> Sequence[Match]:
    return matcher.match(text, at) if matcher.open or text.keys[at] in matcher.first else ()


def _word(text: Input, at: int) -> str:
    return "" if text.keys[at] == END else text.tokens.words[at]


def _condition(holds: Callable[[Input, int], bool]) -> Matcher:
    return Matcher(lambda text, at: [(at, None, ())] if holds(text, at) else [], open=True)


def _reader(read: Callable[[Input, int], Iterable[Reading]], first: frozenset[str]) -> Matcher:
    return Matcher(lambda text, at: [(end, value, ()) for end, value in read(text, at)], first)


def _range(least: str, most: str) -> Matcher:
    low, high = int(least), int(most)

    def match(text: Input, at: int) -> Sequence[Match]:
        word = text.tokens.words[at]
        fits = len(least) <= len(word) <= max(len(most), 2) and low <= int(word) <= high
        return [(at + 1, Decimal(word), ())] if fits else []

    return Matcher(match, frozenset({DIGITS}))


@cache
def _literal(phrase: str) -> Matcher:
    return _phrases({phrase: None})


def _phrases(table: Mapping[str, Value | None]) -> Matcher:
    """What is written with no space must be typed with none."""
    by_first: dict[str, list[tuple[list[str], list[int], Value | None]]] = {}
    for phrase, value in table.items():
        tokens = Tokens(phrase)
        glued = [at for at in range(len(tokens.words)) if tokens.glued(at)]
        by_first.setdefault(tokens.words[0], []).append((tokens.words, glued, value))

    def match(text: Input, at: int) -> Sequence[Match]:
        return [
            (at + len(words), value, ())
            for words, glued, value in by_first[text.keys[at]]
            if text.keys[at : at + len(words)] == words and (not glued or all(text.tokens.glued(at + n) for n in glued))
        ]

    return Matcher(match, frozenset(by_first))


def _kept(name: str, part: Matcher) -> Matcher:
    def match(text: Input, at: int) -> Sequence[Match]:
        return [(end, None, (*pairs, (name, value or Decimal(0)))) for end, value, pairs in part.match(text, at)]

    return Matcher(match, part.first, part.open)


def _either(options: list[Matcher]) -> Matcher:
    if len(options) == 1:
        return options[0]
    by_key: dict[str, list[Matcher]] = {}

    def match(text: Input, at: int) -> Sequence[Match]:
        if (fitting := by_key.get(key := text.keys[at])) is None:
            fitting = by_key[key] = [option for option in options if option.open or key in option.first]
        found: list[Match] = []
        for option in fitting:
            found += option.match(text, at)
        return found

    return Matcher(match, _union(option.first for option in options), any(option.open for option in options))


def _sequence(parts: list[Matcher]) -> Matcher:
    def match(text: Input, at: int) -> Sequence[Match]:
        found: list[Match] = [(at, None, ())]
        for part in parts:
            before, found = found, []
            for middle, value, pairs in before:
                if part.open or text.keys[middle] in part.first:
                    for end, more, further in part.match(text, middle):
                        found.append((end, more if value is None else _sum(value, more), pairs + further))
            if not found:
                break
        return found

    leading = next((n for n, part in enumerate(parts, 1) if not part.open), None)
    return Matcher(match, _union(part.first for part in parts[:leading]), leading is None)


def _union(sets: Iterable[frozenset[str]]) -> frozenset[str]:
    """The largest itself, where it holds the rest: copies of the large ones would take megabytes."""
    largest, *rest = sorted(sets, key=len, reverse=True) or [frozenset()]
    return largest if all(other <= largest for other in rest) else largest.union(*rest)


def _sum(value: Value, more: Value | None) -> Value:
    return value + more if isinstance(value, Decimal) and isinstance(more, Decimal) else value

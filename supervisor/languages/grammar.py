"""Phrases in order, matched over tokens. Every way through a rule is followed at once, so nothing backtracks.

In a rule, `a b` is a and then b, `a | b` is either, `(a b)` groups, `[a]` may be left out, and `*` after a bracket or
a name repeats it any number of times. `<name>` is another rule, and `{name}` is any phrase that the caller gives.
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from graphlib import CycleError, TopologicalSorter

Tokens = tuple[str, ...]
Slots = Mapping[str, Collection[Tokens]]
Step = Callable[[Tokens, set[int], Slots], set[int]]
"""From the places where it may start to those where it may end."""
NOTATION = re.compile(r"[\[\]()|*]|<\w+>|\{\w+\}|[^\s\[\]()|*<{]+")


class RuleError(ValueError):
    def __init__(self, cause: str, *at: str | int) -> None:
        """`at` is the rule's name, and the number of its line."""
        super().__init__(cause)
        self.at = at


def check_rules(rules: Mapping[str, Sequence[str]], slots: Collection[str], never_empty: Collection[str]) -> None:
    """Raises `RuleError` for the first mistake."""
    used = {}
    for name, lines in rules.items():
        for number, line in enumerate(lines):
            try:
                Grammar({**dict.fromkeys(rules, ()), name: [line]}, _words)
            except ValueError as error:
                raise RuleError(str(error), name, number) from None
            if stray := NOTATION.sub("", line).strip():
                raise RuleError(f"A {stray[0]} is not closed.", name, number)
            if unknown := set(re.findall(r"\{(\w+)\}", line)) - set(slots):
                raise RuleError(f"{{{min(unknown)}}} is not one of {', '.join(slots)}.", name, number)
        used[name] = re.findall(r"<(\w+)>", " ".join(lines))
    try:
        TopologicalSorter(used).prepare()
    except CycleError as error:
        raise RuleError(f"A rule must not hold itself: {', '.join(error.args[1])}.", error.args[1][0]) from None
    grammar = Grammar(rules, _words)
    for name in never_empty:
        if name in rules and grammar.is_whole(name, (), {}):
            raise RuleError("It fits a message with no words, since all of it may be left out.", name)


def _words(text: str) -> Tokens:
    return tuple(text.split())


class Grammar:
    def __init__(self, rules: Mapping[str, Sequence[str]], split: Callable[[str], Tokens]) -> None:
        """Each rule is a list of alternatives. `split` cuts its words as it cuts a message."""
        self._split = split
        self._names, self._vocabulary = set(rules), set[str]()
        self._first_words: dict[Step, str | None] = {}
        self._rules = {name: self._parsed(name, " | ".join(lines)) for name, lines in rules.items()}

    def knows(self, tokens: Tokens, slots: Slots) -> bool:
        """Whether each is in some rule or slot, which spares most messages the rules."""
        strange = set(tokens) - self._vocabulary
        return not (strange and strange - {token for each in slots.values() for phrase in each for token in phrase})

    def is_whole(self, rule: str, tokens: Tokens, slots: Slots) -> bool:
        return self.knows(tokens, slots) and len(tokens) in self._rules[rule](tokens, {0}, slots)

    def occurs(self, rule: str, tokens: Tokens) -> bool:
        return bool(self._rules[rule](tokens, set(range(len(tokens))), {}))

    def without(self, rule: str, tokens: Tokens) -> Tokens:
        kept, at = [], 0
        while at < len(tokens):
            end = max(self._rules[rule](tokens, {at}, {}), default=at)
            kept += [] if end > at else [tokens[at]]
            at = max(end, at + 1)
        return tuple(kept)

    def _parsed(self, name: str, source: str) -> Step:
        if not source:
            return lambda tokens, at, slots: set()
        unread = NOTATION.findall(source)[::-1]
        step = self._either(unread)
        if unread:
            raise ValueError(f"The rule {name} has a stray {unread[-1]}.")
        return step

    def _either(self, unread: list[str]) -> Step:
        options: list[list[Step]] = [[]]
        while unread and unread[-1] not in (")", "]"):
            if (mark := unread.pop()) == "|":
                options.append([])
            elif mark == "*":
                if not options[-1]:
                    raise ValueError("A * has nothing before it.")
                options[-1][-1] = _repeated(options[-1][-1])
            else:
                options[-1].append(self._item(mark, unread))
        # Most options open with a word, and are tried only where that word stands.
        by_word: dict[str | None, list[list[Step]]] = {}
        for steps in options:
            by_word.setdefault(self._first_words.get(steps[0]) if steps else None, []).append(steps)

        def either(tokens: Tokens, at: set[int], slots: Slots) -> set[int]:
            ends: set[int] = set()
            for word in {None, *(tokens[start] for start in at if start < len(tokens))}:
                for steps in by_word.get(word, ()):
                    ends |= _in_order(steps, tokens, at, slots)
            return ends

        return either

    def _item(self, mark: str, unread: list[str]) -> Step:
        name = mark[1:-1]
        if mark in ("(", "["):
            inner = self._either(unread)
            if not unread or mark + unread.pop() not in ("()", "[]"):
                raise ValueError(f"A {mark} is not closed.")
            return inner if mark == "(" else lambda tokens, at, slots: at | inner(tokens, at, slots)
        if mark.startswith("<"):
            if name not in self._names:
                raise ValueError(f"There is no rule {name}.")
            return lambda tokens, at, slots: self._rules[name](tokens, at, slots)
        if mark.startswith("{"):
            return lambda tokens, at, slots: _after(slots.get(name, ()), tokens, at)
        phrase = self._split(mark)

        def word(tokens: Tokens, at: set[int], slots: Slots) -> set[int]:
            return _after([phrase], tokens, at)

        self._vocabulary.update(phrase)
        self._first_words[word] = phrase[0] if phrase else None
        return word


def _after(phrases: Collection[Tokens], tokens: Tokens, starts: set[int]) -> set[int]:
    return {
        at + len(phrase) for at in starts for phrase in phrases if phrase and tokens[at : at + len(phrase)] == phrase
    }


def _in_order(steps: list[Step], tokens: Tokens, at: set[int], slots: Slots) -> set[int]:
    for step in steps:
        if not (at := step(tokens, at, slots)):
            break
    return at


def _repeated(step: Step) -> Step:
    def repeat(tokens: Tokens, at: set[int], slots: Slots) -> set[int]:
        reached = set(at)
        while at := step(tokens, at, slots) - reached:
            reached |= at
        return reached

    return repeat

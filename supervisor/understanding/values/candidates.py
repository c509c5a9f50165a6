"""Picks among a read tool's rows: by id, name, position or recency."""

import re
from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from supervisor.dialogue.state import Choice
from supervisor.languages import Words
from supervisor.languages.text import any_of, stem
from supervisor.templates import render
from supervisor.understanding.values.identifiers import Named
from supervisor.understanding.values.scan import Scan
from supervisor.values import Row, plain
from supervisor.workspace.tools import Tool

DAY = re.compile(r"\d{4}-\d\d-\d\d")
TOKEN = re.compile(r"[a-z\d]+|[가-힣]+", re.IGNORECASE)


@dataclass(frozen=True)
class Candidate:
    value: Any
    label: str
    words: frozenset[str]
    row: Row

    def days(self) -> set[date]:
        days = set()
        for value in self.row.values():
            with suppress(ValueError):
                if found := DAY.match(str(value)):
                    days.add(date.fromisoformat(found[0]))
        return days

    def has_amount(self, amount: Decimal) -> bool:
        """In whole units or in hundredths."""
        numbers = (Decimal(str(value)) for value in self.row.values() if type(value) in (int, float, Decimal))
        return any(number in (amount, 100 * amount) for number in numbers)

    def choice(self) -> Choice:
        return Choice(label=self.label, value=self.value)


def candidates_in(rows: Sequence[Row], lister: Tool, parameter: str, scope: dict[str, Any]) -> list[Candidate]:
    found: dict[str, Candidate] = {}
    for row in rows:
        column = lister.value_column(row, parameter)
        others = [name for name in row if name != column and isinstance(row[name], str)]
        value = plain(row.get(column))
        label = (
            render(lister.choices.label, scope | row)
            if lister.choices.label
            else ", ".join(map(str, [value, *(row[n] for n in others[:3])]))
        )
        names = " ".join(str(row.get(name) or "") for name in lister.choices.match or [column, *others])
        words = frozenset(word for word in TOKEN.findall(names.lower()) if not word.isdigit())
        found.setdefault(str(value), Candidate(value, label, words, row))
    return list(found.values())


def by_name(scan: Scan, candidates: Sequence[Candidate], ignored: Collection[str], words: Words) -> list[list[Named]]:
    """Takes each name that the text holds. It gives the candidates that fit best: several, if ambiguous."""
    vocabulary = {
        word for candidate in candidates for word in candidate.words if len(word) > (2 if word.isascii() else 1)
    }
    vocabulary = {
        word for word in vocabulary if stem(word) not in ignored and not words.pattern("filler").fullmatch(word)
    }
    by_stem = {stem(word): word for word in vocabulary if word.isascii()}
    hits: list[tuple[re.Match[str], str]] = []
    for match in re.finditer(rf"(?i)[a-z][a-z\d]*|{any_of(w for w in vocabulary if not w.isascii())}", scan.text):
        typed = match[0].lower()
        near = get_close_matches(typed, vocabulary, 1, 0.86) if len(typed) > 5 and stem(typed) not in ignored else []
        if word := (typed if typed in vocabulary else by_stem.get(stem(typed)) or next(iter(near), None)):
            hits.append((match, word))
    runs: list[list[tuple[re.Match[str], str]]] = []
    for match, word in hits:
        joins = runs and not scan.text[runs[-1][-1][0].end() : match.start()].strip(" -")
        runs[-1].append((match, word)) if joins else runs.append([(match, word)])
    names = []
    for run in runs:
        said = {word for _, word in run}
        scores = [(len(candidate.words & said), candidate.words <= said) for candidate in candidates]
        start, end, best = run[0][0].start(), run[-1][0].end(), max(scores)
        names.append(
            [Named(str(c.value), start, end) for c, score in zip(candidates, scores, strict=True) if score == best]
        )
        for match, _ in run:
            scan.take(match)
    return names


def by_position(scan: Scan, shown: Sequence[Choice], words: Words) -> Choice | None:
    """ "2", "the second one" or "the last one", of a list that the customer has seen."""
    ordinals = words.table("ordinals")
    if match := words.pattern("position").search(scan.text):
        place = int(next(filter(None, match.groups())))
    elif match := re.search(rf"(?<!\d){any_of(ordinals)}", scan.text, re.IGNORECASE):
        if words.has("not_a_place_after", scan.after(match)) and not words.has("place_before", scan.before(match)):
            return None  # "first, a question"
        if words.has("occasion_after", scan.after(match)):
            return None
        place = ordinals[match[0].lower()]
    elif match := words.pattern("bottom").search(scan.text):
        place = len(shown)
    if not match or not 1 <= place <= len(shown):
        return None
    scan.take(match)
    return None if scan.rules_out(match, words) else shown[place - 1]


def by_price(scan: Scan, candidates: Sequence[Candidate], words: Words) -> Candidate | None:
    """ "The cheapest one", where the rows hold one kind of number and so leave no doubt what is compared."""
    for concept, pick in (("cheapest", min), ("dearest", max)):
        match = words.pattern(concept).search(scan.text)
        if match and candidates and words.has("choosing_after", scan.after(match)) and not scan.rules_out(match, words):
            amounts = [
                [v for v in c.row.values() if type(v) in (int, float, Decimal) and v != c.value] for c in candidates
            ]
            if all(len(each) == 1 for each in amounts) and amounts.count(best := pick(amounts)) == 1:
                scan.take(match)
                return candidates[amounts.index(best)]
    return None


def by_trait(scan: Scan, candidates: Sequence[Candidate], words: Words) -> list[Candidate]:
    """ "The one that is still open": those of which a cell holds just that word."""
    if not words.has("described_one", scan.text) or words.has("denying", scan.text):
        return []
    said = set(TOKEN.findall(scan.text.lower()))
    fitting = [
        c for c in candidates if any(isinstance(v, str) and v.isalpha() and v.lower() in said for v in c.row.values())
    ]
    return fitting if len(fitting) < len(candidates) else []


def by_recency(scan: Scan, candidates: Sequence[Candidate], words: Words) -> Candidate | None:
    for concept, end in (("oldest", -1), ("newest", 0)):
        if candidates and (match := words.pattern(concept).search(scan.text)):
            if re.search(any_of(words.table("ordinals")) + r"\W+(?:to\W+)?$", scan.before(match), re.IGNORECASE):
                return None  # "second to last"
            if scan.rules_out(match, words):
                return None
            scan.take(match)
            return candidates[end]
    return None

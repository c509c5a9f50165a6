"""Finds names and addresses in a text, whoever's they are."""

import asyncio
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from functools import cached_property

from rapidfuzz import process
from rapidfuzz.distance import OSA

from supervisor.encoder.batching import BatchedEncoder
from supervisor.languages.text import WORD, stands_alone
from supervisor.understanding.routing.examples import training_examples
from supervisor.understanding.routing.stock import stock_files
from supervisor.understanding.tagging.chains import Chains
from supervisor.understanding.tagging.heads import by_stock
from supervisor.understanding.tagging.lessons import MARK
from supervisor.understanding.tagging.pieces import Span, pieces_of
from supervisor.workspace import Workspace
from supervisor.workspace.loading import read_examples

LIKELY_A_VALUE = 0.35
WORDS_IN_A_NAME = 3
SHORTEST_MISSPELT = 5
NOUNS_IN_CAPITALS = 0.1
"""The share of words inside sentences that have a capital, from which a capital marks no name in a language."""
IsFree = Callable[[int, int], bool]


class Names:
    def __init__(self, workspace: Workspace, chains: Chains, encoder: BatchedEncoder) -> None:
        self._workspace, self._words = workspace, workspace.words
        self._spans, self._encoder = chains.stock["spans"], encoder

    async def found_in(self, text: str, language: str, is_free: IsFree) -> list[Span]:
        """The stock tagger also marks things, and runs on past a name. Those words are what the router has to learn."""
        await asyncio.to_thread(lambda: self._familiar)  # the first time, it reads every example
        marked, words = await self._marked(text, is_free), list(WORD.finditer(text))
        has_case = not (text.isupper() or text.istitle()) and language not in self._with_nouns_in_capitals
        capitals = [has_case and _has_capital(word) and _is_inside(word) for word in words]
        things = [phrase.span() for phrase in self._words.pattern("noun_phrase").finditer(text)]
        found: list[Span] = []
        for number, word in enumerate(words):
            is_strange, (start, end) = self._is_strange(word), word.span()
            stretch = next(((first, last) for first, last in marked if first < end and last > start), None)
            if not stretch:
                is_one_of_two = sum(capitals[max(number - 1, 0) : number + 2]) > 1
                found += [(start, end)] * (capitals[number] and (is_strange or is_one_of_two))
                continue
            said, is_thing = text[slice(*stretch)], any(first <= stretch[0] < last for first, last in things)
            if not stands_alone(word[0]) or any(map(str.isdigit, said)):
                found.append(stretch)
            elif capitals[number]:
                found += [(start, end)] * (is_strange or not is_thing or " " in said)
            elif is_strange and not is_thing:
                found.append(stretch if len(said.split()) <= WORDS_IN_A_NAME else (start, end))
        return _joined(text, [span for span in found if is_free(*span)])

    @cached_property
    def stock(self) -> dict[tuple[str, str], list[str]]:
        """Made-up values, by language and kind."""
        values = defaultdict(list)
        for language, line in self._stock_lines:
            for words, kind in MARK.findall(line):
                values[language, kind].append(words)
        return dict(values)

    async def _marked(self, text: str, is_free: IsFree) -> list[Span]:
        pieces = pieces_of(text, await self._encoder.tokens_of(text))
        tags = by_stock(pieces, "spans", self._spans)
        return _joined(text, [s for s in pieces.spans if is_free(*s) and tags.share("text", *s) >= LIKELY_A_VALUE])

    def _is_strange(self, word: re.Match[str]) -> bool:
        """The capital that opens a sentence says nothing, so there a misspelt word would pass for a name."""
        plain = word[0].lower()
        if (stem := self._words.stem(plain)) in self._familiar:
            return plain in self._stock_names
        may_be_misspelt = len(plain) >= SHORTEST_MISSPELT and not _is_inside(word) and plain not in self._stock_names
        return not (may_be_misspelt and process.extractOne(stem, self._familiar, scorer=OSA.distance, score_cutoff=1))

    @cached_property
    def _stock_lines(self) -> list[tuple[str, str]]:
        files = stock_files(self._words, "values/spans.txt")
        return [(file.parent.parent.name, line) for file in files for line in read_examples(file)]

    @cached_property
    def _stock_names(self) -> set[str]:
        names = (name for (_, kind), each in self.stock.items() if kind == "person" for name in each)
        return {word.lower() for name in names for word in name.split() if word.istitle()}

    @cached_property
    def _familiar(self) -> set[str]:
        """The stems of the business's words and of everyday ones."""
        texts = [each.text for each in training_examples(self._workspace)]
        texts += [line for file in stock_files(self._words, "remarks/*.txt") for line in read_examples(file)]
        texts += [MARK.sub(" ", line) for _, line in self._stock_lines]
        if self._with_nouns_in_capitals:
            return self._words.stems(" ".join(texts))
        plain = (
            word[0] for text in texts for word in WORD.finditer(text) if not (_has_capital(word) and _is_inside(word))
        )
        return self._words.stems(" ".join(set(plain)))

    @cached_property
    def _with_nouns_in_capitals(self) -> set[str]:
        counts = Counter(
            (language, word.istitle() and len(word) > 3)
            for language, line in self._stock_lines
            for word in MARK.sub(" ", line).split()[1:]
        )
        return {code for code, _ in counts if counts[code, True] > NOUNS_IN_CAPITALS * counts[code, False]}


def _has_capital(word: re.Match[str]) -> bool:
    """Not "I'm", and not a word that is shouted."""
    return word[0][0].isupper() and not word[0].partition("'")[0].isupper()


def _is_inside(word: re.Match[str]) -> bool:
    before = word.string[: word.start()].rstrip()
    return bool(before) and before[-1] not in ".?!"


def _joined(text: str, spans: list[Span]) -> list[Span]:
    """Those that overlap, or have only space between them, as one."""
    joined: list[Span] = []
    for start, end in sorted(spans):
        if joined and not text[joined[-1][1] : start].strip():
            start, end = joined[-1][0], max(end, joined.pop()[1])
        joined.append((start, end))
    return joined

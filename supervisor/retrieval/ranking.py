"""Scores the chunks of one index for a query. docs/knowledge.md has the measurements behind the constants."""

import math
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice

import numpy as np

from supervisor.retrieval.chunking import Chunk
from supervisor.retrieval.excerpts import QUESTION_MARKS, heading_of
from supervisor.retrieval.nearest import NEAREST_VECTORS
from supervisor.retrieval.query import Query
from supervisor.retrieval.storage import Contents
from supervisor.retrieval.words import SearchWords

KEYWORD_CANDIDATES = 50
READ_CLOSELY = 20
CHANCE_TERMS = 1.25
"""A loose rewording shares about this much with some wrong chunk, so it counts for nothing."""
HANDBOOK_CHUNKS = 500
LIKE_ALL = 0.3
"""A chunk that is near the other chunks' headings is near any question. So much of that nearness is taken off."""


@dataclass(frozen=True)
class Weights:
    """Each is the similarity that something is worth."""

    term: float
    """One rare matched term."""
    all_terms: float
    """Holding all of the question's terms, however common they are."""
    title: float
    """Having them all in the document's title."""
    opening: float
    """Being the first section of a document, which gives the rule where later ones give special cases."""


BY_TERMS = Weights(term=0.4, all_terms=0.05, title=0, opening=0)
"""A question with many exact terms is decided by them, and a loose rewording by its meaning."""
BY_MEANING = Weights(term=0.1, all_terms=0.1, title=0.3, opening=0.04)
"""For a handbook. Among so few chunks, everyday words are rare too."""


@dataclass(frozen=True)
class Hit:
    chunk: Chunk
    score: float
    """Orders the hits of one query."""
    match: float
    """The score before a reranker had its say."""
    similarity: float
    coverage: float
    """About the share of the query's terms that the chunk holds, rare ones counting more."""
    sentence_scores: list[float]
    nearest_sentence: int
    """By meaning alone."""
    opinion: float | None = None
    """The similarity by a second encoder, where one has ranked the hits."""

    @property
    def evidence(self) -> float:
        """That the chunk is on the topic. Squared, as sharing a few of the terms says little and all of them much."""
        return self.similarity + self.coverage**2


class Index:
    def __init__(self, contents: Contents, words: SearchWords) -> None:
        self._contents = contents
        self._starts = np.cumsum([0, *(chunk.vector_count for chunk in contents.chunks)])
        self.is_handbook = len(self) <= HANDBOOK_CHUNKS and 2 * sum(bool(c.section) for c in contents.chunks) > len(
            self
        )
        """Small, and mostly under headings."""
        self._weights = BY_MEANING if self.is_handbook else BY_TERMS
        self._terms_in = lru_cache(HANDBOOK_CHUNKS)(partial(_terms_in, contents.chunks, words))

    def __len__(self) -> int:
        return len(self._contents.chunks)

    def hits(self, query: Query, limit: int) -> list[Hit]:
        """At least `limit` if there are as many, best first."""
        if not self:
            return []
        keywords = self._contents.keywords
        matched = keywords.scores(query.terms)
        count = min(max(KEYWORD_CANDIDATES, limit), len(self))
        candidates = {*np.argpartition(-matched, count - 1)[:count].tolist(), *self._nearest(query)}
        similar = self._similarities(sorted(candidates), query)
        rough = sorted(similar, key=lambda row: -(_overall(similar[row]) + self._weights.term * matched[row]))
        worth = {term: weight * keywords.rarity(term) for term, weight in query.terms.items()}
        rows = rough[: max(READ_CLOSELY, limit)]
        hits = [
            self._hit(row, similar[row], float(matched[row]), worth, like_all)
            for row, like_all in zip(rows, self._likeness_to_all(rows, query), strict=True)
        ]
        return sorted(hits, key=lambda hit: -hit.score)

    def chunk(self, document: str, passage: str) -> Chunk | None:
        own = (chunk for chunk in self._contents.chunks if chunk.document == document)
        return next((chunk for chunk in own if chunk.passage(0).id == passage), None)

    def _likeness_to_all(self, rows: list[int], query: Query) -> list[float]:
        """For each of those chunks, how much nearer than usual it is to the others' headings."""
        chunks, vectors, starts = self._contents.chunks, self._contents.vectors, self._starts
        headings = vectors[[starts[row + 1] - 1 if chunks[row].section else starts[row] for row in rows]]
        near = query.scaled(headings.astype(np.float32) @ vectors[starts[rows]].astype(np.float32).T)
        to_others = (near.sum(axis=0) - near.diagonal()) / max(len(rows) - 1, 1)
        return list((to_others - to_others.mean()).tolist())

    def _nearest(self, query: Query) -> list[int]:
        found = self._contents.nearest.search(query.vector[np.newaxis], NEAREST_VECTORS)[1][0]
        return list((np.searchsorted(self._starts, found[found >= 0], side="right") - 1).tolist())

    def _similarities(self, rows: list[int], query: Query) -> dict[int, list[float]]:
        """For each of those chunks, that of each of its vectors."""
        parts = [self._contents.vectors[self._starts[row] : self._starts[row + 1]] for row in rows]
        similar = iter(query.similarity(np.concatenate(parts, dtype=np.float32)).tolist())
        return {row: list(islice(similar, len(part))) for row, part in zip(rows, parts, strict=True)}

    def _hit(self, row: int, similar: list[float], in_chunk: float, worth: dict[str, float], like_all: float) -> Hit:
        """Terms that stand together in one sentence say more than the same terms spread over the chunk."""
        chunk, weights = self._contents.chunks[row], self._weights
        title, sentences = self._terms_in(row)
        in_sentence = [math.fsum(map(worth.__getitem__, terms.intersection(worth))) for terms in sentences]
        matched = (in_chunk + max(in_sentence)) / 2
        total = sum(worth.values()) or 1
        coverage = matched / total
        in_title = math.fsum(map(worth.__getitem__, title.intersection(worth))) / total
        by_terms = weights.term * max(matched - CHANCE_TERMS, 0) + weights.all_terms * min(coverage, 1) ** 2
        is_first = row == 0 or self._contents.chunks[row - 1].document != chunk.document
        is_opening = is_first and not heading_of(chunk).endswith(QUESTION_MARKS)  # an FAQ has no order
        score = (
            _overall(similar) + by_terms + weights.title * in_title + weights.opening * is_opening - LIKE_ALL * like_all
        )
        return Hit(
            chunk,
            score=score,
            match=score,
            similarity=_overall(similar),
            coverage=coverage,
            sentence_scores=[near + BY_TERMS.term * held for near, held in zip(similar[1:], in_sentence, strict=False)],
            nearest_sentence=max(range(len(in_sentence)), key=lambda at: similar[1 + at]),
        )


def _terms_in(chunks: list[Chunk], words: SearchWords, row: int) -> tuple[set[str], list[set[str]]]:
    """Those of the chunk's title, and of each sentence with the heading."""
    chunk, heading = chunks[row], words.terms(chunks[row].heading)
    return set(words.terms(chunk.title)), [{*heading, *words.terms(sentence)} for sentence in chunk.sentences]


def _overall(similar: list[float]) -> float:
    """Half for the whole chunk and half for its best part."""
    return (similar[0] + max(similar[1:])) / 2

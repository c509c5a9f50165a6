"""Scores the chunks of one index for a query. docs/knowledge.md has the measurements behind the constants."""

import math
from dataclasses import dataclass
from itertools import islice

import numpy as np

from supervisor.retrieval.chunking import Chunk
from supervisor.retrieval.keywords import keyword_scores, rarity
from supervisor.retrieval.nearest import NEAREST_VECTORS
from supervisor.retrieval.query import Query
from supervisor.retrieval.storage import Contents
from supervisor.retrieval.words import SearchWords

KEYWORD_CANDIDATES = 50
READ_CLOSELY = 20
TERM_WORTH = 0.3
"""The similarity that one rare matched term is worth. So a question with many exact terms is decided by them,
and a loose rewording by its meaning."""
CHANCE_TERMS = 0.5
"""A loose rewording shares about this much with some wrong chunk, so it counts for nothing."""


@dataclass(frozen=True)
class Hit:
    chunk: Chunk
    score: float
    """Orders the hits of one query."""
    similarity: float
    coverage: float
    """About the share of the query's terms that the chunk holds, rare ones counting more."""
    sentence_scores: list[float]

    @property
    def evidence(self) -> float:
        """That the chunk answers at all. Squared, as sharing a few of the terms says little and all of them much."""
        return self.similarity + self.coverage**2


class Index:
    def __init__(self, contents: Contents, words: SearchWords) -> None:
        self._contents, self._terms = contents, words.terms
        self._starts = np.cumsum([0, *(chunk.vector_count for chunk in contents.chunks)])

    def __len__(self) -> int:
        return len(self._contents.chunks)

    def hits(self, query: Query, limit: int) -> list[Hit]:
        """At least `limit` if there are as many, best first."""
        if not self:
            return []
        keywords = self._contents.keywords
        matched = keyword_scores(keywords, query.terms)
        count = min(max(KEYWORD_CANDIDATES, limit), len(self))
        candidates = {*np.argpartition(-matched, count - 1)[:count].tolist(), *self._nearest(query)}
        similar = self._similarities(sorted(candidates), query)
        rough = sorted(similar, key=lambda row: -(_overall(similar[row]) + TERM_WORTH * matched[row]))
        worth = {term: weight * rarity(keywords, term) for term, weight in query.terms.items()}
        hits = [self._hit(row, similar[row], float(matched[row]), worth) for row in rough[: max(READ_CLOSELY, limit)]]
        return sorted(hits, key=lambda hit: -hit.score)

    def _nearest(self, query: Query) -> list[int]:
        found = self._contents.nearest.search(query.vector[np.newaxis], NEAREST_VECTORS)[1][0]
        return list((np.searchsorted(self._starts, found[found >= 0], side="right") - 1).tolist())

    def _similarities(self, rows: list[int], query: Query) -> dict[int, list[float]]:
        """For each of those chunks, that of each of its vectors."""
        parts = [self._contents.vectors[self._starts[row] : self._starts[row + 1]] for row in rows]
        similar = iter(query.similarity(np.concatenate(parts, dtype=np.float32)).tolist())
        return {row: list(islice(similar, len(part))) for row, part in zip(rows, parts, strict=True)}

    def _hit(self, row: int, similar: list[float], in_chunk: float, worth: dict[str, float]) -> Hit:
        """Terms that stand together in one sentence say more than the same terms spread over the chunk."""
        chunk = self._contents.chunks[row]
        heading = self._terms(chunk.heading)
        in_sentence = [
            math.fsum(worth[term] for term in worth.keys() & {*heading, *self._terms(s)}) for s in chunk.sentences
        ]
        matched = (in_chunk + max(in_sentence)) / 2
        return Hit(
            chunk,
            score=_overall(similar) + TERM_WORTH * max(matched - CHANCE_TERMS, 0),
            similarity=_overall(similar),
            coverage=matched / (sum(worth.values()) or 1),
            sentence_scores=[near + TERM_WORTH * held for near, held in zip(similar[1:], in_sentence, strict=False)],
        )


def _overall(similar: list[float]) -> float:
    """Half for the whole chunk and half for its best part."""
    return (similar[0] + max(similar[1:])) / 2

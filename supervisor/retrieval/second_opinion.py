"""What another encoder makes of a search's best hits. Two models are less often misled by the same near miss."""

from dataclasses import replace
from functools import lru_cache
from itertools import zip_longest

import numpy as np

from supervisor.encoder import Encoder, Vectors
from supervisor.retrieval.query import QueryReader
from supervisor.retrieval.ranking import Hit
from supervisor.retrieval.words import SearchWords

READ_AGAIN = 6
WORTH = 0.3
KEPT_VECTORS = 2000
POOR_OPINION, LOST_LEAD = 0.2, 0.06
"""About the worst that this encoder makes of a hit that the first one is sure of."""


def at_its_worst(leader: Hit, hits: list[Hit]) -> list[Hit]:
    """The hits as a second opinion might leave them that went against the leader."""
    return [
        replace(hit, score=hit.score - loss, match=hit.match - loss, opinion=POOR_OPINION)
        for hit in hits
        for loss in [LOST_LEAD if hit is leader else 0]
    ]


class SecondOpinion:
    def __init__(self, encoder: Encoder, words: SearchWords) -> None:
        self._encoder, self._queries = encoder, QueryReader(encoder, words)
        self._vector = lru_cache(KEPT_VECTORS)(self._encoded)

    def rescored(self, question: str, hits: list[Hit]) -> list[Hit]:
        """Each loses by how far it is behind this encoder's favourite, and those not read as much as the last."""
        if not hits:
            return []
        opinions = self._similarities(question, [hit.chunk.embedded[0] for hit in hits[:READ_AGAIN]])
        return [
            replace(hit, score=score, match=score, opinion=opinion)
            for hit, opinion in zip_longest(hits, opinions)
            for score in [hit.score - WORTH * (max(opinions) - (min(opinions) if opinion is None else opinion))]
        ]

    def of(self, question: str, hit: Hit) -> float:
        """Where the chunk was not read whole, its nearest sentence is, which is quicker."""
        if hit.opinion is not None:
            return hit.opinion
        return self._similarities(question, [hit.chunk.embedded[1 + hit.nearest_sentence]])[0]

    def _similarities(self, question: str, texts: list[str]) -> list[float]:
        return list(self._queries.read(question).similarity(np.stack([*map(self._vector, texts)])).tolist())

    def _encoded(self, text: str) -> Vectors:
        vector: Vectors = self._encoder.encode([self._encoder.document_prompt + text])[0]
        return vector

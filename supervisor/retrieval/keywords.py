"""BM25 over chunks."""

import math
from collections.abc import Mapping

import bm25s
import numpy as np
from numpy.typing import NDArray

from supervisor.retrieval.chunking import Chunk
from supervisor.retrieval.words import SearchWords

K1, B = 0.9, 0.4  # Anserini's defaults


def keyword_index(chunks: list[Chunk], words: SearchWords) -> bm25s.BM25:
    vocabulary = {"": 0}
    corpus = [
        [vocabulary.setdefault(term, len(vocabulary)) for term in words.terms(f"{chunk.heading} {chunk.text}")] or [0]
        for chunk in chunks
    ]
    index = bm25s.BM25(k1=K1, b=B)
    index.index((corpus or [[0]], vocabulary), show_progress=False)
    return index


def rarity(index: bm25s.BM25, term: str) -> float:
    """Inverse document frequency, scaled so that a term that no chunk holds has 1."""
    column, starts = index.vocab_dict.get(term), index.scores["indptr"]
    holders = 0 if column is None else starts[column + 1] - starts[column]
    return _idf(index, holders) / _idf(index, 0)


def keyword_scores(index: bm25s.BM25, weights: Mapping[str, float]) -> NDArray[np.float32]:
    """For every chunk. One of average length that holds a term once gets the term's weight times its rarity."""
    scores = np.zeros(index.scores["num_docs"], np.float32)
    for weight in set(weights.values()):
        scores += weight * index.get_scores([term for term in weights if weights[term] == weight])
    return scores * np.float32((K1 + 1) / _idf(index, 0))


def _idf(index: bm25s.BM25, holders: int) -> float:
    return math.log(1 + (index.scores["num_docs"] - holders + 0.5) / (holders + 0.5))

"""Scores the chunks of one index for a query."""

import numpy as np

from supervisor.encoder import Vectors
from supervisor.retrieval.passage import Passage
from supervisor.retrieval.storage import Contents
from supervisor.retrieval.words import terms


class Index:
    def __init__(self, contents: Contents) -> None:
        self._contents = contents
        self._starts = np.cumsum([0, *(len(chunk.embedded) for chunk in contents.chunks)])

    def search(self, query: str, vector: Vectors, limit: int) -> list[Passage]:
        chunks, keywords = self._contents.chunks, self._contents.keywords
        if not chunks:
            return []
        asked = list(set(terms(query))) or [""]
        lexical = keywords.get_scores(asked) / (len(asked) * np.log(len(chunks) + 1))
        dense = np.maximum.reduceat(self._contents.vectors.astype(np.float32) @ vector, self._starts[:-1])
        scores = lexical + dense / 2
        return [chunks[row].passage(float(scores[row])) for row in np.argsort(-scores)[:limit]]

"""BM25 over chunks. bm25s builds the scores. Reading them needs only numpy, which keeps scipy out of a worker."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from supervisor.retrieval.chunking import Chunk
from supervisor.retrieval.words import SearchWords

K1, B = 0.9, 0.4  # Anserini's defaults
ARRAYS = ("data", "indices", "indptr")


@dataclass(frozen=True)
class Keywords:
    chunks: int
    columns: dict[str, int]
    matrix: Mapping[str, NDArray[Any]]
    """The score of each term in each chunk, as compressed sparse columns."""

    def rarity(self, term: str) -> float:
        """Inverse document frequency, scaled so that a term that no chunk holds has 1."""
        held = self._entries(term)
        return self._idf(held.stop - held.start) / self._idf(0)

    def scores(self, weights: Mapping[str, float]) -> NDArray[np.float32]:
        """For every chunk. One of average length that holds a term once gets the term's weight times its rarity."""
        scores = np.zeros(self.chunks, np.float32)
        for term, weight in weights.items():
            held = self._entries(term)
            scores[self.matrix["indices"][held]] += weight * self.matrix["data"][held]
        return scores * np.float32((K1 + 1) / self._idf(0))

    def save(self, folder: Path) -> None:
        """As bm25s does."""
        folder.mkdir()
        (folder / "params.index.json").write_text(json.dumps({"k1": K1, "b": B, "num_docs": self.chunks}))
        (folder / "vocab.index.json").write_text(json.dumps(self.columns))
        for name in ARRAYS:
            np.save(folder / f"{name}.csc.index.npy", self.matrix[name])

    @classmethod
    def load(cls, folder: Path) -> "Keywords":
        return cls(
            json.loads((folder / "params.index.json").read_bytes())["num_docs"],
            json.loads((folder / "vocab.index.json").read_bytes()),
            {name: np.asarray(np.load(folder / f"{name}.csc.index.npy", mmap_mode="r")) for name in ARRAYS},
        )

    def _entries(self, term: str) -> slice:
        column = self.columns.get(term)
        return slice(0, 0) if column is None else slice(*self.matrix["indptr"][column : column + 2].tolist())

    def _idf(self, holders: int) -> float:
        return math.log(1 + (self.chunks - holders + 0.5) / (holders + 0.5))


def keyword_index(chunks: list[Chunk], words: SearchWords) -> Keywords:
    import bm25s

    columns = {"": 0}
    corpus = [
        [columns.setdefault(term, len(columns)) for term in words.terms(f"{chunk.heading} {chunk.text}")] or [0]
        for chunk in chunks
    ]
    index = bm25s.BM25(k1=K1, b=B)
    index.index((corpus or [[0]], columns), show_progress=False)
    return Keywords(index.scores["num_docs"], columns, {name: index.scores[name] for name in ARRAYS})

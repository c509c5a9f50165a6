"""Finds the columns of known n-grams by their hashes. A dict of them would take 12 MB in each worker."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray


class Vocabulary:
    def __init__(self, grams: Collection[str]) -> None:
        hashes = _hashes(grams)
        self._columns = np.argsort(hashes)
        self._hashes = hashes[self._columns]

    def __contains__(self, gram: str) -> bool:
        return bool(self._hashes.take(self._hashes.searchsorted(hash(gram)), mode="clip") == hash(gram))

    def columns(self, grams: Collection[str]) -> NDArray[np.intp]:
        """In order, so that sums over them are rounded alike in every process."""
        hashes = _hashes(grams)
        places = self._hashes.searchsorted(hashes)
        return np.sort(self._columns[places[self._hashes.take(places, mode="clip") == hashes]])


def _hashes(grams: Collection[str]) -> NDArray[np.int64]:
    return np.fromiter(map(hash, grams), np.int64, len(grams))

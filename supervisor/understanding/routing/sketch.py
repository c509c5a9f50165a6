"""A sketch of the encoder's vector for a text, with no pass of the model: the sum of a fixed vector for each token.

A token's vector is a linear map of its row in the encoder's own table, so that even one that no example has means
something. Those that the examples have are then shifted to fit them.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from supervisor.encoder import Bag, Vectors


@dataclass(frozen=True)
class Sketcher:
    typical_row: Vectors
    projection: Vectors
    tokens: NDArray[np.int64]
    """In order."""
    shifts: Vectors

    def sketch(self, bag: Bag) -> Vectors:
        places = np.minimum(np.searchsorted(self.tokens, bag.ids), len(self.tokens) - 1)
        shifts = self.shifts[places[self.tokens[places] == bag.ids]]
        return unit((bag.total - len(bag.ids) * self.typical_row) @ self.projection + shifts.sum(axis=0))


def unit(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + np.float32(1e-9))
    return scaled

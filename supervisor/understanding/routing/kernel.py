"""Kernel ridge regression over n-grams and vectors. Its leave-one-out scores come free."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack

from supervisor.encoder import Vectors
from supervisor.understanding.routing.weights import closeness

Matrix = NDArray[np.float32]
BLOCK = 500


@dataclass(frozen=True)
class Points:
    """Texts, as what they are compared by."""

    grams: Any
    """A sparse row for each."""
    vectors: Vectors | None

    def __getitem__(self, rows: Any) -> "Points":
        return Points(self.grams[rows], None if self.vectors is None else self.vectors[rows])

    def likeness(self, others: "Points") -> Matrix:
        kernel = np.empty((self.grams.shape[0], others.grams.shape[0]), np.float32)
        for start in range(0, len(kernel), BLOCK):
            rows = slice(start, start + BLOCK)
            kernel[rows] = (self.grams[rows] @ others.grams.T).toarray()
            if self.vectors is not None and others.vectors is not None:
                kernel[rows] += closeness(self.vectors[rows] @ others.vectors.T)
        return kernel


def solved(kernel: Matrix, targets: Matrix, ridge: Any) -> tuple[Matrix, Matrix]:
    """Each example's weights, and the scores that it would get had it been left out. Overwrites `kernel`."""
    kernel[np.diag_indices(len(kernel))] += ridge
    factor, _ = lapack.spotrf(kernel.T, overwrite_a=True)
    weights, _ = lapack.spotrs(factor, targets)
    inverse_factor, _ = lapack.strtri(factor, overwrite_c=True)
    leverage = np.einsum("ij,ij->i", inverse_factor, inverse_factor)
    return np.ascontiguousarray(weights), targets - weights / leverage[:, None]

"""A trained classifier as plain arrays, and its file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

NARROWNESS = 2.5


def closeness(cosines: NDArray[np.float32]) -> NDArray[np.float32]:
    """A Gaussian kernel: a message far from every example gets no score, and so no confidence."""
    kernel: NDArray[np.float32] = np.exp(NARROWNESS * (cosines - 1))
    return kernel


def rebalanced(scores: NDArray[np.float32], gains: NDArray[np.float32]) -> NDArray[np.float32]:
    """Shifts weight between labels, keeping the total, as a change of prior would."""
    before, after = (np.maximum(part, 0).sum(axis=-1, keepdims=True) for part in (scores, scores * gains))
    shifted: NDArray[np.float32] = scores * gains * (before / (after + 1e-9))
    return shifted


@dataclass(frozen=True)
class Weights:
    labels: NDArray[np.str_]
    grams: NDArray[np.str_]
    common_words: NDArray[np.str_]
    rarity: NDArray[np.float32]
    gram_weights: NDArray[np.float32]
    """A row for each n-gram: its weights in the quick head, then those in the full one."""
    vectors: NDArray[np.float32]
    vector_weights: NDArray[np.float32]
    gains: NDArray[np.float32]
    """A row for each group of languages."""
    language_votes: NDArray[np.float32]
    sharpness: NDArray[Any]
    quick_from: NDArray[Any]
    confusion: NDArray[Any]
    """How many left-out examples of each label (row) were taken for each label (column)."""

    def save(self, file: Path) -> None:
        np.savez(file, **vars(self))

    @classmethod
    def load(cls, file: Path) -> "Weights":
        with np.load(file, allow_pickle=False) as arrays:
            return cls(**arrays)

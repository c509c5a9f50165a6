"""A trained classifier as plain arrays, and its file."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from supervisor.understanding.routing.sketch import Sketcher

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
class Head:
    """Scores a text by its n-grams, and by how close its vector is to each example's."""

    gram_weights: NDArray[np.float32]
    """A row for each n-gram."""
    vectors: NDArray[np.float32]
    vector_weights: NDArray[np.float32]
    sharpness: NDArray[np.float32]


@dataclass(frozen=True)
class Quick:
    """A head whose vectors are sketches, so that it needs no pass of the encoder."""

    head: Head
    sketcher: Sketcher
    decides_from: NDArray[Any]
    """A confidence."""


@dataclass(frozen=True)
class Weights:
    labels: NDArray[np.str_]
    grams: NDArray[np.str_]
    common_words: NDArray[np.str_]
    rarity: NDArray[np.float32]
    gains: NDArray[np.float32]
    """A row for each group of languages."""
    language_votes: NDArray[np.float32]
    confusion: NDArray[Any]
    """How many left-out examples of each label (row) were taken for each label (column)."""
    full: Head
    quick: Quick | None = None
    """Only where there are enough examples to show when it can be trusted."""

    def save(self, file: Path) -> None:
        """As one .npy record, which unlike an .npz can be mapped."""
        with file.open("wb") as saved:
            np.save(saved, _record_of(self))

    @classmethod
    def load(cls, file: Path) -> "Weights":
        """Mapped, so that workers share them."""
        return cls(**_fields_of(np.asarray(np.load(file, mmap_mode="r", allow_pickle=False))))


PARTS = {"full": Head, "head": Head, "quick": Quick, "sketcher": Sketcher}


def _record_of(part: object) -> NDArray[Any]:
    fields = {name: value for name, value in vars(part).items() if value is not None}
    arrays = {name: _record_of(value) if name in PARTS else value for name, value in fields.items()}
    layout = np.dtype([(name, array.dtype, array.shape) for name, array in arrays.items()], align=True)
    return np.array(tuple(arrays.values()), layout)


def _fields_of(record: NDArray[Any]) -> dict[str, Any]:
    names = record.dtype.names or ()
    return {name: PARTS[name](**_fields_of(record[name])) if name in PARTS else record[name] for name in names}

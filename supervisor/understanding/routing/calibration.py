"""Turns scores into honest probabilities, by how the examples fare when each is left out."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax

from supervisor.understanding.routing.examples import Example
from supervisor.understanding.routing.kernel import Matrix
from supervisor.workspace.agents import BUILT_IN, OUT_OF_SCOPE

QUICK_AGREEMENT, ENOUGH_FOR_QUICK = 0.98, 300
MATCH_FOR_STOCK = 50
"""With so many examples to a label, the stock ones need not be held back."""
OF_GENERAL_QUESTIONS = 0.8
OVERFULL = 4
"""Times the typical label's examples."""


def label_gains(
    examples: Sequence[Example], groups: list[int], group_count: int, labels: list[str], *, are_few: bool
) -> Matrix:
    """A label with many examples would claim the messages of one with few: the stock ones, most of all."""
    counts = Counter((group, e.label) for e, group in zip(examples, groups, strict=True) if e.origin == "example")
    searches = {(group, e.label) for e, group in zip(examples, groups, strict=True) if e.kind}
    gains = np.ones((group_count, len(labels)), np.float32)
    for group in range(group_count):
        typical = np.median([counts[group, label] for label in labels if label not in BUILT_IN] or [0])
        stock = np.clip(np.sqrt(typical / MATCH_FOR_STOCK), 0.08, 1)
        for column, label in enumerate(labels):
            if label in BUILT_IN:
                gains[group, column] = stock if label == OUT_OF_SCOPE else np.sqrt(stock)
            elif (group, label) in searches:
                gains[group, column] = OF_GENERAL_QUESTIONS
            else:
                gains[group, column] = np.clip(np.sqrt(typical / 2 / (counts[group, label] + 2)), 1, 3)
            if are_few and label != OUT_OF_SCOPE and typical:
                gains[group, column] *= np.clip((OVERFULL * typical / (counts[group, label] + 1)) ** 0.3, 0.4, 1)
    return gains


def sharpness_of(scores: Matrix, truth: NDArray[np.intp], counted: Any, sharpest: float) -> float:
    """The factor that makes the scores' softmax most honest about left-out examples."""

    def surprise(factor: float) -> float:
        return float(-np.average(log_softmax(scores * factor, axis=1)[np.arange(len(truth)), truth], weights=counted))

    return float(minimize_scalar(surprise, bounds=(1, sharpest), method="bounded").x)


def quick_threshold(logits: Matrix, with_encoder: NDArray[np.intp], examples: Sequence[Example]) -> float | None:
    """The confidence from which the encoder hardly ever changed the answer. None where too few examples show it."""
    own = np.array([example.origin == "example" for example in examples])
    confidence = np.exp(log_softmax(logits, axis=1)).max(axis=1)[own]
    order = np.argsort(-confidence)
    same = (logits.argmax(axis=1) == with_encoder)[own][order]
    agreeing = np.flatnonzero(np.cumsum(same) >= QUICK_AGREEMENT * np.arange(1, len(same) + 1))
    return (
        max(float(confidence[order][agreeing[-1]]), 0.9) if len(agreeing) and agreeing[-1] >= ENOUGH_FOR_QUICK else None
    )

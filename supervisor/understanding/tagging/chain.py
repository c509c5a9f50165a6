"""A linear-chain conditional random field: how likely each piece's tag is, given its neighbours."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]
NEVER = -30.0


@dataclass(frozen=True)
class Chain:
    """Tag 0 is outside any value. Label n begins with tag 2n + 1, and goes on with tag 2n + 2."""

    weights: Matrix
    """For each feature: every tag's weight in the piece itself, then in the one before, then in the one after."""
    steps: Matrix
    """From one tag (row) to the next (column)."""

    def scores(self, features: Matrix, starts: Any = (0,)) -> Matrix:
        """`starts` has the first row of each text, where several are stacked."""
        own, before, after = np.hsplit(features @ self.weights, 3)
        before, after = np.roll(before, 1, axis=0), np.roll(after, -1, axis=0)
        before[np.asarray(starts)], after[np.asarray(starts) - 1] = 0, 0
        scores: Matrix = own + before + after
        return scores


def lawful_steps(tags: int) -> Matrix:
    """A value goes on only after it has begun."""
    steps = np.zeros((tags, tags), np.float32)
    for inner in range(2, tags, 2):
        steps[:, inner] = NEVER
        steps[inner - 1 : inner + 1, inner] = 0
    return steps


def marginals(scores: Matrix, steps: Matrix, lengths: Any) -> tuple[float, Matrix, Matrix]:
    """Of stacked texts: the log of their total weight, each piece's tag probabilities, and the steps expected."""
    lengths = np.asarray(lengths)
    starts = np.cumsum(lengths) - lengths
    scores = scores.astype(np.float64)
    scores[starts, 2::2] += NEVER
    peaks = scores.max(axis=1, keepdims=True)
    weight, step = np.exp(scores - peaks), np.exp(steps.astype(np.float64))
    forward, backward, totals = weight.copy(), np.ones_like(weight), np.ones((len(weight), 1))
    places = [starts[lengths > place] + place for place in range(lengths.max())]
    for place, rows in enumerate(places):
        reached = forward[rows - 1] @ step * weight[rows] if place else weight[rows]
        totals[rows] = reached.sum(axis=1, keepdims=True)
        forward[rows] = reached / totals[rows]
    expected = np.zeros_like(step)
    for rows in reversed(places[1:]):
        onward = weight[rows] * backward[rows] / totals[rows]
        backward[rows - 1] = onward @ step.T
        expected += forward[rows - 1].T @ onward
    log_total = float(np.log(totals).sum() + peaks.sum())
    return log_total, (forward * backward).astype(np.float32), (expected * step).astype(np.float32)


def likeliest(scores: Matrix, steps: Matrix) -> list[int]:
    best, came_from = scores[0] + lawful_steps(len(steps))[0], []
    for row in scores[1:]:
        options = best[:, None] + steps
        came_from.append(options.argmax(axis=0))
        best = options.max(axis=0) + row
    tags = [int(best.argmax())]
    for earlier in reversed(came_from):
        tags.append(int(earlier[tags[-1]]))
    return tags[::-1]

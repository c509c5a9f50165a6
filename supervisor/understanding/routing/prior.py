"""What the stock kinds of request teach a workspace with few examples: texts of one kind are alike."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from supervisor.understanding.routing.examples import Example
from supervisor.understanding.routing.kernel import Matrix, Points, solved

RIDGE = 0.3
STRENGTH = 2
"""What being of one kind adds to two texts' likeness."""
FAINT, OF_A_KIND = 0.15, 0.3
"""A label's mean score for a kind."""
PLAIN_LEAD = 0.25
"""Over the next kind. With less, asking for a thing would be taken for asking how it stands."""


class Prior:
    """A text's scores for the kinds are linear in its likeness to their examples.

    So all that is learnt through them folds into those examples' weights, and a message needs no second classifier.
    """

    def __init__(self, examples: Sequence[Example], points: Points) -> None:
        self._examples = examples
        self._rows = np.flatnonzero([bool(example.kind) for example in examples])
        kinds, self._kind_of = np.unique([each.kind for each in examples if each.kind], return_inverse=True)
        likeness = points.likeness(points[self._rows])
        self._weights, _ = solved(likeness[self._rows], np.eye(len(kinds), dtype=np.float32)[self._kind_of], RIDGE)
        self._scores = likeness @ self._weights

    def likeness(self, rows: NDArray[np.intp]) -> Matrix:
        likeness: Matrix = STRENGTH * self._scores[rows] @ self._scores[rows].T
        return likeness

    def folded(self, weights: Matrix) -> Matrix:
        """Weights for the plain likeness, which give the scores that `weights` give with this one added."""
        plain = weights.copy()
        plain[self._rows] += STRENGTH * self._weights @ (self._scores.T @ weights)
        return plain

    def unknown(self) -> NDArray[np.bool_]:
        """The stock examples of kinds that are no label's likeliest, and that no example is plainly of."""
        own = self._scores[[example.origin == "example" for example in self._examples]]
        ranked = np.sort(own, axis=1)
        plain = own[ranked[:, -1] - ranked[:, -2:][:, 0] >= PLAIN_LEAD]
        typical = [scores for scores in self._by_label("example", "description").values() if scores.max() >= FAINT]
        shown = [scores.argmax() for scores in [*plain, *typical]]
        return self._of_kinds(~np.isin(np.arange(own.shape[1]), shown))

    def served_otherwise(self) -> NDArray[np.bool_]:
        """The general questions of a kind that one label's examples mostly are of, such as a tool for prices."""
        searches = {example.label for example in self._examples if example.kind}
        served = np.zeros(self._scores.shape[1], bool)
        for label, scores in self._by_label("example").items():
            served |= (scores >= OF_A_KIND) & (label not in searches)
        return self._of_kinds(served)

    def _by_label(self, *origins: str) -> dict[str, Matrix]:
        """Each label's mean scores."""
        labels = np.array([example.label if example.origin in origins else "" for example in self._examples])
        return {label: self._scores[labels == label].mean(axis=0) for label in set(labels) - {""}}

    def _of_kinds(self, kinds: NDArray[np.bool_]) -> NDArray[np.bool_]:
        marked = np.zeros(len(self._examples), bool)
        marked[self._rows] = kinds[self._kind_of]
        return marked

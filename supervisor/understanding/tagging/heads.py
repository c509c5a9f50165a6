"""What the chains make of one text."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from supervisor.understanding.tagging.chain import Chain, Matrix, likeliest, marginals
from supervisor.understanding.tagging.lessons import NO_ONES, STOCK_LABELS
from supervisor.understanding.tagging.pieces import Pieces

DOUBT = 0.05
"""The stock examples are of other businesses, so they never rule a tag out."""
STRAY = 0.2
"""How likely a name is to be no parameter's, beside one parameter's."""
UNMARKED = 0.02
"""How likely a word is to give a value that the stock examples know nothing of, such as an enum's."""


class Mark(NamedTuple):
    label: str
    start: int
    end: int
    confidence: float
    """That the value is just these words."""


@dataclass(frozen=True)
class Tags:
    pieces: Pieces
    labels: Sequence[str]
    probabilities: Matrix
    marks: list[Mark]

    def share(self, label: str, start: int, end: int) -> float:
        """How likely these words are to give that label's value."""
        column, rows = 2 * self.labels.index(label) + 1, self.pieces.within(start, end)
        return float(self.probabilities[rows, column : column + 2].sum(axis=1).mean()) if rows else 0


def tagged(pieces: Pieces, labels: Sequence[str], scores: Matrix, steps: Matrix) -> Tags:
    if not pieces.spans:
        return Tags(pieces, labels, scores, [])
    probabilities, tags = marginals(scores, steps, [len(scores)])[1], [*likeliest(scores, steps), 0]
    marks = []
    for first in (row for row, tag in enumerate(tags) if tag % 2):
        inner = tags[first] + 1
        last = next(row for row in range(first + 1, len(tags)) if tags[row] != inner)
        goes_on = probabilities[last, inner] if last < len(scores) else 0
        confidence = min(probabilities[first, inner - 1], *probabilities[first + 1 : last, inner], 1 - goes_on)
        marks.append(Mark(labels[inner // 2 - 1], pieces.spans[first][0], pieces.spans[last - 1][1], float(confidence)))
    return Tags(pieces, labels, probabilities, marks)


def by_stock(pieces: Pieces, name: str, chain: Chain) -> Tags:
    scores = chain.scores(pieces.features) if pieces.spans else np.zeros((0, len(chain.steps)), np.float32)
    return tagged(pieces, STOCK_LABELS[name], scores, chain.steps)


def prior_scores(stock: Matrix, labels: Mapping[str, str]) -> Matrix:
    """A tool's tags, from the stock ones. Parameters of one kind share its probability."""
    kinds = [{"reference": "text", "datetime": "date"}.get(kind, kind) for kind in labels.values()]
    weights = [STRAY if label == NO_ONES else 1 for label in labels]
    prior = np.zeros((len(stock), 2 * len(kinds) + 1), np.float32)
    for label, kind in enumerate(kinds):
        if kind in STOCK_LABELS["spans"]:
            share = weights[label] / sum(weight for other, weight in zip(kinds, weights, strict=True) if other == kind)
            column = 2 * STOCK_LABELS["spans"].index(kind) + 1
            prior[:, 2 * label + 1 : 2 * label + 3] = stock[:, column : column + 2] * share
        else:
            prior[:, 2 * label + 1 : 2 * label + 3] = UNMARKED
    prior[:, 0] = np.maximum(1 - prior.sum(axis=1), 0)
    scores: Matrix = np.log(prior + DOUBT)
    return scores

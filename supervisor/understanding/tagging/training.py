"""Trains the stock chains, and on top of them a tool's."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from supervisor.understanding.tagging.chain import Chain, lawful_steps, marginals
from supervisor.understanding.tagging.fitting import fitted
from supervisor.understanding.tagging.heads import prior_scores
from supervisor.understanding.tagging.lessons import Lesson
from supervisor.understanding.tagging.pieces import Pieces

STOCK_RIDGE, TOOL_RIDGE = 1.0, 0.5


def stock_chain(lessons: Sequence[Lesson], pieces: Sequence[Pieces], labels: Sequence[str]) -> Chain:
    allowed = [_allowed(lesson, each, labels) for lesson, each in zip(lessons, pieces, strict=True)]
    return fitted([each.features for each in pieces], allowed, 0, lawful_steps(2 * len(labels) + 1), STOCK_RIDGE)


def tool_chain(lessons: Sequence[Lesson], pieces: Sequence[Pieces], kinds: dict[str, str], spans: Chain) -> Chain:
    features, lengths = [each.features for each in pieces], np.array([len(each.spans) for each in pieces])
    stock = marginals(spans.scores(np.concatenate(features), np.cumsum(lengths) - lengths), spans.steps, lengths)[1]
    allowed = [_allowed(lesson, each, list(kinds)) for lesson, each in zip(lessons, pieces, strict=True)]
    prior = prior_scores(stock, kinds)
    return fitted(features, allowed, prior, lawful_steps(2 * len(kinds) + 1), TOOL_RIDGE)


def _allowed(lesson: Lesson, pieces: Pieces, labels: Sequence[str]) -> NDArray[np.bool_]:
    allowed = np.zeros((len(pieces.spans), 2 * len(labels) + 1), bool)
    allowed[:, 0] = True
    for label in lesson.unplaced:
        allowed[:, 2 * labels.index(label) + 1 : 2 * labels.index(label) + 3] = True
    for span, label in lesson.marks:
        for place, row in enumerate(pieces.within(*span)):
            allowed[row] = False
            allowed[row, 2 * labels.index(label) + 1 + bool(place)] = True
    return allowed

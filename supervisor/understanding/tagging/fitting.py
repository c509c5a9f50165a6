"""Fits a chain to texts whose tags are known, or known in part."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize

from supervisor.understanding.tagging.chain import NEVER, Chain, Matrix, marginals

ROUNDS = 28
SCALE = 5
"""Makes the weights about as sensitive as the steps, so that few rounds are enough."""


def fitted(
    features: Sequence[Matrix], allowed: Sequence[NDArray[np.bool_]], prior: Any, steps: Matrix, ridge: float
) -> Chain:
    """`allowed` has the tags that each piece may have. The chain learns what is to be added to `prior` and `steps`."""
    stacked, lengths = np.concatenate(features), np.array([len(each) for each in features])
    starts, tags = np.cumsum(lengths) - lengths, len(steps)
    barred = np.where(np.concatenate(allowed), 0, 2 * NEVER).astype(np.float32)
    # Token vectors share much, and the fit would spend its rounds on that. Every piece has one constant feature.
    constant = int(np.flatnonzero(stacked.std(axis=0) < 1e-3)[0])
    centre = stacked.mean(axis=0) / stacked[0, constant]
    centre[constant] = 0

    def chain_of(flat: Any) -> Chain:
        weights = flat[tags * tags :].reshape(-1, 3 * tags).astype(np.float32) * SCALE
        weights[constant] -= centre @ weights
        return Chain(weights, steps + flat[: tags * tags].reshape(tags, tags).astype(np.float32))

    def loss(flat: Any) -> tuple[float, Any]:
        chain = chain_of(flat)
        scores = prior + chain.scores(stacked, starts)
        everything, right = (marginals(each, chain.steps, lengths) for each in (scores, scores + barred))
        own = everything[1] - right[1]
        own[np.abs(own) < 1e-12] = 0  # subnormal numbers are very slow to multiply
        before, after = own.copy(), own.copy()
        before[starts], after[starts - 1] = 0, 0
        by_weight = stacked.T @ np.hstack([own, np.roll(before, -1, axis=0), np.roll(after, 1, axis=0)])
        by_weight -= np.outer(centre, by_weight[constant])
        gradient = np.concatenate([(everything[2] - right[2]).ravel(), by_weight.ravel() * SCALE])
        return everything[0] - right[0] + ridge / 2 * flat @ flat, gradient + ridge * flat

    nothing = np.zeros(tags * tags + stacked.shape[1] * 3 * tags)
    return chain_of(minimize(loss, nothing, jac=True, method="L-BFGS-B", options={"maxiter": ROUNDS, "maxcor": 6}).x)

"""Fits the sketches to the vectors that the examples have already, so it needs no pass of the encoder."""

from collections.abc import Sequence

import numpy as np
from scipy.sparse import csr_matrix

from supervisor.encoder import Bag, Vectors
from supervisor.understanding.routing.kernel import Points, solved
from supervisor.understanding.routing.sketch import Sketcher, unit

DIMENSIONS = 64
PROJECTION_RIDGE, SHIFT_RIDGE = 0.01, 2


def distilled(bags: Sequence[Bag], vectors: Vectors) -> tuple[Sketcher, Vectors]:
    """With each example's sketch as a new message would get it: with shifts that were fitted to the others."""
    centred = vectors - vectors.mean(axis=0)
    targets = centred @ np.linalg.eigh(centred.T @ centred)[1][:, -DIMENSIONS:]
    lengths = np.array([len(bag.ids) for bag in bags])
    scale = (np.maximum(lengths, 1) ** -0.5).astype(np.float32)  # a sum of n vectors is about √n long
    totals = np.array([bag.total for bag in bags])
    typical = totals.sum(axis=0) / np.float32(lengths.sum())
    totals = (totals - np.outer(lengths, typical)).astype(np.float32) * scale[:, None]
    projection = _projection(totals, targets)
    projected = totals @ projection

    tokens, columns = np.unique(np.concatenate([bag.ids for bag in bags]), return_inverse=True)
    counts = csr_matrix((np.repeat(scale, lengths), columns, np.cumsum([0, *lengths])))
    points = Points(counts, None)
    weights, left_out = solved(points.likeness(points), targets - projected, SHIFT_RIDGE)
    return Sketcher(typical, projection, tokens, counts.T @ weights), unit(projected + left_out)


def _projection(totals: Vectors, targets: Vectors) -> Vectors:
    moments = totals.T.astype(float) @ totals
    ridge = PROJECTION_RIDGE * moments.trace() / max(len(moments), 1) * np.eye(len(moments))
    return np.linalg.solve(moments + ridge, totals.T @ targets).astype(np.float32)

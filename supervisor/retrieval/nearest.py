"""The FAISS index over sentence vectors: exact while that is fast, compressed beyond."""

import faiss
import numpy as np

from supervisor.retrieval.storage import StoredVectors

EXACT_UP_TO = 20_000
BLOCK = 20_000
NEAREST_VECTORS = 200


def nearest_index(vectors: StoredVectors) -> faiss.Index:
    count, dimensions = vectors.shape
    index: faiss.Index
    if count <= EXACT_UP_TO:
        index = faiss.IndexFlatIP(dimensions)
    else:
        # Half a byte for four dimensions. It only picks candidates, which are then scored with the full vectors.
        parts = next(parts for parts in range(dimensions // 4, 0, -1) if dimensions % parts == 0)
        index = faiss.IndexPQFastScan(dimensions, parts, 4, faiss.METRIC_INNER_PRODUCT)
        index.train(vectors[:: count // 4000 + 1].astype(np.float32))
    for start in range(0, count, BLOCK):
        index.add(vectors[start : start + BLOCK].astype(np.float32))
    return index

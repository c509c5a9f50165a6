"""Fits the classifier: kernel ridge regression, whose leave-one-out scores come free and calibrate it."""

import random
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import lapack
from scipy.optimize import minimize_scalar
from scipy.sparse import csr_matrix
from scipy.special import log_softmax

from supervisor.encoder import Vectors
from supervisor.routing.examples import Example
from supervisor.routing.features import ngrams, prepared
from supervisor.routing.weights import Weights, closeness

MAX_EXAMPLES = 12_000
"""Training holds a square matrix of this side."""
RIDGE = 0.3
STOCK_GIVES_WAY = 0.72
"""The cosine to one of the workspace's examples above which a stock example is dropped."""
QUICK_PRECISION = 0.997
Matrix = NDArray[np.float32]


def capped(examples: Sequence[Example]) -> list[Example]:
    """Past the limit, the labels with the most examples lose some."""
    seen: Counter[str] = Counter()
    ranked = []
    for example in random.Random(0).sample(list(examples), len(examples)):
        seen[example.label] += 1
        ranked.append((seen[example.label], example))
    return [example for _, example in sorted(ranked, key=lambda pair: pair[0])[:MAX_EXAMPLES]]


def train(examples: Sequence[Example], vectors: Vectors) -> Weights:
    kept = ~_overruled(examples, vectors)
    examples, vectors = [example for example, keep in zip(examples, kept, strict=True) if keep], vectors[kept]
    labels, truth = np.unique([example.label for example in examples], return_inverse=True)
    grams, rarity, features = _ngram_features([prepared(example.text) for example in examples])
    targets = np.eye(len(labels), dtype=np.float32)[truth]
    sizes = np.bincount(truth)[truth]
    # A label with few examples must not drown under the stock ones.
    ridge = RIDGE * np.minimum(np.sqrt(sizes / 100), 1)

    quick, quick_scores = _fit(features, None, targets, ridge)
    full, full_scores = _fit(features, vectors, targets, ridge)
    quick_sharpness = _sharpness(quick_scores, truth, sizes)
    return Weights(
        labels=labels,
        grams=np.array(grams),
        rarity=rarity,
        gram_weights=np.hstack([features.T @ quick, features.T @ full]),
        vectors=vectors,
        vector_weights=full,
        sharpness=np.array([quick_sharpness, _sharpness(full_scores, truth, sizes)]),
        quick_from=np.array(_quick_threshold(quick_scores * quick_sharpness, truth, examples)),
    )


def _overruled(examples: Sequence[Example], vectors: Vectors) -> NDArray[np.bool_]:
    """To a bank, "what is my balance" is not out of scope."""
    stock = np.array([example.origin == "stock" for example in examples])
    labels = np.array([example.label for example in examples])
    overruled = np.zeros(len(examples), bool)
    for label in set(labels[stock]):
        rows, others = stock & (labels == label), ~stock & (labels != label)
        overruled[rows] = (vectors[rows] @ vectors[others].T).max(axis=1, initial=0) > STOCK_GIVES_WAY
    return overruled


def _ngram_features(texts: list[str]) -> tuple[list[str], Matrix, Any]:
    per_text = [sorted(ngrams(text)) for text in texts]
    counts = Counter(gram for grams in per_text for gram in grams)
    column = {gram: index for index, gram in enumerate(counts)}
    rarity = (np.log((1 + len(texts)) / (1 + np.array(list(counts.values())))) + 1).astype(np.float32)
    columns = [np.array([column[gram] for gram in grams]) for grams in per_text]
    values = np.concatenate([rarity[row] / np.linalg.norm(rarity[row]) for row in columns])
    starts = np.cumsum([0, *map(len, columns)])
    return list(counts), rarity, csr_matrix((values, np.concatenate(columns), starts))


def _fit(features: Any, vectors: Vectors | None, targets: Matrix, ridge: Any) -> tuple[Matrix, Matrix]:
    """Each example's weights, and the scores that it would get had it been left out."""
    size = len(targets)
    kernel = np.empty((size, size), np.float32)
    for start in range(0, size, 500):
        rows = slice(start, start + 500)
        kernel[rows] = (features[rows] @ features.T).toarray()
        if vectors is not None:
            kernel[rows] += closeness(vectors[rows] @ vectors.T)
    kernel[np.diag_indices(size)] += ridge
    factor, _ = lapack.spotrf(kernel.T, overwrite_a=True)
    weights, _ = lapack.spotrs(factor, targets)
    inverse_factor, _ = lapack.strtri(factor, overwrite_c=True)
    leverage = np.einsum("ij,ij->i", inverse_factor, inverse_factor)
    return np.ascontiguousarray(weights), targets - weights / leverage[:, None]


def _sharpness(scores: Matrix, truth: NDArray[np.intp], sizes: NDArray[np.intp]) -> float:
    """The factor that makes the scores' softmax most honest about left-out examples. Small labels count more."""

    def surprise(factor: float) -> float:
        of_truth = log_softmax(scores * factor, axis=1)[np.arange(len(truth)), truth]
        return float(-np.average(of_truth, weights=sizes**-0.5))

    return float(minimize_scalar(surprise, bounds=(1, 20), method="bounded").x)


def _quick_threshold(logits: Matrix, truth: NDArray[np.intp], examples: Sequence[Example]) -> float:
    """The confidence from which n-grams alone were all but always right. Over 1 where too few examples show it."""
    own = np.array([example.origin == "example" for example in examples])
    confidence = np.exp(log_softmax(logits[own], axis=1)).max(axis=1)
    order = np.argsort(-confidence)
    right = (logits[own].argmax(axis=1) == truth[own])[order]
    precise = np.flatnonzero(np.cumsum(right) >= QUICK_PRECISION * np.arange(1, len(right) + 1))
    return float(confidence[order][precise[-1]]) if len(precise) and precise[-1] >= 300 else 2.0

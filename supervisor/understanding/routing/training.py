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
from supervisor.understanding.routing.examples import FEW_EXAMPLES, Example
from supervisor.understanding.routing.features import ngrams, prepared, script_of
from supervisor.understanding.routing.spelling import common_words
from supervisor.understanding.routing.weights import Weights, closeness, rebalanced
from supervisor.workspace.agents import BUILT_IN, OUT_OF_SCOPE

MAX_EXAMPLES = 12_000
"""Training holds a square matrix of this side."""
RIDGE = 0.3
SAME_MEANING, SAME_WORDS, SAME_TOPIC = 0.72, 0.2, 0.5
AMPLE_EXAMPLES = 80
QUICK_AGREEMENT = 0.98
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
    grams, rarity, features = _ngram_features([prepared(example.text) for example in examples])
    kept = np.flatnonzero(~_overruled(examples, vectors, features))
    examples, vectors, features = [examples[int(row)] for row in kept], vectors[kept], features[kept]
    labels, truth = np.unique([example.label for example in examples], return_inverse=True)
    targets = np.eye(len(labels), dtype=np.float32)[truth]
    sizes = np.bincount(truth)[truth]
    ridge = RIDGE * np.minimum(np.sqrt(sizes / 100), 1)  # each of a small label's examples counts for more
    gains = _gains(examples, labels.tolist())
    own_gains = gains[[script_of(example.text) for example in examples]]

    quick, quick_scores = _fit(features, None, targets, ridge)
    full, full_scores = _fit(features, vectors, targets, ridge)
    quick_scores, full_scores = rebalanced(quick_scores, own_gains), rebalanced(full_scores, own_gains)
    # Descriptions resemble each other more than a customer's words do, so they would flatter the calibration.
    counted = np.array([example.origin != "description" for example in examples]) / np.sqrt(sizes)
    sharpest = 6 + 6 * float(gains.min(axis=1).max())
    sharpness = [_sharpness(scores, truth, counted, sharpest) for scores in (quick_scores, full_scores)]
    return Weights(
        labels=labels,
        grams=np.array(grams),
        common_words=np.array(common_words([prepared(example.text) for example in examples])),
        rarity=rarity,
        gram_weights=np.hstack([features.T @ quick, features.T @ full]),
        vectors=vectors,
        vector_weights=full,
        gains=gains,
        sharpness=np.array(sharpness, np.float32),
        quick_from=np.array(_quick_threshold(quick_scores * sharpness[0], full_scores.argmax(axis=1), examples)),
        confusion=targets.T @ np.eye(len(labels))[full_scores.argmax(axis=1)],
    )


def _overruled(examples: Sequence[Example], vectors: Vectors, features: Any) -> NDArray[np.bool_]:
    """Stock examples that are like one of the workspace's own: to a bank, "what is my balance" is in scope."""
    stock = np.array([example.origin == "stock" for example in examples])
    labels = np.array([example.label for example in examples])
    sizes = Counter(labels[~stock])
    # The encoder puts all casual Korean close together, so there the words must be alike too.
    speaks_for_many = np.array([sizes[e.label] < FEW_EXAMPLES and not script_of(e.text) for e in examples])
    overruled = np.zeros(len(examples), bool)
    for label in set(labels[stock]):
        rows, others = stock & (labels == label), ~stock & (labels != label)
        meaning, wording = vectors[rows] @ vectors[others].T, (features[rows] @ features[others].T).toarray()
        alike = (meaning > SAME_MEANING) & (wording > SAME_WORDS)
        if label == OUT_OF_SCOPE:
            latin = np.array([not script_of(e.text) for e in examples])[rows, None]
            alike |= (meaning > SAME_TOPIC) & speaks_for_many[others] & latin
        overruled[rows] = alike.any(axis=1)
    return overruled


def _gains(examples: Sequence[Example], labels: list[str]) -> Matrix:
    """A label with many examples would claim the messages of one with few: the stock ones, most of all."""
    counts = Counter((script_of(e.text), e.label) for e in examples if e.origin == "example")
    gains = np.ones((2, len(labels)), np.float32)
    for script in (0, 1):
        typical = np.median([counts[script, label] for label in labels if label not in BUILT_IN])
        stock = np.clip(np.sqrt(typical / AMPLE_EXAMPLES), 0.08, 1)
        for column, label in enumerate(labels):
            if label in BUILT_IN:
                gains[script, column] = stock if label == OUT_OF_SCOPE else np.sqrt(stock)
            else:
                gains[script, column] = np.clip(np.sqrt(typical / 2 / (counts[script, label] + 2)), 1, 3)
    return gains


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


def _sharpness(scores: Matrix, truth: NDArray[np.intp], counted: Any, sharpest: float) -> float:
    """The factor that makes the scores' softmax most honest about left-out examples."""

    def surprise(factor: float) -> float:
        return float(-np.average(log_softmax(scores * factor, axis=1)[np.arange(len(truth)), truth], weights=counted))

    return float(minimize_scalar(surprise, bounds=(1, sharpest), method="bounded").x)


def _quick_threshold(logits: Matrix, with_encoder: NDArray[np.intp], examples: Sequence[Example]) -> float:
    """The confidence from which the encoder hardly ever changed the answer. Over 1 where too few examples show it."""
    own = np.array([example.origin == "example" for example in examples])
    confidence = np.exp(log_softmax(logits, axis=1)).max(axis=1)[own]
    order = np.argsort(-confidence)
    same = (logits.argmax(axis=1) == with_encoder)[own][order]
    agreeing = np.flatnonzero(np.cumsum(same) >= QUICK_AGREEMENT * np.arange(1, len(same) + 1))
    return max(float(confidence[order][agreeing[-1]]), 0.9) if len(agreeing) and agreeing[-1] >= 300 else 2.0

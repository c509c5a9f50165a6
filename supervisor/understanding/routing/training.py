"""Fits the classifier."""

import random
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import compress
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from supervisor.encoder import Bag, Vectors
from supervisor.understanding.routing.calibration import ENOUGH_FOR_QUICK, label_gains, quick_threshold, sharpness_of
from supervisor.understanding.routing.distillation import distilled
from supervisor.understanding.routing.examples import FEW_EXAMPLES, Example
from supervisor.understanding.routing.features import ngrams, prepared, script_of
from supervisor.understanding.routing.kernel import Matrix, Points, solved
from supervisor.understanding.routing.language_groups import group_of, language_votes
from supervisor.understanding.routing.prior import Prior
from supervisor.understanding.routing.spelling import common_words
from supervisor.understanding.routing.weights import Head, Quick, Weights, rebalanced
from supervisor.workspace.agents import OUT_OF_SCOPE

MAX_EXAMPLES = 12_000
"""Training holds a square matrix of this side."""
SAME_MEANING, SAME_WORDS, SAME_TOPIC = 0.72, 0.2, 0.5
UNKNOWN_RIDGE = 0.7
SHARPEST = 12


class Tuning(NamedTuple):
    ridge: float
    wording: float
    """The weight of n-grams beside meaning."""
    trust: float
    """In the calibration. A few examples are more like each other than like what customers write."""


AMPLE, FEW = Tuning(ridge=0.3, wording=1, trust=1), Tuning(ridge=1.5, wording=0.6, trust=0.8)

RIDGE_FOR_CUSTOMERS, ENOUGH_FROM_CUSTOMERS = 0.7, 50
"""Customers' own messages are like those to come, so a few examples are followed more closely as these come in."""


def capped(examples: Sequence[Example]) -> list[Example]:
    """Past the limit, the labels with the most examples lose some."""
    seen: Counter[str] = Counter()
    ranked = []
    for example in random.Random(0).sample(list(examples), len(examples)):
        seen[group := example.kind or example.label] += 1
        ranked.append((seen[group], example))
    return [example for _, example in sorted(ranked, key=lambda pair: pair[0])[:MAX_EXAMPLES]]


def train(examples: Sequence[Example], vectors: Vectors, bag_of: Callable[[str], Bag]) -> Weights:
    texts = [prepared(example.text) for example in examples]
    grams, rarity, features = _ngram_features(texts)
    has_prior = any(example.kind for example in examples)
    tuning = _for_few(examples) if has_prior else AMPLE
    by_both = Points(features * np.float32(tuning.wording**0.5), vectors)
    prior = Prior(examples, by_both) if has_prior else None

    is_taught = np.array([bool(example.label) for example in examples]) & ~_overruled(examples, vectors, features)
    unknown = np.zeros(0, np.intp)
    if prior:
        is_taught &= ~prior.served_otherwise()
        # Common requests of which the workspace shows nothing are taught no label, so that the router is unsure there.
        unknown = np.flatnonzero(prior.unknown() & [not example.label for example in examples])
    rows = np.concatenate([np.flatnonzero(is_taught), unknown])
    taught = list(compress(examples, is_taught))
    labels, truth = np.unique([example.label for example in taught], return_inverse=True)
    targets = np.eye(len(labels), dtype=np.float32)[truth]
    sizes = np.bincount(truth)[truth]
    ridge = tuning.ridge * np.minimum(np.sqrt(sizes / 100), 1)  # each of a small label's examples counts for more
    votes = language_votes(examples, features)
    groups = [group_of(texts[row], votes[features[row].indices]) for row in rows[: len(taught)].tolist()]
    gains = label_gains(taught, groups, 1 + votes.shape[1], labels.tolist(), are_few=has_prior)

    # Descriptions resemble each other more than a customer's words do, so they would flatter the calibration.
    counted = np.array([example.origin != "description" for example in taught]) / np.sqrt(sizes)
    sharpest = SHARPEST if prior else SHARPEST / 2 * (1 + float(gains.min(axis=1).max()))

    def fit(vectors: Vectors, prior: Prior | None) -> tuple[Head, Matrix]:
        points = Points(by_both.grams, vectors)[rows]
        kernel = points.likeness(points)
        if prior:
            kernel += prior.likeness(rows)
        weights = np.zeros((len(examples), len(labels)), np.float32)
        blank = (0, len(unknown))
        weights[rows], left_out = solved(
            kernel, np.pad(targets, (blank, (0, 0))), np.pad(ridge, blank, constant_values=UNKNOWN_RIDGE)
        )
        weights = prior.folded(weights) if prior else weights
        scores, used = rebalanced(left_out[: len(taught)], gains[groups]), weights.any(axis=1)
        sharpness = np.array(tuning.trust * sharpness_of(scores, truth, counted, sharpest), np.float32)
        by_grams = features.T @ weights * np.float32(tuning.wording)
        return Head(by_grams, vectors[used], weights[used], sharpness), scores * sharpness

    full, full_scores = fit(vectors, prior)
    quick, own = None, np.array([example.origin != "stock" for example in taught])
    if sum(example.origin == "example" for example in taught) > ENOUGH_FOR_QUICK:
        sketcher, sketches = distilled([bag_of(text) for text in texts], vectors)
        head, scores = fit(sketches, None)
        decides_from = quick_threshold(scores, full_scores.argmax(axis=1), taught)
        quick = Quick(head, sketcher, np.array(decides_from)) if decides_from else None
    return Weights(
        labels=labels,
        grams=np.array(grams),
        common_words=np.array(common_words(texts)),
        rarity=rarity,
        gains=gains,
        language_votes=votes,
        confusion=targets[own].T @ np.eye(len(labels))[full_scores[own].argmax(axis=1)],
        full=full,
        quick=quick,
    )


def _for_few(examples: Sequence[Example]) -> Tuning:
    share = min(sum(example.is_a_customers for example in examples) / ENOUGH_FROM_CUSTOMERS, 1)
    return FEW._replace(ridge=FEW.ridge + share * (RIDGE_FOR_CUSTOMERS - FEW.ridge))


def _overruled(examples: Sequence[Example], vectors: Vectors, features: Any) -> NDArray[np.bool_]:
    """Stock examples that are like one of the workspace's own: to a bank, "what is my balance" is in scope."""
    stock = np.array([example.origin == "stock" for example in examples])
    labels = np.array([example.label for example in examples])
    sizes = Counter(labels[~stock])
    # The encoder puts all casual Korean close together, so there the words must be alike too.
    speaks_for_many = np.array([sizes[e.label] < FEW_EXAMPLES and not script_of(e.text) for e in examples])
    overruled = np.zeros(len(examples), bool)
    for label in set(labels[stock]) - {""}:
        rows, others = stock & (labels == label), ~stock & (labels != label)
        meaning, wording = vectors[rows] @ vectors[others].T, (features[rows] @ features[others].T).toarray()
        alike = (meaning > SAME_MEANING) & (wording > SAME_WORDS)
        if label == OUT_OF_SCOPE:
            latin = np.array([not script_of(e.text) for e in examples])[rows, None]
            alike |= (meaning > SAME_TOPIC) & speaks_for_many[others] & latin
        overruled[rows] = alike.any(axis=1)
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

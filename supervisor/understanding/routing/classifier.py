"""The local classifier: n-grams and a sketch first, and the encoder only where they are not already sure."""

from functools import partial
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from supervisor.encoder import Encoder, Vectors
from supervisor.encoder.batching import BatchedEncoder
from supervisor.progress import progress_bars
from supervisor.understanding.routing.examples import Example, training_examples
from supervisor.understanding.routing.features import ngrams, prepared
from supervisor.understanding.routing.language_groups import group_of
from supervisor.understanding.routing.spelling import Speller
from supervisor.understanding.routing.vectors import cached_vectors
from supervisor.understanding.routing.vocabulary import Vocabulary
from supervisor.understanding.routing.weights import Head, Weights, closeness, rebalanced
from supervisor.understanding.trained import trained_once
from supervisor.workspace import Workspace

Probabilities = NDArray[np.float32]
TRAINING_CODE = (
    "training",
    "kernel",
    "prior",
    "calibration",
    "language_groups",
    "features",
    "spelling",
    "weights",
    "sketch",
    "distillation",
)
FAMILIAR = 0.7
"""The share of a message's n-grams that must be known for the quick head to decide."""
ECHOES_FROM = 20
"""Words."""


class Classifier:
    def __init__(self, weights: Weights, encoder: BatchedEncoder) -> None:
        self.labels: list[str] = weights.labels.tolist()
        self._weights, self._encoder = weights, encoder
        self._vocabulary = Vocabulary(weights.grams.tolist())
        self._speller = Speller(weights.common_words.tolist(), lambda word: f" {word} " in self._vocabulary)

    async def probabilities(self, text: str) -> Probabilities:
        weights, text = self._weights, self._speller.mended(prepared(_without_echoes(text)))
        grams = ngrams(text)
        known = self._vocabulary.columns(grams)
        gains = weights.gains[group_of(text, weights.language_votes[known])]
        values = weights.rarity[known]
        values /= np.sqrt(values @ values) or 1

        def by(head: Head, vector: Vectors) -> Probabilities:
            scores = values @ head.gram_weights[known] + closeness(head.vectors @ vector) @ head.vector_weights
            return _softmax(rebalanced(scores, gains) * head.sharpness)

        if (quick := weights.quick) and len(known) >= FAMILIAR * len(grams):
            probabilities = by(quick.head, quick.sketcher.sketch(self._encoder.bag_of(text)))
            if probabilities.max() >= quick.decides_from:
                return probabilities
        return by(weights.full, await self._encoder.encode(text))


def trained_weights(workspace: Workspace, encoder: Encoder, cache_dir: Path) -> Weights:
    return trained_on(training_examples(workspace), encoder, cache_dir, "Training the router")


def trained_on(examples: list[Example], encoder: Encoder, cache_dir: Path, title: str) -> Weights:
    """From the cache, unless the examples, the encoder or the training code have changed."""
    folder = cache_dir / "routers"

    def write(file: Path) -> None:
        from supervisor.understanding.routing.training import capped, train

        kept = capped(examples)
        with progress_bars() as bars:
            task = bars.add_task(title, total=len(kept) * 1.2)
            texts = [prepared(example.text) for example in kept]
            vectors = cached_vectors(texts, encoder, folder, partial(bars.advance, task))
            train(kept, vectors, encoder.bag_of).save(file)
            bars.update(task, completed=len(kept) * 1.2)

    code = [Path(__file__).with_name(f"{name}.py") for name in TRAINING_CODE]
    return Weights.load(trained_once(folder, (encoder.fingerprint, examples), code, write, ".weights"))


def _without_echoes(text: str) -> str:
    """A phrase that is said over and over would outweigh the request beside it."""
    words = text.split()
    if len(words) < ECHOES_FROM:
        return text
    firsts = dict.fromkeys(pairwise(["", *words]))
    return " ".join(word for _, word in firsts) if 2 * len(firsts) < len(words) else text


def _softmax(scores: NDArray[np.float32]) -> Probabilities:
    raised: Probabilities = np.exp(scores - scores.max())
    raised /= raised.sum()
    return raised

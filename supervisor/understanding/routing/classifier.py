"""The local classifier: n-grams first, and the encoder only where they are not already sure."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from supervisor.encoder import Encoder, Vectors
from supervisor.encoder.batching import BatchedEncoder
from supervisor.progress import progress_bars
from supervisor.understanding.routing.examples import Example, training_examples
from supervisor.understanding.routing.features import ngrams, prepared, script_of
from supervisor.understanding.routing.spelling import Speller
from supervisor.understanding.routing.weights import Weights, closeness, rebalanced
from supervisor.workspace import Workspace

Probabilities = NDArray[np.float32]
KEPT_ROUTERS = 60
FAMILIAR = 0.7
"""The share of a message's n-grams that must be known for them to decide alone."""


class Classifier:
    def __init__(self, weights: Weights, encoder: BatchedEncoder) -> None:
        self.labels: list[str] = weights.labels.tolist()
        self._weights, self._encoder = weights, encoder
        self._vocabulary = {gram: column for column, gram in enumerate(weights.grams.tolist())}
        self._speller = Speller(weights.common_words.tolist(), lambda word: f" {word} " in self._vocabulary)
        self._quick_from = float(weights.quick_from)

    async def probabilities(self, text: str) -> Probabilities:
        weights, text = self._weights, self._speller.mended(prepared(text))
        grams, gains = ngrams(text), weights.gains[script_of(text)]
        known = np.array([self._vocabulary[gram] for gram in grams if gram in self._vocabulary], np.intp)
        values = weights.rarity[known]
        scores = values @ weights.gram_weights[known] / (np.sqrt(values @ values) or 1)
        quick, by_grams = scores[: len(self.labels)], scores[len(self.labels) :]
        if len(known) >= FAMILIAR * len(grams):
            probabilities = _softmax(rebalanced(quick, gains) * weights.sharpness[0])
            if probabilities.max() >= self._quick_from:
                return probabilities
        by_meaning = closeness(weights.vectors @ await self._encoder.encode(text)) @ weights.vector_weights
        return _softmax(rebalanced(by_grams + by_meaning, gains) * weights.sharpness[1])


def trained_weights(workspace: Workspace, encoder: Encoder, cache_dir: Path) -> Weights:
    return trained_on(training_examples(workspace), encoder, cache_dir, "Training the router")


def trained_on(examples: list[Example], encoder: Encoder, cache_dir: Path, title: str) -> Weights:
    """From the cache, unless the examples, the encoder or the training code have changed."""
    code = [
        Path(__file__).with_name(name).read_bytes()
        for name in ("training.py", "features.py", "spelling.py", "weights.py")
    ]
    name = hashlib.sha256(repr((encoder.fingerprint, code, examples)).encode()).hexdigest()[:24]
    file = cache_dir / "routers" / f"{name}.npz"
    file.parent.mkdir(parents=True, exist_ok=True)
    if not file.exists():
        with FileLock(file.parent / "training.lock"), progress_bars() as bars:
            if not file.exists():
                from supervisor.understanding.routing.training import capped, train

                examples = capped(examples)
                task = bars.add_task(title, total=len(examples) * 1.2)
                texts = [prepared(example.text) for example in examples]
                train(examples, _vectors(texts, encoder, file.parent, partial(bars.advance, task))).save(file)
                bars.update(task, completed=len(examples) * 1.2)
                for old in sorted(file.parent.glob("*.npz"), key=os.path.getmtime)[:-KEPT_ROUTERS]:
                    old.unlink()
    with suppress(OSError):  # the cache may be read-only
        file.touch()
    return Weights.load(file)


def _vectors(texts: list[str], encoder: Encoder, folder: Path, advance: Callable[[int], None]) -> Vectors:
    """Encodes only what no earlier training has, so that editing a few examples is quick."""
    file = folder / f"{encoder.fingerprint}.vectors.npy"
    layout = np.dtype([("key", "u8"), ("vector", "f4", encoder.dimensions)])
    known = {int(row["key"]): row["vector"] for row in np.load(file)} if file.exists() else {}
    keys = [int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()) for text in texts]
    new = {key: text for key, text in zip(keys, texts, strict=True) if key not in known}
    advance(len(texts) - len(new))
    known |= zip(new, encoder.encode(list(new.values()), advance), strict=True)
    np.save(unfinished := file.with_suffix(".unfinished.npy"), np.array(list(known.items())[-50_000:], layout))
    unfinished.replace(file)
    return np.array([known[key] for key in keys])


def _softmax(scores: NDArray[np.float32]) -> Probabilities:
    raised: Probabilities = np.exp(scores - scores.max())
    raised /= raised.sum()
    return raised

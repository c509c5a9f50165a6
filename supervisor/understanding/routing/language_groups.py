"""Which group of languages a text is in. A workspace may have many examples in one, and none in another.

Group 0 holds all that is not in Latin letters. Each language in Latin letters is a group, told by its n-grams.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from supervisor.understanding.routing.examples import Example
from supervisor.understanding.routing.features import script_of

RARE = 0.002
"""An n-gram in a smaller share of the examples says little."""


def language_votes(examples: Sequence[Example], features: Any) -> NDArray[np.float32]:
    """A row for each n-gram: its vote for each language in Latin letters, learnt from the stock examples."""
    known = np.array(["" if script_of(example.text) else example.language for example in examples])
    # Another script's stock has a few lines in Latin letters.
    latin = [code for code in sorted(set(known) - {""}) if _is_mostly_latin(examples, code)]
    if len(latin) < 2:
        return np.zeros((features.shape[1], 1), np.float32)
    shares = np.vstack([np.asarray((features[known == code] > 0).mean(axis=0)) for code in latin]).T
    votes: NDArray[np.float32] = (shares / (shares.sum(axis=1, keepdims=True) + RARE)).astype(np.float32)
    return votes


def group_of(text: str, votes: NDArray[np.float32]) -> int:
    """`votes` are the rows of the text's n-grams."""
    return 0 if script_of(text) else 1 + int(votes.sum(axis=0).argmax())


def _is_mostly_latin(examples: Sequence[Example], language: str) -> bool:
    return bool(np.mean([script_of(example.text) for example in examples if example.language == language]) < 0.5)

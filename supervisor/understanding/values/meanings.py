"""An enum's value: by the phrases that the workspace lists for it, else by meaning."""

import asyncio
import re

import numpy as np

from supervisor.encoder import Vectors
from supervisor.encoder.batching import BatchedEncoder
from supervisor.languages.text import any_of
from supervisor.understanding.values.roles import Stated

CLOSE_ENOUGH = 0.4
LEAD_IN_AN_ANSWER, LEAD_IN_A_REQUEST = 0.06, 0.14


def by_phrase(text: str, meanings: dict[str, list[str]]) -> list[Stated]:
    value_of = {p.lower(): value for value, phrases in meanings.items() for p in [value.replace("_", " "), *phrases]}
    matches = re.finditer(rf"(?<!\d){any_of(value_of)}(?!\d)", text, re.IGNORECASE)
    return [Stated(*match.span(), value_of[match[0].lower()]) for match in matches if match[0].lower() in value_of]


class Meanings:
    def __init__(self, encoder: BatchedEncoder) -> None:
        self._encoder = encoder
        self._vectors: dict[str, Vectors] = {}

    async def closest(self, text: str, meanings: dict[str, list[str]], *, asked: bool) -> str | None:
        """None unless one value is clearly ahead."""
        if not any(map(str.isalpha, text := " ".join(text.split()))):
            return None
        lead = LEAD_IN_AN_ANSWER if asked else LEAD_IN_A_REQUEST
        phrases = {value: [value.replace("_", " "), *listed] for value, listed in meanings.items()}
        new = list({phrase for listed in phrases.values() for phrase in listed} - self._vectors.keys())
        vector, *vectors = await asyncio.gather(*map(self._encoder.encode, [text, *new]))
        self._vectors |= zip(new, vectors, strict=True)
        scores = {
            value: max(float(np.dot(self._vectors[p], vector)) for p in listed) for value, listed in phrases.items()
        }
        best, runner_up = [*sorted(scores.values(), reverse=True), 0][:2]
        return (
            max(scores, key=lambda value: scores[value]) if best >= CLOSE_ENOUGH and best - runner_up >= lead else None
        )

"""An enum's value: by the phrases that the workspace lists for it, else by meaning."""

import asyncio
import re

import numpy as np

from supervisor.encoder import Vectors
from supervisor.encoder.batching import BatchedEncoder
from supervisor.languages import Words
from supervisor.languages.text import any_of
from supervisor.understanding.values.scan import Scan

CLOSE_ENOUGH = 0.4
LEAD_IN_AN_ANSWER, LEAD_IN_A_REQUEST = 0.06, 0.14


def by_phrase(scan: Scan, meanings: dict[str, list[str]], words: Words) -> list[str]:
    """Takes every value that the text names and does not rule out."""
    value_of = {p.lower(): value for value, phrases in meanings.items() for p in [value.replace("_", " "), *phrases]}
    found: list[str] = []
    origins: list[str] = []
    for match in re.finditer(rf"(?<!\d){any_of(value_of)}(?!\d)", scan.text, re.IGNORECASE):
        ruled_out = scan.rules_out(match, words)
        if not ruled_out and match[0].lower() in value_of:
            origin = words.has("origin_before", scan.before(match)) or words.has("origin_after", scan.after(match))
            (origins if origin else found).append(value_of[scan.take(match).lower()])
    return list(dict.fromkeys(found or origins))  # of "from A to B", B is meant


def label_of(value: str, phrases: list[str], language: str, words: Words) -> str:
    return next((phrase for phrase in phrases if words.language_of(phrase, None) == language), value.replace("_", " "))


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

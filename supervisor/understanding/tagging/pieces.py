"""A text as the pieces that can begin or end a value, each with what the encoder makes of it."""

from dataclasses import dataclass

import numpy as np
import regex

from supervisor.encoder import Vectors
from supervisor.encoder.runtime import Tokens
from supervisor.languages.text import stands_alone

Span = tuple[int, int]
PIECE = regex.compile(r"[\p{L}\p{M}]+|\d+|\S")
SHAPES = 8
FADING = 0.6
SHAPE_WEIGHT = 0.35
"""Beside the encoder's vector, whose length is about 1."""


@dataclass(frozen=True)
class Pieces:
    text: str
    spans: list[Span]
    features: Vectors

    def within(self, start: int, end: int) -> list[int]:
        return [n for n, (first, last) in enumerate(self.spans) if first < end and last > start]


def pieces_of(text: str, tokens: Tokens) -> Pieces:
    """Words, numbers and marks. Where particles are joined to words, the encoder's tokens cut those further."""
    token_at = np.full(len(text), -1)
    for number, (start, end) in enumerate(tokens.offsets):
        token_at[start:end] = number
    spans: list[Span] = []
    for match in PIECE.finditer(text):
        start, end = match.span()
        cuts = [] if stands_alone(match[0]) else [n for n in range(start + 1, end) if token_at[n] != token_at[n - 1]]
        spans += zip([start, *cuts], [*cuts, end], strict=True)
    width = tokens.vectors.shape[1]
    features = np.zeros((len(spans), width + SHAPES), np.float32)
    has_case = not (text.islower() or text.isupper())
    for row, (start, end) in enumerate(spans):
        if covering := sorted(set(token_at[start:end].tolist()) - {-1}):
            vector = tokens.vectors[covering].mean(axis=0)
            features[row, :width] = vector / np.linalg.norm(vector)
        features[row, width:] = _shape(text, start, end, has_case)
    features[:, width:] *= SHAPE_WEIGHT
    return Pieces(text, spans, np.hstack([features, _trail(features[:, : width // 2])]))


def _trail(vectors: Vectors) -> Vectors:
    """For each piece, the words before it, fading. In "to her new account", "to" tells whose account it is."""
    trail = np.zeros_like(vectors)
    for row in range(1, len(vectors)):
        trail[row] = FADING * trail[row - 1] + vectors[row - 1]
    return trail


def part_of(tokens: Tokens, start: int, end: int) -> Tokens:
    """Those of a clause, as they were read in the whole message."""
    rows = [row for row, (first, last) in enumerate(tokens.offsets) if first < end and last > start]
    offsets = [(max(tokens.offsets[row][0] - start, 0), tokens.offsets[row][1] - start) for row in rows]
    return Tokens(offsets, tokens.vectors[rows])


def _shape(text: str, start: int, end: int, has_case: bool) -> tuple[bool, ...]:
    piece, before = text[start:end], text[max(start - 3, 0) : start].rstrip(" ")
    opens = not before or before[-1] in ".!?\n"
    capital = has_case and piece[0].isupper()
    return (
        True,
        capital and opens,
        capital and not opens and len(piece) > 1,
        has_case and piece.islower(),
        piece.isdigit(),
        not piece[0].isalnum(),
        start > 0 and not text[start - 1].isspace(),
        not text[end:].strip(" .!?"),
    )

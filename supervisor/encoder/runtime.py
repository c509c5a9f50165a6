"""Turns text into unit vectors, and its tokens into vectors of their own."""

import json
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer

from supervisor.encoder.cache import exported
from supervisor.encoder.graph import Graph
from supervisor.encoder.tokenizer import tokenizer_in

Vectors = NDArray[np.float32]
BATCH = 32
OVERLAP = 16
"""Tokens that a window reads on each side only for their context."""


class Tokens(NamedTuple):
    offsets: list[tuple[int, int]]
    vectors: Vectors


class Bag(NamedTuple):
    """A text's tokens, and the sum of their rows in the model's table."""

    ids: NDArray[np.int64]
    total: Vectors


class Encoder:
    """Safe to call from several threads. Calls block, so keep them off the event loop."""

    def __init__(self, model: str, cache_dir: Path, *, setting: str = "encoder", lazy: bool = False) -> None:
        """A `lazy` one is fetched now, and loaded at its first use."""
        self._folder = folder = exported(model, cache_dir, setting=setting)
        config = json.loads((folder / "config.json").read_text())
        self.fingerprint = folder.stem
        self.max_tokens: int = config["max_tokens"]
        self.query_prompt: str = config["query_prompt"]
        self.document_prompt: str = config["document_prompt"]
        self._pad_id: int = config["pad_id"]
        if not lazy:
            self.encode([""])

    @cached_property
    def dimensions(self) -> int:
        return int(self._run([self._tokens("")], "output").shape[1])

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        return tokenizer_in(self._folder)

    @cached_property
    def _graph(self) -> Graph:
        return Graph(self._folder)

    def count_tokens(self, text: str) -> int:
        return len(self._tokenizer.encode(text).ids)

    def bag_of(self, text: str) -> Bag:
        """It does not run the model, and so is quick enough for the event loop."""
        ids = np.array(self._tokens(text)[1:-1], np.int64)
        return Bag(ids, self._graph.rows(ids).sum(axis=0, dtype=np.float32))

    def encode(self, texts: Sequence[str], advance: Callable[[int], object] | None = None) -> Vectors:
        """A row for each text, cut at `max_tokens`. `advance` hears how many each batch finished."""
        tokens = [self._tokens(text) for text in texts]
        by_length = sorted(range(len(texts)), key=lambda row: len(tokens[row]))  # least padding
        vectors = np.empty((len(texts), self.dimensions), np.float32)
        for start in range(0, len(texts), BATCH):
            rows = by_length[start : start + BATCH]
            vectors[rows] = self._run([tokens[row] for row in rows], "output")
            if advance:
                advance(len(rows))
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors

    def tokens_of(self, texts: Sequence[str]) -> list[Tokens]:
        """Every token of each text: a long one is read in windows."""
        encodings, room = [self._tokenizer.encode(text) for text in texts], self.max_tokens - 2
        windows: list[list[int]] = []
        kept: list[list[tuple[int, slice]]] = [[] for _ in texts]
        for parts, (first, *ids, last) in zip(kept, (encoding.ids for encoding in encodings), strict=True):
            step = room if len(ids) <= room else room - 2 * OVERLAP
            for start in range(0, len(ids) or 1, step):
                context = min(start, OVERLAP)
                parts.append((len(windows), slice(1 + context, 1 + context + min(step, len(ids) - start))))
                windows.append([first, *ids[start - context : start - context + room], last])
        vectors = self._run(windows, "tokens")
        return [
            Tokens(encoding.offsets[1:-1], np.concatenate([vectors[window, own] for window, own in parts]))
            for encoding, parts in zip(encodings, kept, strict=True)
        ]

    def _tokens(self, text: str) -> list[int]:
        ids: list[int] = self._tokenizer.encode(text).ids
        return ids if len(ids) <= self.max_tokens else [*ids[: self.max_tokens - 1], ids[-1]]

    def _run(self, batch: list[list[int]], output: str) -> Vectors:
        ids = np.full((len(batch), max(map(len, batch))), self._pad_id, np.int64)
        mask = np.zeros_like(ids)
        for row, tokens in enumerate(batch):
            ids[row, : len(tokens)], mask[row, : len(tokens)] = tokens, 1
        feed = {"input_ids": ids, "attention_mask": mask, "token_type_ids": np.zeros_like(ids)}
        return self._graph.run(output, feed)

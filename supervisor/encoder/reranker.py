"""A cross-encoder, which reads a question and a passage together."""

import json
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from supervisor.encoder.cache import exported
from supervisor.encoder.graph import Graph
from supervisor.encoder.tokenizer import tokenizer_in


class Reranker:
    """Safe to call from several threads. Calls block, so keep them off the event loop."""

    def __init__(self, model: str, cache_dir: Path) -> None:
        folder = exported(model, cache_dir, "reranker")
        self._tokenizer = tokenizer_in(folder)
        self._tokenizer.enable_truncation(json.loads((folder / "config.json").read_text())["max_tokens"])
        self._graph = Graph(folder)

    def relevance(self, question: str, texts: Sequence[str]) -> list[float]:
        """From 0 to 1 for each text."""
        return [self._relevance(question, text) for text in texts]

    def _relevance(self, question: str, text: str) -> float:
        pair = self._tokenizer.encode(question, text)
        feed = {"input_ids": pair.ids, "attention_mask": pair.attention_mask, "token_type_ids": pair.type_ids}
        logits = self._graph.run("output", {name: np.array([row], np.int64) for name, row in feed.items()})
        return (1 + math.tanh(logits.item() / 2)) / 2  # the logistic function, in a form that cannot overflow

"""An exported model's ONNX graph, ready to run."""

import os
import weakref
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

GRAPH, TOKEN_TABLE = "model.onnx", "token_table.npy"
TOKEN_ROWS = "token_rows"
"""The graph's input for each token's row of the table."""
MANY_TOKENS = 600
"""In one run. After more, the working memory is given back: a batch of long texts would keep 200 MB for good."""


class Graph:
    def __init__(self, folder: Path) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # requests run side by side; more threads would only spin
        self._session = onnxruntime.InferenceSession(folder / GRAPH, options, providers=["CPUExecutionProvider"])
        self._inputs = [entry.name for entry in self._session.get_inputs()]
        self._table = TokenTable(folder / TOKEN_TABLE) if TOKEN_ROWS in self._inputs else None

    def run(self, output: str, feed: Mapping[str, NDArray[np.int64]]) -> NDArray[np.float32]:
        """`feed` has `input_ids`, `attention_mask` and `token_type_ids`. The graph takes those that it needs."""
        given = {**feed, TOKEN_ROWS: self.rows(feed["input_ids"])}
        options = onnxruntime.RunOptions()
        if feed["input_ids"].size > MANY_TOKENS:
            options.add_run_config_entry("memory.enable_memory_arena_shrinkage", "cpu:0")
        inputs = {name: given[name] for name in self._inputs}
        found: NDArray[np.float32] = self._session.run([output], inputs, options)[0]
        return found

    def rows(self, ids: NDArray[np.int64]) -> NDArray[np.number]:
        """Of the table of token vectors. They are empty where a model has no such table."""
        return self._table.rows(ids) if self._table else np.zeros((*ids.shape, 0))


class TokenTable:
    """Four fifths of a multilingual model. Rows are read as needed: of a mapped file, half is soon resident."""

    def __init__(self, file: Path) -> None:
        layout = np.load(file, mmap_mode="r")
        self._start, self._row_bytes, self._type = layout.offset, layout.strides[0], layout.dtype
        self._file = os.open(file, os.O_RDONLY)
        weakref.finalize(self, os.close, self._file)

    def rows(self, ids: NDArray[np.int64]) -> NDArray[np.number]:
        size = self._row_bytes
        read = b"".join(os.pread(self._file, size, self._start + size * row) for row in ids.ravel().tolist())
        return np.frombuffer(read, self._type).reshape(*ids.shape, size // self._type.itemsize)

"""Reads many texts on every core, for training."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain
from typing import TypeVar

from supervisor.encoder.runtime import BATCH, Encoder

MAX_THREADS = 4
Read = TypeVar("Read")


@contextmanager
def on_every_core() -> Iterator[ThreadPoolExecutor]:
    from threadpoolctl import threadpool_limits

    with threadpool_limits(1), ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS)) as threads:
        yield threads


def in_batches(texts: Iterable[str], encoder: Encoder, read: Callable[[list[str]], Iterable[Read]]) -> dict[str, Read]:
    """What `read` gives for each text. A batch holds texts of like length, which need the least padding."""
    by_length = sorted(dict.fromkeys(texts), key=encoder.count_tokens)
    batches = [by_length[start : start + BATCH] for start in range(0, len(by_length), BATCH)]
    with on_every_core() as threads:
        return dict(zip(by_length, chain.from_iterable(threads.map(read, batches)), strict=True))

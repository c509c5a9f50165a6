"""The examples' vectors. Each text is encoded once, so that editing a few examples is quick."""

import hashlib
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain
from pathlib import Path

import numpy as np

from supervisor.encoder import Encoder, Vectors
from supervisor.encoder.runtime import BATCH

KEPT_VECTORS = 50_000
MAX_THREADS = 4


def cached_vectors(texts: Sequence[str], encoder: Encoder, folder: Path, advance: Callable[[int], None]) -> Vectors:
    """Call it with the folder's lock held."""
    file = folder / f"{encoder.fingerprint}.vectors.npy"
    layout = np.dtype([("key", "u8"), ("vector", "f4", encoder.dimensions)])
    known = {int(row["key"]): row["vector"] for row in np.load(file)} if file.exists() else {}
    keys = [int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()) for text in texts]
    new = {text: key for key, text in zip(keys, texts, strict=True) if key not in known}
    advance(len(texts) - len(new))
    if new:
        by_length = sorted(new, key=encoder.count_tokens)  # least padding
        batches = [by_length[start : start + BATCH] for start in range(0, len(new), BATCH)]
        with ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS)) as threads:
            rows = chain.from_iterable(threads.map(lambda batch: encoder.encode(batch, advance), batches))
            known |= zip((new[text] for text in by_length), rows, strict=True)
        kept = np.array(list(known.items())[-KEPT_VECTORS:], layout)
        np.save(unfinished := file.with_suffix(".unfinished.npy"), kept)
        unfinished.replace(file)
    return np.array([known[key] for key in keys])

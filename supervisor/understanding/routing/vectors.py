"""The examples' vectors. Each text is encoded once, so that editing a few examples is quick."""

import hashlib
from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from supervisor.encoder import Encoder, Vectors
from supervisor.encoder.bulk import in_batches

KEPT_VECTORS = 50_000


def cached_vectors(texts: Sequence[str], encoder: Encoder, folder: Path, advance: Callable[[int], None]) -> Vectors:
    """Call it with the folder's lock held."""
    file = folder / f"{encoder.fingerprint}.vectors.npy"
    layout = np.dtype([("key", "u8"), ("vector", "f4", encoder.dimensions)])
    known = {int(row["key"]): row["vector"] for row in np.load(file)} if file.exists() else {}
    keys = [int.from_bytes(hashlib.blake2b(text.encode(), digest_size=8).digest()) for text in texts]
    new = {text: key for key, text in zip(keys, texts, strict=True) if key not in known}
    advance(len(texts) - len(new))
    if new:
        found = in_batches(new, encoder, lambda batch: encoder.encode(batch, advance))
        known |= {new[text]: vector for text, vector in found.items()}
        kept = np.array(list(known.items())[-KEPT_VECTORS:], layout)
        np.save(unfinished := file.with_suffix(".unfinished.npy"), kept)
        unfinished.replace(file)
    return np.array([known[key] for key in keys])

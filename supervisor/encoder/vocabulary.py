"""Tokenizers. A multilingual one takes hundreds of megabytes, so models that cut text alike share one."""

import hashlib
import threading
from pathlib import Path

from tokenizers import Tokenizer

RULES = b'"normalizer"'
"""In tokenizer.json, the rules and the vocabulary begin here. Before stand padding, truncation and special tokens."""
_loaded: dict[bytes, Tokenizer] = {}
_loading = threading.Lock()


def tokenizer_in(folder: Path) -> Tokenizer:
    """It neither pads nor cuts."""
    file = folder / "tokenizer.json"
    with file.open("rb") as saved:
        saved.seek(max(saved.read(2**16).find(RULES), 0))
        rules = hashlib.file_digest(saved, "sha256").digest()
    with _loading:
        if rules not in _loaded:
            _loaded[rules] = tokenizer = Tokenizer.from_file(str(file))
            tokenizer.no_padding()
            tokenizer.no_truncation()
        return _loaded[rules]

"""Keeps what a slow parser made of a file, under a hash of its bytes. YAML is read at about 100 kB a second."""

import hashlib
import json
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from supervisor.settings import default_cache_dir

KEPT_FILES = 2000


def parsed_once(content: bytes, parser: str, parse: Callable[[], Any]) -> Any:
    """Only for files that hold no secret. Languages are read on import, so the folder cannot wait for the settings."""
    folder = Path(os.environ.get("SUPERVISOR_CACHE_DIR") or default_cache_dir()) / "parsed"
    file = folder / f"{hashlib.sha256(parser.encode() + content).hexdigest()[:32]}.json"
    with suppress(OSError, ValueError):
        return json.loads(file.read_bytes())
    value = parse()
    with suppress(OSError, TypeError, ValueError):  # the cache may be read-only, and JSON has no dates
        if json.loads(text := json.dumps(value)) == value:
            folder.mkdir(parents=True, exist_ok=True)
            for old in sorted(folder.iterdir(), key=os.path.getmtime)[:-KEPT_FILES]:
                old.unlink()
            with NamedTemporaryFile("w", dir=folder, delete=False) as unfinished:
                unfinished.write(text)
            Path(unfinished.name).replace(file)
    return value

"""What is learnt from examples is kept in the cache under a name made from all that it depends on."""

import hashlib
import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

NAMES = "[0-9a-f]" * 24 + ".*"
KEPT_FILES, KEPT_SECONDS = 60, 7 * 86_400
"""For each folder. The time runs from a file's last use."""
ALWAYS_KEPT = 6
"""The last to be used, however old: a server that has run for long will want them when it starts again."""


def trained_once(
    folder: Path, inputs: object, code: Iterable[Path], train: Callable[[Path], None], suffix: str = ".npz"
) -> Path:
    """The file for these inputs (by their `repr`) and this code. Where it is missing, `train` writes it.

    Processes that start together train once: the others wait.
    """
    name = hashlib.sha256(repr((inputs, [source.read_bytes() for source in code])).encode()).hexdigest()[:24]
    file = folder / f"{name}{suffix}"
    if not file.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "training.lock"):
            if not file.exists():
                train(unfinished := folder / f"unfinished{suffix}")
                unfinished.replace(file)
                _discard_old(folder)
    with suppress(OSError):  # the cache may be read-only
        file.touch()
    return file


def _discard_old(folder: Path) -> None:
    for place, file in enumerate(sorted(folder.glob(NAMES), key=os.path.getmtime, reverse=True)):
        if place >= KEPT_FILES or (place >= ALWAYS_KEPT and time.time() - file.stat().st_mtime > KEPT_SECONDS):
            file.unlink()

"""What is learnt from examples is kept in the cache under a name made from all that it depends on."""

import hashlib
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

KEPT_FILES = 60


def trained_once(folder: Path, inputs: object, code: Iterable[Path], train: Callable[[Path], None]) -> Path:
    """The .npz file for these inputs (by their `repr`) and this code. Where it is missing, `train` writes it.

    Processes that start together train once: the others wait.
    """
    name = hashlib.sha256(repr((inputs, [source.read_bytes() for source in code])).encode()).hexdigest()[:24]
    file = folder / f"{name}.npz"
    if not file.exists():
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / "training.lock"):
            if not file.exists():
                train(unfinished := folder / "unfinished.npz")
                unfinished.replace(file)
                for old in sorted(folder.glob("*.npz"), key=os.path.getmtime)[:-KEPT_FILES]:
                    old.unlink()
    with suppress(OSError):  # the cache may be read-only
        file.touch()
    return file

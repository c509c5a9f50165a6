"""Folders that stay for as long as a process holds them. A lock ends with its process, however that ends."""

import fcntl
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from supervisor.settings import Settings
from supervisor.store.ids import new_id

ALONE = fcntl.LOCK_EX | fcntl.LOCK_NB


@contextmanager
def server_folder(settings: Settings) -> Iterator[Path]:
    """A new one for its editions, until it stops. Those that killed servers left behind are removed."""
    (top := settings.data_folder().absolute() / "editions").mkdir(exist_ok=True)
    with ExitStack() as stack:
        with held(top, fcntl.LOCK_EX):
            remove_unheld(top)
            (folder := top / new_id()).mkdir()
            stack.enter_context(held(folder))
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        yield folder


@contextmanager
def held(folder: Path, how: int = fcntl.LOCK_SH, name: str = "use.lock") -> Iterator[None]:
    with (folder / name).open("a+") as file:
        fcntl.flock(file, how)
        yield


def remove_unheld(top: Path, kept: str = "") -> None:
    for folder in top.glob("*/"):
        if folder.name != kept:
            with suppress(OSError), held(folder, ALONE):
                shutil.rmtree(folder)

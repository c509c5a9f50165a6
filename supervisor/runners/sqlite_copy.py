"""Copies a SQLite file that may be in use."""

import sqlite3
from contextlib import closing
from pathlib import Path

from supervisor.errors import SetupError


def copy_sqlite(name: str, source: Path, copy: Path) -> None:
    try:
        original = sqlite3.connect(f"{source.as_uri()}?mode=rw", uri=True)  # "ro" would leave -wal and -shm files
        with closing(original), closing(sqlite3.connect(copy)) as target:
            original.backup(target)
    except sqlite3.Error as error:
        raise SetupError(f"The database {name}, at {source}, cannot be copied: {error}.") from None

"""Copies the Northwind file that NORTHWIND_SQLITE names. The original is only read."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection


def seed(connection: Connection) -> None:
    file = Path(os.environ.get("NORTHWIND_SQLITE", ""))
    if not file.is_file():
        raise FileNotFoundError("set NORTHWIND_SQLITE to the path of Northwind's SQLite file")
    with closing(sqlite3.connect(f"{file.resolve().as_uri()}?immutable=1", uri=True)) as original:
        connection.connection.executescript("\n".join(original.iterdump()))

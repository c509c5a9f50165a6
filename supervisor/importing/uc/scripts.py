"""Finds the statements that make functions or fill tables, in a script or a notebook. Nothing else has to parse."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from supervisor.errors import SetupError
from supervisor.importing.drafts import read_source

MAX_BYTES = 10_000_000
CREATE_FUNCTION = r"\bCREATE\s+(?:OR\s+REPLACE\s+)?(?:TEMP(?:ORARY)?\s+)?FUNCTION\b"
ON_TABLES = r"""\b(?:CREATE\s+(?:OR\s+REPLACE\s+)?TABLE|(?:INSERT|MERGE|COPY)\s+INTO|INSERT\s+OVERWRITE
      | DELETE\s+FROM|UPDATE|TRUNCATE)\b"""
CELL_BREAK = re.compile(r"^(?:--|#) COMMAND -+[ \t]*$", re.MULTILINE)
MAGIC = re.compile(r"^(?:--|#) MAGIC ?", re.MULTILINE)
CELL_HEADER = re.compile(r"^(?:--|#) (?:Databricks notebook source|DBTITLE ).*", re.MULTILINE)
# sqlglot reads a $$ body as SQL, so an apostrophe in a Python comment would derail it, and indentation be lost.
PIECE = re.compile(
    rf"""(?P<comment>--[^\n]*|/\*.*?\*/)
      | (?P<tag>\$\w*\$)(?P<body>.*?)(?P=tag)
      | (?P<raw>\br(?:'[^']*'|"[^"]*"))
      | (?P<string>(?:'(?:[^'\\]|\\.)*')+)
      | "(?:[^"\\]|\\.)*" | `[^`]*`
      | (?P<widget>\$\{{[\w.]+\}})(?=\.)
      | (?P<create>{CREATE_FUNCTION}) | (?P<on_tables>{ON_TABLES}) | (?P<end>;) | \w+ | .""",
    re.VERBOSE | re.DOTALL | re.IGNORECASE,
)


@dataclass
class Statement:
    place: str
    pieces: list[str] = field(default_factory=list)
    body: str | None = None
    """What stood between $$ and $$."""
    in_python: bool = False
    """It is part of a Python cell, which may put it together in any way."""
    is_function: bool = True

    @property
    def sql(self) -> str:
        return "".join(self.pieces)


def read_statements(file: Path) -> list[Statement]:
    text = read_source(file, MAX_BYTES)
    cells = _jupyter_cells(file, text) if file.suffix.lower() == ".ipynb" else _source_cells(file, text)
    return [statement for cell in cells for statement in _in_cell(*cell)]


def _source_cells(file: Path, text: str) -> Iterator[tuple[str, int, str, str]]:
    """Where each cell is, its first line, its text, and its language unless it names one."""
    line = 1
    for cell in CELL_BREAK.split(text):
        language = "python" if file.suffix.lower() == ".py" else "sql"
        yield f"{file.name}:", line, MAGIC.sub("", CELL_HEADER.sub("", cell)), language
        line += cell.count("\n")


def _jupyter_cells(file: Path, text: str) -> list[tuple[str, int, str, str]]:
    try:
        notebook = json.loads(text)
        language = notebook.get("metadata", {}).get("language_info", {}).get("name", "sql")
        return [
            (f"{file.name}, cell {number}:", 1, "".join(cell["source"]), language)
            for number, cell in enumerate(notebook["cells"], 1)
            if cell["cell_type"] == "code"
        ]
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise SetupError(f"{file}: is not a Jupyter notebook.") from None


def _in_cell(where: str, line: int, cell: str, language: str) -> list[Statement]:
    if magic := re.match(r"\s*%+(\w+)", cell):
        language = magic[1].lower()
    if language == "python":
        starts = (found.start() for found in re.finditer(CREATE_FUNCTION, cell, re.IGNORECASE))
        return [Statement(where + str(line + cell.count("\n", 0, start)), in_python=True) for start in starts]
    return _in_sql(where, line, cell) if language == "sql" else []


def _in_sql(where: str, line: int, cell: str) -> list[Statement]:
    statements: list[Statement] = []
    current = None
    for piece in PIECE.finditer(cell):
        if piece["create"]:
            statements.append(current := Statement(f"{where}{line}"))
        elif piece["on_tables"] and not current:
            statements.append(current := Statement(f"{where}{line}", is_function=False))
        elif piece["end"]:
            current = None
        if current:
            current.pieces.append(_for_sqlglot(piece))
            current.body = piece["body"] if piece["tag"] else current.body
        line += piece[0].count("\n")
    return statements


def _for_sqlglot(piece: re.Match[str]) -> str:
    if piece["string"]:  # 'it''s'
        return "'" + re.sub(r"(\\.)|''", lambda escape: escape[1] or r"\'", piece[0][1:-1]) + "'"
    if piece["widget"]:  # ${catalog}.sales.orders
        return f"`{piece[0]}`"
    return " " if piece["comment"] else "''" if piece["tag"] else piece[0]

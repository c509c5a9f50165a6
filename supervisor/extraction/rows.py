"""A document's row, and which of a table's earlier rows it takes the place of."""

from collections.abc import Callable, Iterable
from itertools import chain, count
from pathlib import Path

from supervisor.extraction.run import Outcome
from supervisor.values import Row
from supervisor.workspace.extractors import Schema


def row_of(name: str, outcome: Outcome, schema: Schema) -> Row:
    result = outcome.result(name)
    row = result.fields | {f"{field}_quote": quote for field, quote in result.quotes.items()}
    row = {
        "document": name,
        "document_path": path_of(outcome.files[name]),
        "problems": "; ".join(result.problems) or None,
        "worked_out": "; ".join(f"{field}: {how}" for field, how in result.worked_out.items()) or None,
    } | row
    return {column: row.get(column) for column in schema.columns()}


def path_of(file: Path) -> str:
    return (file.parent.resolve() / file.name).as_posix().encode(errors="backslashreplace").decode()


def names_in_table(earlier: Iterable[Row], outcome: Outcome, is_same: Callable[[Row, str], bool]) -> dict[str, str]:
    """For each document, the `document` of its row: that of its earlier row, or one that no row has.

    A row belongs to the file at its path. One whose file has moved, or that has no path, goes to the document of its
    name only if `is_same` finds the same values in it.
    """
    by_path = {path_of(file): name for name, file in outcome.files.items()}
    names, moved, taken = {}, {}, set()
    for row in earlier:
        label, path = str(row.get("document") or ""), str(row.get("document_path") or "")
        taken.add(label)
        if path in by_path:
            names[by_path[path]] = label
        elif label in outcome.files and not _is_there(path) and is_same(row, label):
            moved[label] = label
    names = moved | names
    for name in outcome.files:
        if name not in names:
            names[name] = name if name not in taken else _free(name, outcome, taken)
            taken.add(names[name])
    return names


def _is_there(path: str) -> bool:
    try:
        return bool(path) and Path(path).exists()
    except OSError:  # another account's folder
        return True


def _free(name: str, outcome: Outcome, taken: set[str]) -> str:
    """With as many of the folders above it as it takes."""
    parts = path_of(outcome.files[name]).split("/")
    longer = ("/".join(parts[-depth:]) for depth in range(name.count("/") + 2, len(parts) + 1))
    numbered = (f"{name} ({number})" for number in count(2))
    return next(label for label in chain(longer, numbered) if label not in taken and label not in outcome.files)

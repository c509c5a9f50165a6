"""The source that a Python tool can run, as lines, so that their endings do not count."""

import ast
import inspect
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any


def code_of(function: Callable[..., Any]) -> list[list[bytes]]:
    """Its file, and the shared ones beside it."""
    return [file.read_bytes().splitlines() for file in _own_files(function)]


def imported_by(function: Callable[..., Any]) -> list[list[bytes]]:
    """All else that those import with a dot."""
    files = list(own := _own_files(function))
    for file in files:  # it grows as it is read
        files += [found for found in dict.fromkeys(_imports_of(file)) if found not in files]
    return [file.read_bytes().splitlines() for file in files[len(own) :]]


def _own_files(function: Callable[..., Any]) -> list[Path]:
    file = Path(inspect.getfile(inspect.unwrap(function)))
    return [file, *sorted(file.parent.glob("_*.py"))]


def _imports_of(file: Path) -> Iterator[Path]:
    with suppress(SyntaxError, ValueError):  # a shared file that nothing imports may be broken
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom) and 0 < node.level <= len(file.parents):
                for name in node.names:
                    place = file.parents[node.level - 1]
                    for part in [*(node.module.split(".") if node.module else []), name.name]:
                        place /= part
                        yield from filter(Path.is_file, [place / "__init__.py", place.with_name(f"{part}.py")])

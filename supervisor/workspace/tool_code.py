"""The source that a Python tool can run, for its fingerprint."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def code_of(file: Path) -> list[list[bytes]]:
    """Its file, the shared ones beside it, and all that those import with a dot, whatever their line endings."""
    files = [file, *sorted(file.parent.glob("_*.py"))]
    for source in files:  # it grows as it is read
        files += [found for found in dict.fromkeys(_imported_by(source)) if found not in files]
    return [source.read_bytes().splitlines() for source in files]


def _imported_by(file: Path) -> Iterator[Path]:
    with suppress(SyntaxError, ValueError):  # a shared file that nothing imports may be broken
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.ImportFrom) and 0 < node.level <= len(file.parents):
                for name in node.names:
                    place = file.parents[node.level - 1]
                    for part in [*(node.module.split(".") if node.module else []), name.name]:
                        place /= part
                        yield from filter(Path.is_file, [place / "__init__.py", place.with_name(f"{part}.py")])

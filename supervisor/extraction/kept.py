"""Finished documents on disk, so that a second run neither pays for them nor parses them.

The model's readings are kept under the document's text. The checked result is kept under the file's bytes and the code
that read and checked it, so a later release checks the readings again, at no cost.
"""

import hashlib
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile
from typing import Any

from supervisor.extraction.findings import Reading, Result
from supervisor.extraction.reader import Readings
from supervisor.languages.folder import engine_folders
from supervisor.retrieval.fingerprint import reader_fingerprint
from supervisor.understanding import quantities
from supervisor.values import digest, freeze, thaw
from supervisor.workspace.extractors import Schema

FORMAT = 2  # part of each name, so one of a later format is never read


class Kept:
    def __init__(self, folder: Path, schema: Schema, model_name: str) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._schema, self._model = folder, schema, model_name
        self._asked = digest(FORMAT, schema.model_dump(include={"description", "fields"}), model_name)

    def key_of(self, file: Path, content: bytes) -> str:
        """A file with no title is read with its name as one."""
        return digest(self._asked, self._schema.dates, _code(), file.name, hashlib.sha256(content).hexdigest())

    def result(self, key: str) -> Result | None:
        stored = self._read(key)
        return stored and Result(**stored)

    def keep_result(self, key: str, result: Result) -> None:
        self._write(key, vars(result))

    def readings(self, text: str) -> Readings | None:
        if stored := self._read(digest(self._asked, text)):
            return {name: [Reading(*each) for each in listed] for name, listed in stored.items()}
        return self._of_format_1(text)

    def keep_readings(self, text: str, readings: Readings) -> None:
        self._write(digest(self._asked, text), readings)

    def _of_format_1(self, text: str) -> Readings | None:
        """It kept the row. One with problems has lost the readings that today's checks might accept."""
        fields = self._schema.fields
        if any(spec.many or spec.unit for spec in fields.values()):
            return None
        schema = self._schema.model_dump(include={"description": True, "fields": {"__all__": {"type", "description"}}})
        if not (row := self._read(digest(1, schema, self._model, text))) or row["problems"]:
            return None
        return {name: [Reading(row[f"{name}_quote"] or "", row[name])] for name in fields}

    def _read(self, key: str) -> Any:
        try:
            return thaw((self._folder / f"{key}.json").read_text("utf-8"))
        except (FileNotFoundError, ValueError):  # not done yet, or lost with the power
            return None

    def _write(self, key: str, value: object) -> None:
        """Whole or not at all, since a twin of the document may be reading it."""
        with NamedTemporaryFile("w", encoding="utf-8", dir=self._folder, delete=False) as file:
            file.write(freeze(value))
        Path(file.name).replace(self._folder / f"{key}.json")


@cache
def _code() -> str:
    files = [file for module in (__file__, quantities.__file__) for file in sorted(Path(module).parent.glob("*.py"))]
    files += [file for folder in engine_folders() for file in folder.files("quantities.yaml")]
    return digest(reader_fingerprint(), [file.read_text("utf-8") for file in files])

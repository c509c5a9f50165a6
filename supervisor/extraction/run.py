"""Extracts a folder's documents side by side, keeping each result so that a second run need not pay for it."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pydantic_ai.models import Model

from supervisor.errors import BudgetExceeded, ModelFailed
from supervisor.extraction.reader import Row, read_fields
from supervisor.extraction.schema import Schema
from supervisor.retrieval.reading import Document, Unreadable, read_bytes, read_document
from supervisor.values import digest, freeze, thaw

FORMAT = 1  # part of each kept result's name, so one of another format is never read
MAX_CHARACTERS = 400_000
DOCUMENT_SECONDS = 300


@dataclass
class Outcome:
    rows: list[Row] = field(default_factory=list)
    """One for each document. That of a document with no result holds only the cause."""
    unfinished: dict[str, str] = field(default_factory=dict)
    """The cause, for each document with no result."""
    reused: int = 0


@dataclass(frozen=True)
class Extraction:
    schema: Schema
    model: Model
    """Metered, so that all documents share one budget."""
    kept: Path
    """The folder for finished documents' results."""

    async def run(self, files: Mapping[str, Path], jobs: int, advance: Callable[[], object]) -> Outcome:
        self.kept.mkdir(parents=True, exist_ok=True)
        outcome, slots = Outcome(), asyncio.Semaphore(jobs)
        results: dict[str, Row | Exception] = {}

        async def attempt(name: str) -> None:
            async with slots:
                try:
                    results[name] = await self._fields(files[name], outcome)
                except (Unreadable, ModelFailed, BudgetExceeded) as error:
                    results[name] = error

        async def first_attempt(name: str) -> None:
            await attempt(name)
            advance()

        await asyncio.gather(*map(first_attempt, files))
        for name in files:
            if jobs > 1 and isinstance(results[name], BudgetExceeded):
                await attempt(name)  # others held the worst case of their calls then, and have spent less
            row = results[name]
            if isinstance(row, Exception):
                outcome.unfinished[name] = str(row)
                row = {"problems": f"not read: {row}"}
            outcome.rows.append(dict.fromkeys(self.schema.columns()) | row | {"document": name})
        return outcome

    async def _fields(self, file: Path, outcome: Outcome) -> Row:
        document = await asyncio.to_thread(lambda: read_document(file, read_bytes(file)))
        text = _as_text(document)
        if len(text) > MAX_CHARACTERS:
            raise Unreadable(f"holds more than {MAX_CHARACTERS:,} characters; split it")
        result = self.kept / f"{digest(FORMAT, self.schema.model_dump(), self.model.model_name, text)}.json"
        try:
            row: Row = thaw(result.read_text("utf-8"))
            outcome.reused += 1
        except (FileNotFoundError, ValueError):  # not done yet, or interrupted while it was written
            row = await self._ask(text)
            result.write_text(freeze(row), "utf-8")
        return row | {"problems": "; ".join(filter(None, [row["problems"], *document.gaps])) or None}

    async def _ask(self, text: str) -> Row:
        try:
            async with asyncio.timeout(DOCUMENT_SECONDS):
                return await read_fields(text, self.schema, self.model)
        except TimeoutError:
            raise ModelFailed(f"The model did not answer within {DOCUMENT_SECONDS} seconds.") from None


def _as_text(document: Document) -> str:
    """Pages follow each other with nothing between, so that a quotation may run across them."""
    parts = [document.title, *(part for section in document.sections for part in (section.heading, section.text))]
    return "\n".join(filter(None, parts))

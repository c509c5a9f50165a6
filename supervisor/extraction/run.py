"""Extracts a folder's documents side by side. Results go to disk as they arrive, and only their keys stay in memory."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from pydantic_ai.models import Model

from supervisor.errors import BudgetExceeded, ModelFailed, SetupError
from supervisor.extraction.findings import Result
from supervisor.extraction.kept import Kept
from supervisor.extraction.reader import Reader, Readings
from supervisor.extraction.source import text_of
from supervisor.retrieval.reading import Unreadable, read_bytes, read_in_turn

DOCUMENT_SECONDS = 300


@dataclass
class Outcome:
    files: Mapping[str, Path]
    kept: Kept
    keys: dict[str, str] = field(default_factory=dict)
    unfinished: dict[str, str] = field(default_factory=dict)
    """The cause, for each document with no result."""
    reused: int = 0

    def result(self, name: str) -> Result:
        if name in self.unfinished:
            return Result(problems=[f"not read: {self.unfinished[name]}"])
        if not (result := self.kept.result(self.keys[name])):
            raise SetupError(f"The result for {name} was deleted from the data folder. Run the command again.")
        return result


@dataclass(frozen=True)
class Extraction:
    reader: Reader
    model: Model
    """Metered, so that all documents share one budget."""
    kept: Kept

    async def run(self, files: Mapping[str, Path], jobs: int, advance: Callable[[], object]) -> Outcome:
        outcome, waiting = Outcome(files, self.kept), iter(files)
        over_budget = []

        async def attempt(name: str) -> None:
            try:
                outcome.keys[name] = await self._finished(files[name], outcome)
                outcome.unfinished.pop(name, None)
            except (Unreadable, ModelFailed, BudgetExceeded) as error:
                outcome.unfinished[name] = str(error)
                over_budget.extend([name] * isinstance(error, BudgetExceeded))

        async def work() -> None:
            for name in waiting:
                await attempt(name)
                advance()

        await asyncio.gather(*(work() for _ in range(jobs)))
        for name in sorted(over_budget) if jobs > 1 else ():
            await attempt(name)  # others held the worst case of their calls then, and have spent less
        return outcome

    async def _finished(self, file: Path, outcome: Outcome) -> str:
        """The key of its result."""
        content = read_bytes(file)
        if self.kept.result(key := self.kept.key_of(file, content)):
            outcome.reused += 1
            return key
        document = await read_in_turn(file, content)
        if readings := self.kept.readings(text := text_of(document)):
            result = await asyncio.to_thread(self.reader.check, readings, text)
            outcome.reused += 1
        else:
            readings, result = await self._ask(text)
            self.kept.keep_readings(text, readings)
        self.kept.keep_result(key, replace(result, problems=[*result.problems, *document.gaps]))
        return key

    async def _ask(self, text: str) -> tuple[Readings, Result]:
        try:
            async with asyncio.timeout(DOCUMENT_SECONDS):
                return await self.reader.ask(text, self.model)
        except TimeoutError:
            raise ModelFailed(f"The model did not answer within {DOCUMENT_SECONDS} seconds.") from None

"""Extraction for a caller of the server: rights, room, budget and the record, around the reader."""

import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from decimal import Decimal
from pathlib import Path
from typing import TYPE_CHECKING

from supervisor.budget import Budget
from supervisor.caller import Caller
from supervisor.errors import Forbidden, NotFound, RateLimited, SupervisorError, Unavailable
from supervisor.extraction.findings import Result
from supervisor.extraction.source import document_rules, text_of
from supervisor.journal.calls import Call
from supervisor.llm.spending import DailySpend
from supervisor.retrieval.reading import READERS, Document, Unreadable, read_in_turn
from supervisor.settings import Settings
from supervisor.store.records import Records
from supervisor.workspace import Workspace

if TYPE_CHECKING:
    from supervisor.llm.providers import PricedModel

AGENT = "extract"
"""What the record of calls names in the place of an agent."""
USD, SECONDS = 1.0, 100.0
"""Where nothing is set. A turn's defaults would not cover a contract."""
AT_ONCE, AT_ONCE_FOR_ONE = 32, 16


@dataclass(frozen=True)
class Upload:
    name: str
    content: bytes

    async def document(self) -> Document:
        if (file := Path(self.name)).suffix.lower() not in READERS:
            raise Unreadable(f"its name must end in one of {', '.join(READERS)}")
        return await read_in_turn(file, self.content)


class Extractors:
    def __init__(
        self,
        workspace: Workspace,
        settings: Settings,
        given: set[str],
        records: Records,
        models: "list[PricedModel]",
        running: Counter[str],
    ) -> None:
        """`given` names the settings that the team has set. `running` counts documents by account."""
        self._extractors, self._records, self._models = workspace.extractors, records, models
        self._rules = document_rules(workspace.own_languages)
        self._settings, self._zone = settings, workspace.config.zone
        self._usd = settings.budget_usd if "budget_usd" in given else USD
        self._seconds = settings.budget_seconds if "budget_seconds" in given else SECONDS
        self._running = running

    @contextmanager
    def admitted(self, name: str, caller: Caller) -> Iterator[Budget]:
        """Before the document is received, so that a stranger's is never held."""
        if not (extractor := self._extractors.get(name)):
            raise NotFound("The workspace has no such extractor.")
        if not caller.may_use(extractor.access):
            raise Forbidden("This extractor is not open to you.")
        if self._running[caller.account] >= AT_ONCE_FOR_ONE:
            raise RateLimited(f"Over {AT_ONCE_FOR_ONE} documents at once.")
        if self._running.total() >= AT_ONCE:
            raise Unavailable("The server is at capacity for documents.", code="overloaded")
        usd = self._usd if extractor.budget_usd is None else extractor.budget_usd
        self._running[caller.account] += 1
        try:
            yield Budget(seconds=extractor.budget_seconds or self._seconds, usd=Decimal(str(usd)), tool_calls=0)
        finally:
            self._running -= Counter([caller.account])

    async def extract(self, name: str, caller: Caller, given: Document | Upload, budget: Budget) -> Result:
        """The record holds nothing of the document, nor of its values."""
        records = await self._records.for_work_of(caller.id)
        call = Call(user=caller.id, agent=AGENT, tool=name, arguments={})
        await records.save(call)
        outcome, counts = "error", ""
        try:
            async with budget.timeout():
                result = await self._read(name, caller, given, budget)
            found = sum(value is not None for value in result.fields.values())
            outcome, counts = "ok", f"fields: {found} of {len(result.fields)}, problems: {len(result.problems)}, "
            return result
        except SupervisorError as error:
            counts = f"{error.code}, "
            raise
        finally:
            summary = f"{counts}model calls: {budget.model_calls}, USD: {budget.usd_spent:.6f}"
            seconds = round(time.monotonic() - budget.started, 4)
            await records.save(call.changed(status="completed", outcome=outcome, result=summary, seconds=seconds))

    async def _read(self, name: str, caller: Caller, given: Document | Upload, budget: Budget) -> Result:
        if not self._models:
            raise Unavailable("Extraction needs a language model. Set SUPERVISOR_MODEL.", code="no_model")
        from supervisor.extraction.reader import Reader  # a server with no model does not load pydantic-ai
        from supervisor.llm.metered import MeteredModel

        try:
            document = await given.document() if isinstance(given, Upload) else given
            text = text_of(document)
        except Unreadable as error:
            raise Unreadable(f"The document is not read: {error}.", code="unreadable") from None
        reader = Reader(self._extractors[name], self._rules)
        tokens = max(self._settings.max_output_tokens, reader.output_tokens)
        daily = DailySpend(self._records.store, self._settings, caller.account, self._zone)
        _, result = await reader.ask(text, MeteredModel(self._models, budget, tokens, daily))
        return replace(result, problems=[*result.problems, *document.gaps])

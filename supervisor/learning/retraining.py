"""The one step: measure the new examples, let them into the router unless they do harm, and reload."""

import asyncio
import json
import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from pydantic import Field

from supervisor.desk.reports.facts import retraining_fact
from supervisor.errors import Conflict, SupervisorError
from supervisor.learning.accepted import RETRAINED, TRAINED, accepted_examples, label_in
from supervisor.learning.effect import Effect
from supervisor.learning.records import MARK
from supervisor.learning.trial_process import trial_in_child
from supervisor.settings import Settings
from supervisor.store import Check, Operation, Put
from supervisor.store.ids import new_id
from supervisor.store.lease import Lease, lease_key
from supervisor.store.records import Records, Stored, now
from supervisor.tasks import Tasks
from supervisor.workspace import Workspace

LAST = "retraining"
LEASE_SECONDS = 60
Status = Literal["measuring", "reloading", "done", "held_back", "failed"]
log = logging.getLogger(__name__)


class Retraining(Stored):
    """Only the last is kept. It holds no text, and names no user."""

    id: str = Field(default_factory=new_id)
    started_at: datetime = Field(default_factory=now)
    status: Status = "measuring"
    new_examples: int = 0
    effect: Effect | None = None
    """None where no example was new."""
    problem: str | None = None


@dataclass(frozen=True)
class Retrainer:
    settings: Settings
    workspace: Workspace
    records: Records
    tasks: Tasks
    """They outlive a reload."""

    async def last(self) -> Retraining | None:
        raw, lease = await self.records.store.get_many([LAST, lease_key(LAST)])
        last = Retraining.parse(raw) if raw else None
        if last and last.status in ("measuring", "reloading") and not lease:
            return last.model_copy(update={"status": "failed", "problem": "Its server stopped. Retrain again."})
        return last

    async def start(self, reload: Callable[[], Awaitable[object]], *, force: bool) -> Retraining:
        """One at a time, over all replicas. `reload` ends once this worker serves what the store holds."""
        lease, run = Lease(self.records.store, LAST, LEASE_SECONDS), Retraining()
        if not await self.records.save(*lease.taking(), Put(LAST, run.model_dump_json())):
            raise Conflict("A retraining is running. Wait for it to end.", code="retraining")
        self.tasks.start(self._run(run.model_copy(), lease, reload, force))
        return run

    async def _run(self, run: Retraining, lease: Lease, reload: Callable[[], Awaitable[object]], force: bool) -> None:
        store = self.records.store
        try:
            with lease.renewed():
                run.status = await self._retrain(run, lease, reload, force)
        except asyncio.CancelledError:
            await lease.release()
            raise
        except Exception as error:
            is_expected = isinstance(error, SupervisorError | OSError)
            run.status, run.problem = "failed", str(error) if is_expected else "An unexpected error. See the log."
            log.error("The retraining failed: %s", run.problem, exc_info=not is_expected)
        await store.commit(*lease.releasing(), Put(LAST, run.model_dump_json()))

    async def _retrain(
        self, run: Retraining, lease: Lease, reload: Callable[[], Awaitable[object]], force: bool
    ) -> Status:
        """Examples that are held back still win for their own messages, so it reloads in either case."""
        store = self.records.store
        before, accepted = await store.get(TRAINED), await accepted_examples(self.records)
        new = [each for each in accepted if not each.trained and label_in(self.workspace, each.label)]
        run.new_examples = len(new)
        run.effect = await trial_in_child(accepted, self.workspace, self.settings) if new else None
        is_held_back, run.status = bool(run.effect and run.effect.is_worse and not force), "reloading"
        kept = [each.version for each in accepted if each.trained]
        versions = json.dumps(sorted(kept if is_held_back else [*kept, *(each.version for each in new)]))
        changes: list[Operation] = [
            Put(TRAINED, versions),
            Put(LAST, run.model_dump_json()),
            Put(MARK, RETRAINED + run.id),
        ]
        changes += [retraining_fact(run.id)] if versions != (before or "[]") else []
        if not (await lease.renew() and await store.commit(Check(TRAINED, before), *changes)):
            raise Conflict("Another retraining took over.")
        await reload()
        return "held_back" if is_held_back else "done"

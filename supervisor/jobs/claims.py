"""Which action a run has. The ledger says so, since it outlives the store's retention and its loss.

A run's row names the id of its action before that action exists, so whoever tries the run again finds the same one.
Only an action that is known to have changed nothing gives way to another, in the row's next step.
"""

from contextlib import suppress
from functools import partial

from supervisor.actions import ledger
from supervisor.actions.ledger import AlreadyWritten, Entry
from supervisor.actions.outcomes import Outcomes, stand_in
from supervisor.runners.databases import Database
from supervisor.store.ids import new_id
from supervisor.workspace.tools import Tool

WITHOUT_EFFECT = ("failed", "stale", "expired")


class Claim:
    def __init__(self, outcomes: Outcomes, database: Database, tool: Tool, run_id: str) -> None:
        self._outcomes, self._database, self._tool = outcomes, database, tool
        self._row, self._step = ledger.note_id(f"run {run_id}"), 1

    async def standing(self) -> tuple[str, str | None] | None:
        """The id of an earlier attempt's action, with its status where the ledger has one."""
        if not (row := await self._entry(self._row)):
            return None
        action_id = row.decided_by or ""
        entry = await self._entry(action_id)
        if entry and entry.status in WITHOUT_EFFECT:
            self._step = row.step + 1
            return None
        self._step = row.step
        return action_id, entry.status if entry else None

    async def action_id(self) -> str:
        """For the action that is about to be proposed. `standing` comes first."""
        entry = Entry(self._step, "run", new_id(), tool=self._tool.name)
        with suppress(AlreadyWritten):
            await self._database.transaction(partial(ledger.insert, row_id=self._row, entry=entry))
        return (await self._entry(self._row) or entry).decided_by or ""

    async def _entry(self, row_id: str) -> Entry | None:
        return await self._outcomes.entry_of(stand_in(row_id, self._tool.database, ""))

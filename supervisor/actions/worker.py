"""Runs confirmed actions in the background, and picks up what any other worker left."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial

from supervisor.actions import ledger
from supervisor.actions.execution import NotNow, carry_out
from supervisor.actions.ledger import FIRST, Entry
from supervisor.actions.outcomes import Outcomes, stand_in
from supervisor.actions.record import DUE, Action
from supervisor.errors import Unavailable
from supervisor.runners.dispatch import Runners
from supervisor.settings import Settings
from supervisor.store import Operation, Unindex
from supervisor.store.ids import ID_LENGTH, stamp
from supervisor.store.lease import Lease
from supervisor.store.records import Records, now
from supervisor.tasks import Tasks

MAX_RECOVERING = 100
log = logging.getLogger(__name__)


class Worker:
    def __init__(self, settings: Settings, records: Records, runners: Runners, outcomes: Outcomes) -> None:
        self._settings, self._records, self._runners, self._outcomes = settings, records, runners, outcomes
        self.tasks = Tasks()
        self._holders: dict[str, set[str]] = {}

    async def start(self, running: Action, *conditions: Operation) -> asyncio.Task[Action | None] | None:
        """One commit makes the action `running`, lists it for recovery and takes its lease."""
        lease = self._lease(running)
        if not await self._records.update(running, *lease.seizing(), *conditions):
            return None
        return self.tasks.start(self._work(running, lease))

    async def expire_if_late(self, action: Action) -> Action:
        if action.status == "pending" and action.expires_at <= now() and action.database in self._runners.databases:
            return await self._outcomes.conclude(action, Entry(FIRST, "expired", None))
        return action

    async def recover(self) -> None:
        """Looks at what is due, the longest due first: running, past its time, or left in the middle of a decision."""
        above, below, held_up = None, stamp(time.time()), None
        while members := await self._records.store.members(DUE, limit=100, above=above, below=below, ascending=True):
            for member in members:
                if len(self.tasks) >= MAX_RECOVERING:
                    return
                try:
                    if action := await self._records.get(Action, member[-ID_LENGTH:]):
                        await self._look_at(action)
                    else:
                        await self._records.save(Unindex(DUE, member))
                except Exception as error:  # one action must not hold up the others
                    held_up = error
            above = members[-1]
        if held_up:
            raise held_up

    async def recover_from_ledger(self, name: str) -> None:
        """Finds actions that hold a resource, and whose confirmation or whole record the store has lost."""
        holders = await self._runners.databases[name].transaction(ledger.holders)
        # Only those seen in the last round too: the others most likely have a worker that is about to finish.
        lingering, self._holders[name] = holders.keys() & self._holders.get(name, ()), set(holders)
        for action_id in lingering:
            stored = await self._records.get(Action, action_id)
            action = stored or stand_in(
                action_id, name, self._runners.workspace.config.languages[0], holders[action_id]
            )
            entry = await self._outcomes.entry_of(action)
            if not entry:
                if action.status == "pending":
                    await self._outcomes.conclude(action, Entry(FIRST, "failed", None, "lost"))
            elif not entry.keeps_hold:  # a paused worker took the hold after the end
                await self._runners.databases[name].transaction(partial(ledger.release, action_id=action_id))
            elif stored:
                await self._outcomes.current([stored])
            else:
                await self._outcomes.settle(action.changed(user=entry.user, tool=entry.tool, summary=entry.tool), entry)

    async def _look_at(self, action: Action) -> None:
        if action.database not in self._runners.databases:
            raise Unavailable(f"Action {action.id} waits for the database {action.database}, which is not configured.")
        if action.status == "running":
            lease = self._lease(action)
            if await self._records.store.commit(*lease.taking(), flush=False):
                self.tasks.start(self._work(action, lease))
        else:
            (action,) = await self._outcomes.repaired([action])
            action = await self.expire_if_late(action)
            if action.status in ("pending", "unknown") and (action.due or 0) <= time.time():
                due = action.expires_at.timestamp() if action.status == "pending" else None
                await self._records.update(action.changed(due=due))

    async def _work(self, action: Action, lease: Lease) -> Action | None:
        try:
            with lease.renewed():
                return await carry_out(self._runners, self._outcomes, action, lease)
        except (NotNow, Unavailable):
            await self._try_later(action.id)
        except Exception:
            log.exception("Action %s will be tried again.", action.id)
            await self._try_later(action.id)
        finally:
            await lease.release()
        return None

    async def _try_later(self, action_id: str) -> None:
        with suppress(Unavailable):
            action = await self._records.get(Action, action_id)
            if action and action.status == "running":
                pause = min(0.1 * 2 ** min(action.attempts, 20), self._settings.lease_seconds)
                await self._records.update(action.changed(due=time.time() + pause, attempts=action.attempts + 1))

    def _lease(self, action: Action) -> Lease:
        return Lease(self._records.store, action.key, self._settings.lease_seconds)

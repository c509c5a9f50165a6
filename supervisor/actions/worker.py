"""Runs confirmed actions in the background, and picks up what any other worker left."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from supervisor.actions import ledger
from supervisor.actions.call_out import carry_out
from supervisor.actions.execution import NotNow
from supervisor.actions.ledger import FIRST, Entry
from supervisor.actions.outcomes import Outcomes, as_in_ledger, stand_in
from supervisor.actions.record import DUE, TO_FOLLOW, Action
from supervisor.actions.settling import follow
from supervisor.errors import Unavailable
from supervisor.runners.dispatch import Runners
from supervisor.settings import Settings
from supervisor.store import Operation, Unindex
from supervisor.store.ids import ID_LENGTH, stamp
from supervisor.store.lease import Lease
from supervisor.store.records import Records, now
from supervisor.tasks import Tasks

MAX_RECOVERING, MAX_LOOKS = 100, 50
ROOM_SECONDS = 2
log = logging.getLogger(__name__)


class Worker:
    def __init__(self, settings: Settings, records: Records, runners: Runners, outcomes: Outcomes) -> None:
        self._settings, self._records, self._runners, self._outcomes = settings, records, runners, outcomes
        self.tasks = Tasks()
        self._runs: set[asyncio.Task[Action | None]] = set()
        self._looks: set[asyncio.Task[Action | None]] = set()
        self._holders: dict[str, set[str]] = {}

    async def start(self, running: Action, *conditions: Operation) -> asyncio.Task[Action | None] | None:
        """One commit makes the action `running`, lists it for recovery and takes its lease."""
        lease = self._lease(running)
        if not await self._records.update(running, *lease.seizing(), *conditions):
            return None
        return self._begin(running, lease)

    async def expire_if_late(self, action: Action) -> Action:
        if action.status == "pending" and action.expires_at <= now() and action.database in self._runners.databases:
            return await self._outcomes.conclude(action, Entry(FIRST, "expired", None))
        return action

    async def recover(self) -> None:
        """Looks at what is due: running, past its time, or left in the middle of a decision; then at what settles.

        Each has its own room, so that a provider whose reads hang holds up no confirmation.
        """
        try:
            await self._go_through(DUE, lambda: len(self._runs) < MAX_RECOVERING)
        finally:
            await self._go_through(TO_FOLLOW, lambda: len(self._looks) < MAX_LOOKS)

    async def _go_through(self, index: str, has_room: Callable[[], bool]) -> None:
        """The longest due first."""
        above, below, held_up = None, stamp(time.time()), None
        while members := await self._records.store.members(index, limit=100, above=above, below=below, ascending=True):
            for member in members:
                if not has_room():
                    return
                try:
                    if action := await self._records.get(Action, member[-ID_LENGTH:]):
                        await self._look_at(action)
                    else:
                        await self._records.save(Unindex(index, member))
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
            elif stored and stored.status == "failed":  # a restored ledger has the hold, and lacks the end
                await self._outcomes.conclude(
                    stored, Entry(stored.ledger_step, "failed", stored.decided_by, "restored")
                )
            elif stored:
                await self._outcomes.current([stored])
            else:
                await self._outcomes.apply(as_in_ledger(action, entry, self._runners.databases[name]), entry)

    async def _look_at(self, action: Action) -> None:
        if action.database not in self._runners.databases:
            raise Unavailable(f"Action {action.id} waits for the database {action.database}, which is not configured.")
        if action.status in ("running", "settling"):
            lease, is_due = self._lease(action), (action.due or 0) <= time.time()
            # Another replica may just have had its turn, and have been told when to come back.
            if is_due and await self._records.store.commit(action.unchanged(), *lease.taking(), flush=False):
                self._begin(action, lease)
        else:
            (action,) = await self._outcomes.repaired([action])
            action = await self.expire_if_late(action)
            if action.status in ("pending", "unknown") and (action.due or 0) <= time.time():
                due = action.expires_at.timestamp() if action.status == "pending" else None
                await self._records.update(action.changed(due=due))

    def _begin(self, action: Action, lease: Lease) -> asyncio.Task[Action | None]:
        """Work that only waits gives up its room, so that a tool which hangs holds up no other tool's recovery."""
        room = self._looks if action.status == "settling" else self._runs
        room.add(work := self.tasks.start(self._work(action, lease)))
        work.add_done_callback(room.discard)
        asyncio.get_running_loop().call_later(ROOM_SECONDS, room.discard, work)
        return work

    async def _work(self, action: Action, lease: Lease) -> Action | None:
        try:
            with lease.renewed():
                if action.status == "settling":
                    return await follow(self._runners, self._outcomes, self._records, action)
                return await carry_out(self._runners, self._outcomes, action, lease)
        except NotNow as later:
            await self._try_later(action, later)
        except Unavailable:
            await self._try_later(action, NotNow())
        except Exception:
            log.exception("Action %s will be tried again.", action.id)
            await self._try_later(action, NotNow())
        finally:
            await lease.release()
        return None

    async def _try_later(self, tried: Action, later: NotNow) -> None:
        with suppress(Unavailable):
            while (action := await self._records.get(Action, tried.id)) and action.status == tried.status:
                pause = max(min(0.1 * 2 ** min(action.attempts, 20), self._settings.lease_seconds), later.seconds)
                counts = {"attempts": action.attempts + 1, "server_errors": later.server_errors}
                if await self._records.update(action.changed(due=time.time() + pause, **counts)):
                    return

    def _lease(self, action: Action) -> Lease:
        return Lease(self._records.store, action.key, self._settings.lease_seconds)

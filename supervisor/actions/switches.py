"""The switches for a bad day. The store enforces them, and a ledger keeps them, so that either can lose its data.

Each setting of a switch has a number that grows with time. Where the two differ, the higher number wins.
"""

import json
import logging
from contextlib import suppress
from datetime import datetime, tzinfo
from functools import partial

from filelock import FileLock
from sqlalchemy import URL

from supervisor.actions import ledger
from supervisor.actions.controls import ALL_TO_STAFF, IN_FORCE, TOTALS_LOST, pause_key
from supervisor.actions.ledger import AlreadyWritten, Entry
from supervisor.conversations.changes import heard_by_staff
from supervisor.errors import ToolFailed, Unavailable
from supervisor.runners.databases import Database
from supervisor.runners.engines import open_engine
from supervisor.settings import DAY, Settings
from supervisor.store import Add, Check, Delete, Notify, Operation, Put, Store
from supervisor.store.daily import Today
from supervisor.store.records import now

NUMBERS, PULSE = "control:numbers", "control:pulse"
STORE = ledger.note_id("store")
"""Its first row says that a store was in use, and each later one that the store lost data."""
ONE_LOSS_SECONDS = 10
"""Every replica notices the same loss."""
CHANGED = Notify(heard_by_staff("controls"), "controls")
log = logging.getLogger(__name__)


class Switches:
    def __init__(self, store: Store, database: Database, tools: list[str], zone: tzinfo) -> None:
        self._store, self._database, self._tools, self._zone = store, database, tools, zone
        self._keys = [ALL_TO_STAFF, *map(pause_key, tools)]
        self._pulse = 0
        self.losses = 0
        """How often the store has lost data."""
        self.lost_at: datetime | None = None

    async def state(self) -> tuple[bool, list[str]]:
        """Whether all goes to staff, and the tools that are paused."""
        with suppress(Unavailable):
            await self.reconcile()
        all_to_staff, *paused = await self._store.get_many(self._keys)
        return bool(all_to_staff), [tool for tool, on in zip(self._tools, paused, strict=True) if on]

    async def set(self, key: str, on: bool, by: str) -> None:
        """The store comes first, so that a tool can be paused while its database is down."""
        while True:
            raw = await self._store.get(NUMBERS)
            numbers = json.loads(raw or "{}")
            numbers[key] = max(numbers.get(key, 0) + 1, ledger.seconds_as_step())
            counted = Check(NUMBERS, raw), Put(NUMBERS, json.dumps(numbers))
            if await self._store.commit(*counted, _setting(key, on, by), CHANGED):
                break
        with suppress(Unavailable):  # the next round does it
            await self.reconcile()

    async def reconcile(self) -> None:
        """Brings each side up to the other, and notices where the store has gone back in time."""
        try:
            while not await self._reconciled():
                pass
        except ToolFailed as error:
            raise Unavailable(f"The switches cannot be kept in the database {self._database.name}.") from error

    async def _reconciled(self) -> bool:
        expected = self._pulse
        raw, pulse, *setters = await self._store.get_many([NUMBERS, PULSE, *self._keys])
        ids = [STORE, *map(ledger.note_id, self._keys)]
        kept = await self._database.transaction(partial(ledger.latest, action_ids=ids))
        numbers, repairs = json.loads(raw or "{}"), list[Operation]()
        for key, by in zip(self._keys, setters, strict=True):
            entry = kept.get(ledger.note_id(key), Entry(0, "off", None))
            if (number := numbers.get(key, int(bool(by)))) > entry.step:
                await self._note(ledger.note_id(key), Entry(number, "on" if by else "off", by))
            elif number < entry.step:
                numbers[key] = entry.step
                repairs.append(_setting(key, entry.status == "on", entry.decided_by or "?"))
        last = kept.get(STORE)
        if last and (repairs or pulse is None or int(pulse) < expected):
            last = await self._note_loss(last)
            repairs.append(Put(TOTALS_LOST, "1", Today(self._store, self._zone).seconds_left))
        repairs += [Check(NUMBERS, raw), Put(NUMBERS, json.dumps(numbers)), CHANGED] if repairs else []
        if not await self._store.commit(
            *repairs, Put(IN_FORCE.key, "1"), Add(PULSE, 1, 3650 * DAY), flush=bool(repairs) or not last
        ):
            return False
        if not last:
            await self._note(STORE, last := Entry(1, "in_use", None))
        self._pulse, self.losses = int(pulse or 0) + 1, last.step - 1
        self.lost_at = last.at if self.losses else None
        return True

    async def _note_loss(self, last: Entry) -> Entry:
        if last.step > 1 and last.at and (now() - last.at).total_seconds() < ONE_LOSS_SECONDS:
            return last
        log.error(
            "The store has lost data. Switches and outcomes come back from the ledger; conversations, tickets and "
            "requests that were waiting do not."
        )
        await self._note(STORE, loss := Entry(last.step + 1, "lost", None, at=now()))
        return loss

    async def _note(self, note_id: str, entry: Entry) -> None:
        with suppress(AlreadyWritten):
            await self._database.transaction(lambda connection: ledger.insert(connection, note_id, entry))


def own_keeper(settings: Settings) -> Database:
    """A ledger in the data folder, for a workspace that has no action and so may write to no database."""
    url = URL.create("sqlite", database=str(file := settings.data_folder().absolute() / "switches.db"))
    with FileLock(f"{file}.lock"):
        with (engine := open_engine(url, "rwc")).begin() as connection:
            ledger.prepare(connection)
        engine.dispose()
    return Database("switches", url, url, settings.lease_seconds)


def _setting(key: str, on: bool, by: str) -> Operation:
    return Put(key, by) if on else Delete(key)

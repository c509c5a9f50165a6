"""Notices a database that has gone back in time, as after a restore, and pauses the tools that could pay again.

The store lists each ledger row that tells of an effect. A ledger that lacks one of the latest is behind.
"""

import json
import logging
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from pydantic import BaseModel
from sqlalchemy import Connection

from supervisor.actions import ledger
from supervisor.actions.controls import pause_key
from supervisor.actions.ledger import AlreadyWritten, Entry, Held
from supervisor.actions.record import Action, effects_in
from supervisor.actions.resources import resource_names
from supervisor.actions.switches import Switches
from supervisor.errors import ToolFailed, Unavailable
from supervisor.runners.databases import Database
from supervisor.store import Check, Put
from supervisor.store.ids import STAMP_LENGTH
from supervisor.store.records import Records
from supervisor.workspace.tools import Tool

BEHIND = "control:behind"
LATEST = 20
log = logging.getLogger(__name__)


class Forgotten(BaseModel, frozen=True):
    """An outcome that the store knows, and the ledger no longer does."""

    action_id: str
    tool: str
    status: str
    step: int
    database: str


@dataclass
class Restores:
    records: Records
    databases: dict[str, Database]
    tools: dict[str, Tool]
    switches: Switches

    async def forgotten(self) -> list[Forgotten]:
        return _parsed(await self.records.store.get(BEHIND))

    async def check(self) -> None:
        await self.switches.reconcile()
        for name, database in self.databases.items():
            if database.ledger_id:
                await self.compare(name)

    async def compare(self, name: str) -> None:
        if not (missing := await self._missing(self.databases[name])):
            return
        if new := await self._change(add=missing):
            log.error(
                "The ledger in the database %s lacks %d outcomes that the store knows, as after a restore from a "
                "backup. Their tools are paused. GET /v1/admin/controls lists them.",
                name,
                len(new),
            )
        tools = {each.tool for each in missing}
        names = {tool.name: resource_names(tool, self.tools.values()) for tool in self.tools.values()}
        resources = {resource for tool in tools for resource in names.get(tool, ())}
        # One that shares a resource has rules that depend on the lost rows, too.
        tools |= {tool.name for tool in self.tools.values() if tool.database == name and names[tool.name] & resources}
        for tool in sorted(tools & self.tools.keys()):
            if (new or tool in {each.tool for each in missing}) and not await self.records.store.get(pause_key(tool)):
                await self.switches.set(pause_key(tool), True, "ledger")

    async def accept(self, tool: str, by: str) -> None:
        """Staff have put their own tables right. The ledger gets its rows back, so those actions never run again."""
        for each in (settled := [each for each in await self.forgotten() if each.tool == tool]):
            action = await self.records.get(Action, each.action_id)
            with suppress(AlreadyWritten):
                await self.databases[each.database].transaction(partial(_write_back, each=each, action=action, by=by))
        await self._change(remove=settled)

    async def _missing(self, database: Database) -> list[Forgotten]:
        missing, below = list[Forgotten](), None
        while members := await self.records.store.members(effects_in(database.ledger_id), limit=LATEST, below=below):
            known = [_of_member(member, database.name) for member in members]
            try:
                entries = await database.transaction(partial(ledger.latest, action_ids=[k.action_id for k in known]))
            except ToolFailed as error:
                raise Unavailable(f"The ledger in the database {database.name} cannot be used.") from error
            lacking = [k for k in known if k.action_id not in entries or entries[k.action_id].step < k.step]
            if not lacking:
                break
            missing, below = missing + lacking, members[-1]
        return missing

    async def _change(
        self, add: list[Forgotten] | None = None, remove: list[Forgotten] | None = None
    ) -> list[Forgotten]:
        """Gives those that are new."""
        while True:
            before = _parsed(raw := await self.records.store.get(BEHIND))
            new, gone = list(set(add or ()) - set(before)), set(remove or ())
            after = json.dumps([each.model_dump() for each in [*before, *new] if each not in gone])
            if not (new or gone) or await self.records.store.commit(Check(BEHIND, raw), Put(BEHIND, after)):
                return new


def _parsed(raw: str | None) -> list[Forgotten]:
    return [Forgotten(**fields) for fields in json.loads(raw or "[]")]


def _of_member(member: str, database: str) -> Forgotten:
    action_id, tool, status, step = member[STAMP_LENGTH:].split()
    return Forgotten(action_id=action_id, tool=tool, status=status, step=int(step), database=database)


def _write_back(connection: Connection, each: Forgotten, action: Action | None, by: str) -> None:
    user, decided_by = (action.user, action.decided_by) if action else ("", by)
    ledger.insert(
        connection, each.action_id, Entry(each.step, each.status, decided_by, "restored", None, each.tool, user)
    )
    if action and action.status in ("settling", "unknown"):
        with suppress(Held):
            ledger.hold(connection, action)

"""Replicas that share a store must share their ledgers and their secret, or recovery would pay again."""

import asyncio
import hashlib
import json
import time
from typing import Any

from supervisor.actions import ledger
from supervisor.actions.record import ACTIONS, DUE, TO_FOLLOW
from supervisor.errors import SetupError, ToolFailed
from supervisor.runners.databases import Database
from supervisor.store import Check, Put, Store

LIVE, LAST = "fleet:live", "fleet:ledgers"
LIVE_SECONDS = 5
"""Running replicas keep `LIVE` fresh, so a secret can be changed by stopping them all."""
PATIENCE_SECONDS = LIVE_SECONDS + 1


class Fleet:
    def __init__(self, store: Store, secret: str, databases: list[Database]) -> None:
        self._store, self._databases = store, databases
        self._secret = hashlib.pbkdf2_hmac("sha256", secret.encode(), b"fleet", 10_000).hex()[:16]
        self._mark = ""

    async def join(self) -> None:
        for database in self._databases:
            database.ledger_id = await _identity(database)
        ledgers = {database.name: database.ledger_id for database in self._databases}
        self._mark = json.dumps({"secret": self._secret, "ledgers": ledgers})
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            live, last = await self._store.get_many([LIVE, LAST])
            if cause := self._difference(json.loads(live), ledgers) if live else None:
                if time.monotonic() > deadline:
                    raise SetupError(f"A running replica on this store has {cause}.")
                await asyncio.sleep(0.25)
                continue
            known = json.loads(last or "{}")
            if _other_ledger(known, ledgers) and await self._has_open_actions():
                raise SetupError(
                    "This store has unfinished actions whose ledger is in another database. Start with that database, "
                    "or give this one a store of its own (another --data-dir or SUPERVISOR_REDIS_URL)."
                )
            marks = Put(LIVE, self._mark, LIVE_SECONDS), Put(LAST, json.dumps(known | ledgers))
            if await self._store.commit(Check(LIVE, live), *marks):
                return

    async def beat(self) -> None:
        await self._store.commit(Put(LIVE, self._mark, LIVE_SECONDS), flush=False)

    async def _has_open_actions(self) -> bool:
        return any([await self._store.members(index, limit=1) for index in (DUE, TO_FOLLOW, f"{ACTIONS}:unknown")])

    def _difference(self, theirs: dict[str, Any], ledgers: dict[str, str]) -> str | None:
        if name := _other_ledger(theirs["ledgers"], ledgers):
            return f"another ledger for the database {name}. Give every replica the same SUPERVISOR_DATABASE_URL"
        if theirs["secret"] != self._secret:
            return "another secret. Give every replica the same SUPERVISOR_JWT_SECRET"
        return None


def _other_ledger(theirs: dict[str, str], ours: dict[str, str]) -> str | None:
    return next((name for name in ours if theirs.get(name, ours[name]) != ours[name]), None)


async def _identity(database: Database) -> str:
    for _ in range(3):  # another replica may be making the tables just now
        try:
            return await database.transaction(ledger.prepare, seconds=20)
        except ToolFailed as error:
            cause = str(error)
    raise SetupError(
        f"The ledger cannot be set up in the database {database.name}: {cause}. docs/actions.md has its DDL and grants."
    )

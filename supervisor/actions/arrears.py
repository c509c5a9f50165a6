"""Brings a store that came from a backup up to the ledgers, before it is served.

Nothing here is needed to keep an action from running twice: each run asks the ledger first. It keeps customers from
being told what is out of date, daily limits from starting anew, and erased users from coming back.
"""

import logging
from datetime import UTC, datetime, timedelta
from functools import partial

from sqlalchemy import Connection, func, select

from supervisor.actions.ledger import LEDGER
from supervisor.actions.outcomes import Outcomes, erasure_note
from supervisor.actions.record import ACTIONS, OPEN, Action
from supervisor.actions.switches import PULSE
from supervisor.conversations.erasure import LONGEST_ERASURE, erasing, remove_all
from supervisor.conversations.owned import owned
from supervisor.runners.databases import Database
from supervisor.store import Check, Delete
from supervisor.store.portions import RESTORED
from supervisor.store.records import Records, owned_by, record_kinds

SECONDS = 120
"""For one reading of a whole ledger, which has no index by time."""
log = logging.getLogger(__name__)


async def catch_up(records: Records, outcomes: Outcomes, ledgers: list[Database]) -> None:
    """Safe to do twice, and on two replicas at once."""
    if not (mark := await records.store.get(RESTORED)):
        return
    since, is_behind, erasures = datetime.fromisoformat(mark), False, dict[str, datetime]()
    for database in ledgers:
        is_behind |= await database.transaction(partial(_has_decisions, since=since), SECONDS)
        # One that was under way during the backup has left some of its user's records in it.
        erasures |= await database.transaction(partial(_erasures, since=since - timedelta(0, LONGEST_ERASURE)), SECONDS)
    for status in OPEN:
        cursor = None
        while True:
            actions, cursor = await records.page(Action, f"{ACTIONS}:{status}", limit=200, cursor=cursor)
            await outcomes.repaired(actions)
            if not cursor:
                break
    if erasures:
        await _erase_again(records, erasures)
    # With no pulse the switches take it for a loss of data, which it is: today's totals lack those decisions.
    await records.store.commit(Check(RESTORED, mark), Delete(RESTORED), *([Delete(PULSE)] if is_behind else []))


async def _erase_again(records: Records, erasures: dict[str, datetime]) -> None:
    """The ledger has only a hash of each user's id, so every owner in the store is tried."""
    async for indexes in records.store.keys(owned_by("")):
        for user in (index.removeprefix(owned_by("")) for index in indexes):
            if (at := erasures.get(erasure_note(user))) and await _has_record_from_before(records, user, at):
                async with erasing(records, user):
                    await remove_all(records, user)
                log.info("A user who was erased since the backup has been erased again.")


async def _has_record_from_before(records: Records, user: str, at: datetime) -> bool:
    """Someone who was erased may have come back since."""
    kinds = record_kinds()
    for _, kind, record_id in await owned(records, user):
        if kind in kinds and (record := await records.get(kinds[kind], record_id)) and record.created_at < at:
            return True
    return False


def _has_decisions(connection: Connection, since: datetime) -> bool:
    later = select(LEDGER.c.step).where(LEDGER.c.recorded_at >= since, LEDGER.c.tool != "")
    return connection.execute(later.limit(1)).first() is not None


def _erasures(connection: Connection, since: datetime) -> dict[str, datetime]:
    rows = connection.execute(
        select(LEDGER.c.action_id, func.max(LEDGER.c.recorded_at))
        .where(LEDGER.c.recorded_at >= since, LEDGER.c.status == "erased")
        .group_by(LEDGER.c.action_id)
    )
    return {note: at if at.tzinfo else at.replace(tzinfo=UTC) for note, at in rows}

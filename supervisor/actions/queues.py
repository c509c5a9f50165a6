"""The queues of open actions: which are stuck, and how long each queue is."""

import time

from pydantic import BaseModel

from supervisor.actions.record import ACTIONS, Action
from supervisor.store.records import Records

UNDER_WAY = ("running", "settling")
STUCK_SECONDS = 120
COUNTED_UP_TO = 1000


class QueueLengths(BaseModel):
    waiting: int
    running: int
    settling: int
    stuck: int
    """Among the oldest that run or settle."""
    unknown: int


def is_stuck(action: Action) -> bool:
    """It has been running for long, or the reads that follow it have been failing for long."""
    if action.status == "running":
        return time.time() - (action.approved_at or action.created_at).timestamp() > STUCK_SECONDS
    return action.status == "settling" and time.time() - (action.unread_since or time.time()) > STUCK_SECONDS


async def queue_lengths(records: Records) -> QueueLengths:
    lengths = {"stuck": 0}
    for name, index in (("waiting", "pending:admin"), ("unknown", "unknown")):
        lengths[name] = len(await records.store.members(f"{ACTIONS}:{index}", limit=COUNTED_UP_TO))
    for status in UNDER_WAY:
        actions, _ = await records.page(Action, f"{ACTIONS}:{status}", limit=COUNTED_UP_TO, ascending=True)
        lengths |= {status: len(actions), "stuck": lengths["stuck"] + sum(map(is_stuck, actions))}
    return QueueLengths(**lengths)

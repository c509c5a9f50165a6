"""Fills a store with copies of the conversations, turns and actions that real requests left in it.

python -m benchmarks.bench.ours.fill DATA_DIR COUNT

The store must hold a pending action and a succeeded one. One copy in ten is of the pending one.
"""

import asyncio
import sys
from pathlib import Path

from benchmarks.bench.mix import CUSTOMERS
from supervisor.actions.record import ACTIONS, Action
from supervisor.conversations.conversation import Conversation, conversation_of
from supervisor.conversations.transcript import Message, read_messages, telling
from supervisor.conversations.turn import Turn
from supervisor.settings import load_settings
from supervisor.store import Operation, open_store
from supervisor.store.ids import new_id
from supervisor.store.records import Record, Records

BATCH = 250
Original = tuple[Conversation, Turn, Action, list[Message]]


async def original(records: Records, status: str) -> Original:
    (action,), _ = await records.page(Action, f"{ACTIONS}:{status}", limit=1)
    conversation = await conversation_of(records, action.conversations[0], None)
    messages = await read_messages(records.store, conversation.id, 0, 2)
    turn = await records.get(Turn, messages[0].turn_id or "")
    assert turn
    return conversation, turn, action, messages


def copied(records: Records, source: Original, user: str) -> list[Record | Operation]:
    conversation, turn, action, messages = source
    conversation_id = new_id()

    def copy(record: Record, **fields: object) -> Record:
        return type(record).model_validate(dict(record) | {"id": new_id(), "user": user} | fields)

    return [
        copy(conversation, id=conversation_id),
        copy(turn, conversation_id=conversation_id),
        copy(action, conversations=[conversation_id]),
        *(telling(records, conversation_id, message) for message in messages),
    ]


async def fill(data_dir: Path, count: int) -> None:
    settings = load_settings(data_dir=data_dir)
    records = Records(open_store(settings), settings.retention_seconds)
    pending, succeeded = await original(records, "pending"), await original(records, "succeeded")
    for start in range(0, count, BATCH):
        changes = []
        for n in range(start, min(start + BATCH, count)):
            changes += copied(records, succeeded if n % 10 else pending, f"g{n % CUSTOMERS + 1}")
        if not await records.save(*changes):
            sys.exit("The store refused a write.")
    await records.store.close()


if __name__ == "__main__":
    asyncio.run(fill(Path(sys.argv[1]), int(sys.argv[2])))

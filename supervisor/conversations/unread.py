"""What staff or a decision added to a conversation since its customer last read it or wrote in it."""

import json

from supervisor.conversations.changes import heard_by
from supervisor.conversations.conversation import Conversation
from supervisor.conversations.transcript import Message, read_key, read_messages, transcript_key
from supervisor.store import Check, Notify, Put, Store
from supervisor.store.records import Records

AT_ONCE, LOOKED_BACK = 10, 200


def may_be_news(message: Message) -> bool:
    """Neither the customer's own, nor the reply to something that they did."""
    return message.role != "user" and not message.turn_id and message.unprompted is not False


async def unread_messages(store: Store, conversation_id: str) -> dict[int, Message]:
    """By their position in the transcript, oldest first."""
    end = await store.length(transcript_key(conversation_id))
    floor = max(int(await store.get(read_key(conversation_id)) or 0), end - LOOKED_BACK)
    since: list[tuple[int, Message]] = []
    while end > floor:
        start = max(end - AT_ONCE, floor)
        batch = list(enumerate(await read_messages(store, conversation_id, start, end - start), start))
        floor = max([floor, *(position + 1 for position, message in batch if message.role == "user")])
        since, end = [each for each in batch if each[0] >= floor] + since, start
    last_of = {message.action_id: position for position, message in since}
    unread = {}
    for position, message in since:
        if may_be_news(message) and (
            message.unprompted
            or not message.action_id
            or (last_of[message.action_id] == position and await _staff_have_decided(store, message.action_id))
        ):
            unread[position] = message
    return unread


async def mark_read(records: Records, conversation: Conversation, end: int) -> None:
    """The messages before the position `end`. Where none of them is unread, nothing is written."""
    store, key = records.store, read_key(conversation.id)
    while True:
        before = await store.get(key)
        if all(position >= end for position in await unread_messages(store, conversation.id)):
            return
        to_other_tabs = Notify(heard_by(conversation.user), f"conversation {conversation.id}")
        if await store.commit(Check(key, before), Put(key, str(end), records.retention), to_other_tabs):
            return


async def _staff_have_decided(store: Store, action_id: str) -> bool:
    """For a message that does not say whether it was `unprompted`, as those of earlier releases do not."""
    if not (stored := await store.get(f"action:{action_id}")):
        return False
    action = json.loads(stored)
    has_ended = action["status"] not in ("pending", "running")
    return bool(has_ended and action["approver"] == "admin" and action["decided_by"] != action["user"])

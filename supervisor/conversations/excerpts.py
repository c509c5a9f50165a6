"""A long message is kept once, in the transcript. What else would repeat it holds its start and its end."""

from supervisor.conversations.transcript import read_messages, transcript_key
from supervisor.conversations.turn import Turn
from supervisor.store import Store
from supervisor.values import Row

LONGEST, EACH_END, GAP = 1000, 200, " … "
MESSAGES_AT_ONCE = 4


def excerpt(text: str) -> str:
    return text if len(text) <= LONGEST else f"{text[:EACH_END]}{GAP}{text[-EACH_END:]}"


def with_excerpts(arguments: Row) -> Row:
    return {name: excerpt(value) if isinstance(value, str) else value for name, value in arguments.items()}


async def to_store(store: Store, turn: Turn) -> Turn:
    """For a turn whose message is about to be added to the transcript."""
    if len(turn.message) <= LONGEST:
        return turn
    position = await store.length(transcript_key(turn.conversation_id))
    return turn.changed(message=excerpt(turn.message), whole_from=position)


async def made_whole(store: Store, turn: Turn) -> Turn:
    """To be read, and not to be saved."""
    position = turn.whole_from
    while position is not None and (
        found := await read_messages(store, turn.conversation_id, position, MESSAGES_AT_ONCE)
    ):
        for message in found:
            if (message.role, message.turn_id) == ("user", turn.id):
                return turn.changed(message=message.text, whole_from=None)
        position += len(found)
    return turn

"""Customers' thumbs, and taking a message out of the review queue."""

from typing import Any, Literal

from supervisor.caller import Caller
from supervisor.conversations.excerpts import made_whole
from supervisor.conversations.turn import Turn
from supervisor.errors import NotFound
from supervisor.store.records import Records


async def turn_of(records: Records, turn_id: str, owner: Caller | None = None) -> Turn:
    turn = await records.get(Turn, turn_id)
    if turn is None or (owner and turn.user != owner.id):
        raise NotFound("There is no such turn.")
    return turn


async def give_feedback(records: Records, turn_id: str, owner: Caller, thumb: Literal["up", "down"]) -> None:
    await _change(records, turn_id, owner, feedback=thumb, **({"needs_review": True} if thumb == "down" else {}))


async def dismiss(records: Records, turn_id: str) -> Turn:
    """The message leaves the queue. A label that it has stays."""
    return await made_whole(records.store, await _change(records, turn_id, None, needs_review=False))


async def _change(records: Records, turn_id: str, owner: Caller | None, **fields: Any) -> Turn:
    while not await records.update(turn := (await turn_of(records, turn_id, owner)).changed(**fields)):
        pass
    return turn

"""Customers' thumbs, and the labels that staff give to messages under review."""

from typing import Any, Literal

from supervisor.caller import Caller
from supervisor.conversations.excerpts import made_whole
from supervisor.conversations.turn import Label, Turn
from supervisor.errors import Invalid, NotFound
from supervisor.store.records import Records
from supervisor.workspace import Workspace
from supervisor.workspace.agents import BUILT_IN


async def turn_of(records: Records, turn_id: str, owner: Caller | None = None) -> Turn:
    turn = await records.get(Turn, turn_id)
    if turn is None or (owner and turn.user != owner.id):
        raise NotFound("There is no such turn.")
    return turn


async def give_feedback(records: Records, turn_id: str, owner: Caller, thumb: Literal["up", "down"]) -> None:
    await _change(records, turn_id, owner, feedback=thumb, **({"needs_review": True} if thumb == "down" else {}))


async def give_label(records: Records, workspace: Workspace, turn_id: str, label: Label | None) -> Turn:
    """With no label, the message just leaves the queue."""
    if label:
        agent = workspace.agents.get(label.agent)
        if not agent and label.agent not in BUILT_IN:
            raise Invalid(f"agent must be one of {', '.join([*workspace.agents, *BUILT_IN])}.")
        if label.tool and label.tool not in (agent.tools if agent else ()):
            raise Invalid(f"The agent {label.agent} has no such tool.")
    return await made_whole(records.store, await _change(records, turn_id, None, label=label, needs_review=False))


async def _change(records: Records, turn_id: str, owner: Caller | None, **fields: Any) -> Turn:
    while not await records.update(turn := (await turn_of(records, turn_id, owner)).changed(**fields)):
        pass
    return turn

"""The turns of a customer's conversation, so that any browser can show its sources and cards."""

from contextlib import suppress
from typing import Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel

from supervisor.actions.record import ActionView
from supervisor.api.access import Anyone, services_of
from supervisor.api.shapes import Id, Position, transcript_page
from supervisor.conversations.conversation import conversation_of
from supervisor.conversations.turn import Served, Turn
from supervisor.errors import NotFound

router = APIRouter(prefix="/v1", tags=["chat"])


class PastTurn(Served):
    turn_id: str
    action_ids: list[str]
    feedback: Literal["up", "down"] | None


class PastTurns(BaseModel):
    turns: list[PastTurn]
    actions: list[ActionView]
    """Those that the turns name, as they are now."""
    next: str | None


@router.get("/conversations/{id}/turns")
async def read_turns(id: Id, caller: Anyone, request: Request, cursor: Position = 0) -> PastTurns:
    """The turns on the transcript's page at the same `cursor`. It marks nothing as read."""
    services = services_of(request)
    records = services.records
    page = await transcript_page(records.store, (await conversation_of(records, id, caller)).id, cursor)
    turn_ids = dict.fromkeys(message.turn_id for message in page.messages if message.turn_id)
    turns = [turn for each in turn_ids if (turn := await records.get(Turn, each))]
    actions = []
    for action_id in dict.fromkeys(each for turn in turns for each in turn.action_ids):
        with suppress(NotFound):  # past its retention
            actions.append((await services.decisions.get(action_id, caller)).for_customer())
    past = [PastTurn.model_validate(dict(turn) | {"turn_id": turn.id}) for turn in turns]
    return PastTurns(turns=past, actions=actions, next=page.next)

"""The record of calls, the review queue, the switches for a bad day, and erasure."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel

from supervisor.actions import controls
from supervisor.api.access import Admin, Staff, Support, services_of
from supervisor.api.shapes import Body, Cursor, Id, Limit, Page
from supervisor.errors import NotFound
from supervisor.journal.calls import CALLS, Call
from supervisor.services import Services
from supervisor.turns.erasure import erase_user
from supervisor.turns.record import LABELLED, REVIEW, Label, Turn
from supervisor.turns.review import give_label

router = APIRouter(prefix="/v1/admin", tags=["admin"])


class Controls(BaseModel):
    paused: list[str]
    all_to_staff: bool


class Switch(Body):
    on: bool


class Erased(BaseModel):
    erased: dict[str, int]


@router.get("/calls")
async def list_calls(
    _: Admin,
    request: Request,
    user: Annotated[str | None, Query(max_length=255)] = None,
    limit: Limit = 50,
    cursor: Cursor = None,
) -> Page[Call]:
    """Every tool call and every action's outcome, newest first."""
    calls, following = await services_of(request).records.page(
        Call, f"{CALLS}:{user}" if user else CALLS, limit=limit, cursor=cursor
    )
    return Page(items=calls, next=following)


@router.get("/review")
async def list_review(
    _: Support, request: Request, labelled: bool = False, limit: Limit = 50, cursor: Cursor = None
) -> Page[Turn]:
    """Messages that the router was unsure of or that got a thumb down; or those that staff have labelled."""
    turns, following = await services_of(request).records.page(
        Turn, LABELLED if labelled else REVIEW, limit=limit, cursor=cursor
    )
    return Page(items=turns, next=following)


@router.post("/review/{id}/label")
async def label_message(id: Id, body: Label, _: Support, request: Request) -> Turn:
    services = services_of(request)
    return await give_label(services.records, services.workspace, id, body)


@router.post("/review/{id}/dismiss")
async def dismiss_message(id: Id, _: Support, request: Request) -> Turn:
    services = services_of(request)
    return await give_label(services.records, services.workspace, id, None)


@router.get("/controls")
async def read_controls(_: Staff, request: Request) -> Controls:
    return await _controls(services_of(request))


@router.put("/controls/paused/{tool}")
async def pause_tool(tool: Id, body: Switch, admin: Admin, request: Request) -> Controls:
    """A paused tool is not run or proposed, and its pending actions cannot be confirmed."""
    services = services_of(request)
    if tool not in services.workspace.tools:
        raise NotFound("There is no such tool.")
    await controls.switch(services.records.store, controls.pause_key(tool), body.on, admin.name)
    return await _controls(services)


@router.put("/controls/all-to-staff")
async def send_all_to_staff(body: Switch, admin: Admin, request: Request) -> Controls:
    """While it is on, no customer can confirm: those already pending go to staff too."""
    services = services_of(request)
    await controls.switch(services.records.store, controls.ALL_TO_STAFF, body.on, admin.name)
    return await _controls(services)


@router.delete("/users/{id:path}")
async def erase(id: Id, admin: Admin, request: Request) -> Erased:
    """Erases all that the user wrote, and rejects their pending actions."""
    services = services_of(request)
    return Erased(erased=await erase_user(services.records, services.decisions, id, admin))


async def _controls(services: Services) -> Controls:
    tools = list(services.workspace.tools)
    all_to_staff, *paused = await services.records.store.get_many(
        [controls.ALL_TO_STAFF, *map(controls.pause_key, tools)]
    )
    return Controls(
        paused=[tool for tool, on in zip(tools, paused, strict=True) if on], all_to_staff=bool(all_to_staff)
    )

"""The record of calls, the review queue, the switches for a bad day, and erasure."""

from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel

from supervisor.actions import controls
from supervisor.actions.erasure import erase_user
from supervisor.actions.record import Action
from supervisor.api.access import Admin, Staff, Support, services_of
from supervisor.api.replies import CallView, TraceView
from supervisor.api.shapes import Body, Cursor, Id, Limit, Page
from supervisor.caller import Caller
from supervisor.conversations.excerpts import made_whole
from supervisor.conversations.turn import LABELLED, REVIEW, Turn
from supervisor.desk.review import dismiss
from supervisor.errors import NotFound
from supervisor.journal.calls import CALLS, Call
from supervisor.services import Services
from supervisor.workspace.accepted import Label

router = APIRouter(prefix="/v1/admin", tags=["admin"])
MOST_LISTED = 1000


class ForgottenView(BaseModel):
    action_id: str
    tool: str
    status: str
    user: str = ""
    summary: str = ""
    """These two are given to approvers, while the store has the action."""


class Controls(BaseModel):
    paused: list[str]
    all_to_staff: bool
    forgotten: list[ForgottenView]
    """Outcomes that a restored database lacks. Their tools stay paused until staff turn the pause off."""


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
) -> Page[CallView]:
    """Every tool call and every action's outcome, newest first."""
    calls, following = await services_of(request).records.page(
        Call, f"{CALLS}:{user}" if user else CALLS, limit=limit, cursor=cursor
    )
    return Page(items=[CallView.of(call) for call in calls], next=following)


@router.get("/review")
async def list_review(
    _: Support, request: Request, labelled: bool = False, limit: Limit = 50, cursor: Cursor = None
) -> Page[TraceView]:
    """Messages that the router was unsure of or that got a thumb down; or those that staff have labelled."""
    turns, following = await services_of(request).records.page(
        Turn, LABELLED if labelled else REVIEW, limit=limit, cursor=cursor
    )
    store = services_of(request).records.store
    return Page(items=[TraceView.of(await made_whole(store, turn)) for turn in turns], next=following)


@router.post("/review/{id}/label")
async def label_message(id: Id, body: Label, _: Support, request: Request) -> TraceView:
    """It becomes an accepted example, with stand-ins for its personal values."""
    return TraceView.of(await services_of(request).learning.examples.label(id, body))


@router.post("/review/{id}/dismiss")
async def dismiss_message(id: Id, _: Support, request: Request) -> TraceView:
    """A label that it has stays."""
    return TraceView.of(await dismiss(services_of(request).records, id))


@router.get("/controls")
async def read_controls(staff: Staff, request: Request) -> Controls:
    return await _controls(services_of(request), staff)


@router.put("/controls/paused/{tool}")
async def pause_tool(tool: Id, body: Switch, admin: Admin, request: Request) -> Controls:
    """A paused tool is not run or proposed, and its pending actions cannot be confirmed.

    Turning the pause off also says that what is `forgotten` of this tool has been put right.
    """
    services = services_of(request)
    if tool not in services.workspace.tools:
        raise NotFound("There is no such tool.")
    if not body.on:
        await services.restores.accept(tool, admin.name)
    await services.restores.switches.set(controls.pause_key(tool), body.on, admin.name)
    return await _controls(services, admin)


@router.put("/controls/all-to-staff")
async def send_all_to_staff(body: Switch, admin: Admin, request: Request) -> Controls:
    """While it is on, no customer can confirm: those already pending go to staff too."""
    services = services_of(request)
    await services.restores.switches.set(controls.ALL_TO_STAFF, body.on, admin.name)
    return await _controls(services, admin)


@router.delete("/users/{id:path}")
async def erase(id: Id, admin: Admin, request: Request) -> Erased:
    """Erases all that the user wrote, and rejects their pending actions. Servers then forget their examples."""
    services = services_of(request)
    return Erased(erased=await erase_user(services.decisions, id, admin))


async def _controls(services: Services, staff: Caller) -> Controls:
    all_to_staff, paused = await services.restores.switches.state()
    forgotten = []
    for each in (await services.restores.forgotten())[:MOST_LISTED]:
        action = await services.records.get(Action, each.action_id) if staff.roles & {"approver", "admin"} else None
        forgotten.append(
            ForgottenView(**dict(each), **(action.model_dump(include={"user", "summary"}) if action else {}))
        )
    return Controls(paused=paused, all_to_staff=all_to_staff, forgotten=forgotten)

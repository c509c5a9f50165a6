"""Deciding actions: the customer's routes, and the staff's."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field

from supervisor.actions import record
from supervisor.actions.record import Action, ActionView, StaffActionView
from supervisor.api.access import Anyone, Approver, services_of
from supervisor.api.shapes import Body, Cursor, Id, Limit, Page
from supervisor.errors import Conflict

router = APIRouter(prefix="/v1", tags=["actions"])
STILL_RUNNING: dict[int | str, dict[str, Any]] = {
    202: {"description": "Still running or settling, or now waiting for staff. It goes on with no one asking again."}
}
Reason = Annotated[str, Field(max_length=2000)]


class Confirmation(Body):
    token: Annotated[str, Field(max_length=200)] | None = None


class Approval(BaseModel):
    arguments: None = Field(None, description="An action cannot be edited, so this is refused, and never ignored.")


class Rejection(Body):
    reason: Reason | None = None


class Resolution(Body):
    status: Literal["succeeded", "failed"]
    reason: Reason = ""
    result: dict[str, str | int | float | None] = Field(default_factory=dict, max_length=50)
    """What the far side answered, for the tool's `then`."""
    record: bool = True


def _expect(action: Action, status: str) -> Action:
    if action.status != status:
        raise Conflict(
            action.result.message if action.result else f"The action is {action.status}.", code=action.status
        )
    return action


def _confirmed(action: Action, response: Response) -> Action:
    if action.status in ("running", "settling") or action.waits_for_staff:
        response.status_code = 202
        return action
    return _expect(action, "succeeded")


@router.get("/actions/{id}")
async def read_action(id: Id, caller: Anyone, request: Request) -> ActionView:
    return (await services_of(request).decisions.get(id, caller)).for_customer()


@router.post("/actions/{id}/confirm", responses=STILL_RUNNING)
async def confirm_action(
    id: Id, body: Confirmation, caller: Anyone, request: Request, response: Response
) -> ActionView:
    """200 once it has succeeded, on every repeat too. Otherwise 409, with the action's status as `code`."""
    return _confirmed(
        await services_of(request).decisions.confirm_as_customer(id, caller, body.token or ""), response
    ).for_customer()


@router.post("/actions/{id}/reject")
async def withdraw_action(id: Id, caller: Anyone, request: Request) -> ActionView:
    return _expect(await services_of(request).decisions.reject(id, caller, "withdrawn"), "rejected").for_customer()


@router.get("/admin/actions")
async def list_actions(
    _: Approver,
    request: Request,
    status: record.Status | None = None,
    approver: record.Approver | None = None,
    order: Literal["newest", "oldest"] = "newest",
    limit: Limit = 50,
    cursor: Cursor = None,
) -> Page[StaffActionView]:
    """By the time of the proposal. A `cursor` goes with the `order` that gave it."""
    decisions = services_of(request).decisions
    actions, following = await decisions.page(status, approver, limit, cursor, ascending=order == "oldest")
    return Page(items=[action.for_staff() for action in actions], next=following)


@router.get("/admin/actions/{id}")
async def read_any_action(id: Id, _: Approver, request: Request) -> StaffActionView:
    return (await services_of(request).decisions.get(id)).for_staff()


@router.post("/admin/actions/{id}/confirm", responses=STILL_RUNNING)
async def approve_action(
    id: Id, staff: Approver, request: Request, response: Response, _: Approval | None = None
) -> StaffActionView:
    return _confirmed(await services_of(request).decisions.confirm_as_staff(id, staff), response).for_staff()


@router.post("/admin/actions/{id}/reject")
async def reject_action(id: Id, staff: Approver, request: Request, body: Rejection | None = None) -> StaffActionView:
    """The customer is told the reason."""
    reason = (body and body.reason) or ""
    return _expect(await services_of(request).decisions.reject(id, staff, "by_staff", reason), "rejected").for_staff()


@router.post("/admin/actions/{id}/resolve")
async def resolve_action(id: Id, body: Resolution, staff: Approver, request: Request) -> StaffActionView:
    """Says what became of an `unknown` action. The call is never made again."""
    decisions = services_of(request).decisions
    action = await decisions.resolve(id, staff, body.status, body.reason, body.result, body.record)
    return _expect(action, body.status).for_staff()

"""Deciding actions: the customer's routes, and the staff's."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Query, Request, Response
from pydantic import BaseModel, Field

from supervisor.actions.queues import QueueLengths, queue_lengths
from supervisor.actions.record import Action, ActionView
from supervisor.actions.resolution import Finding
from supervisor.actions.search import find
from supervisor.api.access import Anyone, Approver, services_of
from supervisor.api.action_cards import ActionCard, cards_of
from supervisor.api.action_query import ActionQuery, Language
from supervisor.api.shapes import Body, Id, Page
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
    record: bool = Field(True, description="False where you have recorded it by hand, so that `then` must not run.")
    unchecked: bool = Field(False, description="Your word stands, where the server cannot see that it is so.")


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


async def _card(request: Request, action: Action, language: str | None) -> ActionCard:
    services = services_of(request)
    return (await cards_of(services, await services.decisions.outcomes.with_approvers([action]), language))[0]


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
async def list_actions(_: Approver, request: Request, asked: Annotated[ActionQuery, Query()]) -> Page[ActionCard]:
    """By the time of the proposal. A page can be short, or empty, while `next` says that there is more to look at."""
    services = services_of(request)
    wanted = asked.wanted(services.workspace.config.zone)
    actions, following = await find(services.decisions, wanted, asked.limit, asked.cursor, asked.order == "oldest")
    return Page(items=await cards_of(services, actions, asked.language), next=following)


@router.get("/admin/actions/counts")
async def count_actions(_: Approver, request: Request) -> QueueLengths:
    """How many actions each queue has, counted up to 1,000."""
    return await queue_lengths(services_of(request).records)


@router.get("/admin/actions/{id}")
async def read_any_action(id: Id, _: Approver, request: Request, language: Language = None) -> ActionCard:
    return await _card(request, await services_of(request).decisions.get(id), language)


@router.post("/admin/actions/{id}/confirm", responses=STILL_RUNNING)
async def approve_action(
    id: Id, staff: Approver, request: Request, response: Response, _: Approval | None = None, language: Language = None
) -> ActionCard:
    action = await services_of(request).decisions.confirm_as_staff(id, staff)
    return await _card(request, _confirmed(action, response), language)


@router.post("/admin/actions/{id}/reject")
async def reject_action(
    id: Id, staff: Approver, request: Request, body: Rejection | None = None, language: Language = None
) -> ActionCard:
    """The customer is told the reason, unless it is blank."""
    action = await services_of(request).decisions.reject(id, staff, "by_staff", (body and body.reason) or "")
    return await _card(request, _expect(action, "rejected"), language)


@router.post("/admin/actions/{id}/resolve")
async def resolve_action(
    id: Id, body: Resolution, staff: Approver, request: Request, language: Language = None
) -> ActionCard:
    """Says what became of an `unknown` action. The call is never made again.

    It stays `unknown`, and keeps its resource, until a success is recorded: 409 `not_recorded` or `cannot_check`.
    """
    finding = Finding(body.status, body.result, body.record, body.unchecked)
    action = await services_of(request).decisions.resolve(id, staff, finding, body.reason)
    return await _card(request, _expect(action, body.status), language)

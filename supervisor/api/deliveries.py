"""What the outbox could not deliver, for staff."""

from datetime import datetime

from fastapi import APIRouter, Request
from pydantic import BaseModel

from supervisor.api.access import Support, services_of
from supervisor.api.shapes import Cursor, Id, Limit, Page
from supervisor.journal.delivery import UNDELIVERED, Delivery

router = APIRouter(prefix="/v1/admin/undelivered", tags=["admin"])


class Undelivered(BaseModel):
    id: str
    destination: str
    type: str
    user: str
    conversation_id: str | None
    created_at: datetime
    failed_at: datetime
    attempts: int
    cause: str
    text: str | None
    """Of a message for a helpdesk."""
    can_retry: bool

    @classmethod
    def of(cls, delivery: Delivery) -> "Undelivered":
        text = delivery.data.get("text") if delivery.thread_id else None
        return cls.model_validate(dict(delivery) | {"text": text or None, "can_retry": bool(delivery.data)})


@router.get("")
async def list_undelivered(_: Support, request: Request, limit: Limit = 50, cursor: Cursor = None) -> Page[Undelivered]:
    """Messages, mail and webhook events that were given up, newest first."""
    found, following = await services_of(request).records.page(Delivery, UNDELIVERED, limit=limit, cursor=cursor)
    return Page(items=[Undelivered.of(each) for each in found if each.failed_at], next=following)


@router.post("/{id}/retry", status_code=204)
async def retry_undelivered(id: Id, _: Support, request: Request) -> None:
    """Queues it again, behind what its conversation has waiting."""
    await services_of(request).outbox.send_again(id)


@router.delete("/{id}", status_code=204)
async def dismiss_undelivered(id: Id, _: Support, request: Request) -> None:
    await services_of(request).outbox.dismiss(id)

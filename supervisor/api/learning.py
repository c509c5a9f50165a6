"""Examples that are offered to staff, those that they have accepted, and retraining on them."""

from contextlib import suppress
from datetime import datetime
from typing import Annotated, Literal

from fastapi import APIRouter, Request
from pydantic import BaseModel, Field

from supervisor.api.access import Admin, Support, services_of
from supervisor.api.reloads import reloads_of
from supervisor.api.replies import RecordView, View
from supervisor.api.shapes import Body, Cursor, Id, Limit, Page
from supervisor.errors import NotFound
from supervisor.learning import retraining
from supervisor.learning.accepted import accepted_examples, label_in, trained_versions
from supervisor.learning.effect import Effect
from supervisor.learning.examples import Edit
from supervisor.learning.records import EXAMPLES, AcceptedExample, Source
from supervisor.services import Services
from supervisor.workspace.accepted import Label

router = APIRouter(prefix="/v1/admin", tags=["admin"])
MOST_AT_ONCE = 200
GATHER_SECONDS = 2
State = Literal["new", "trained", "orphaned"]


class OfferView(RecordView):
    """It has the id of the turn whose message it is made from."""

    text: str
    """With stand-ins for personal values."""
    label: Label
    arguments: dict[str, list[str]] | None
    source: Source
    conversation_id: str


class ExampleView(OfferView):
    state: State
    """An `orphaned` one is for a tool or an agent that the workspace no longer has."""
    wording: str
    """A hash of the customer's own words."""


class Acceptance(Edit):
    id: str = Field(max_length=64)


class Acceptances(Body):
    items: list[Acceptance] = Field(min_length=1, max_length=MOST_AT_ONCE)


class Dismissals(Body):
    ids: list[Annotated[str, Field(max_length=64)]] = Field(min_length=1, max_length=MOST_AT_ONCE)


class AcceptedView(BaseModel):
    items: list[ExampleView]
    gone: list[str]
    """The ids that are no longer offered."""


class RetrainingView(View):
    id: str
    started_at: datetime
    status: retraining.Status
    """With `held_back` the new examples did harm. They win for their own messages, and the router is as it was."""
    new_examples: int
    effect: Effect | None
    problem: str | None


class LearningView(BaseModel):
    offers: int
    examples: dict[State, int]
    retraining: RetrainingView | None
    """The last."""


class Retrain(Body):
    force: bool = Field(False, description="Train on the new examples even where they do harm.")


@router.get("/offers")
async def list_offers(_: Support, request: Request, limit: Limit = 50, cursor: Cursor = None) -> Page[OfferView]:
    """Examples from the actions that customers confirmed and the choices that they picked, newest first."""
    offers = services_of(request).learning.offers
    if not cursor:
        await offers.gather(GATHER_SECONDS)
    found, following = await offers.page(limit, cursor)
    return Page(items=[OfferView.of(offer) for offer in found], next=following)


@router.post("/offers/accept")
async def accept_offers(body: Acceptances, _: Support, request: Request) -> AcceptedView:
    """Each may have another `text`, `label` or `arguments`. With a mistake in one, none is accepted."""
    services, accepted = services_of(request), []
    examples = services.learning.examples
    for item in body.items:
        with suppress(NotFound):
            await examples.accepting(item.id, item)
    for item in body.items:
        with suppress(NotFound):
            accepted.append(await examples.accept(item.id, item))
    gone = sorted({item.id for item in body.items} - {each.id for each in accepted})
    return AcceptedView(items=await _views(services, accepted), gone=gone)


@router.post("/offers/dismiss")
async def dismiss_offers(body: Dismissals, _: Support, request: Request) -> Dismissals:
    """An example that has been accepted stays."""
    for offer_id in body.ids:
        await services_of(request).learning.offers.dismiss(offer_id)
    return body


@router.get("/examples")
async def list_examples(_: Support, request: Request, limit: Limit = 50, cursor: Cursor = None) -> Page[ExampleView]:
    """Accepted offers and labelled messages, the newest message first."""
    services = services_of(request)
    if not cursor:
        await services.learning.examples.carry_over()
    found, following = await services.records.page(AcceptedExample, EXAMPLES, limit=limit, cursor=cursor)
    return Page(items=await _views(services, found), next=following)


@router.put("/examples/{id}")
async def change_example(id: Id, body: Edit, _: Support, request: Request) -> ExampleView:
    """What is left out stays as it is."""
    services = services_of(request)
    return (await _views(services, [await services.learning.examples.change(id, body)]))[0]


@router.delete("/examples/{id}")
async def remove_example(id: Id, _: Support, request: Request) -> OfferView:
    """Its turn loses the label too. The router forgets it with the next retraining or reload."""
    return OfferView.of(await services_of(request).learning.examples.remove(id))


@router.get("/learning")
async def read_learning(_: Support, request: Request) -> LearningView:
    services = services_of(request)
    counts: dict[State, int] = {"new": 0, "trained": 0, "orphaned": 0}
    for each in await accepted_examples(services.records):
        counts[_state(services, each.label, each.trained)] += 1
    last = await services.learning.retrainer.last()
    return LearningView(
        offers=await services.learning.offers.count(), examples=counts, retraining=last and RetrainingView.of(last)
    )


@router.post("/learning/retrain", status_code=202)
async def retrain(_: Admin, request: Request, body: Retrain | None = None) -> RetrainingView:
    """Measures the new examples on held-out messages, trains on them unless they do harm, and reloads every worker.

    `GET /v1/admin/learning` tells how it goes.
    """
    learning, reloads = services_of(request).learning, reloads_of(request)

    async def reload() -> None:
        await (await reloads.take_examples()).learning.settle()

    await learning.examples.carry_over()
    return RetrainingView.of(await learning.retrainer.start(reload, force=bool(body and body.force)))


def _state(services: Services, label: Label, is_trained: bool) -> State:
    return "orphaned" if not label_in(services.workspace, label) else "trained" if is_trained else "new"


async def _views(services: Services, examples: list[AcceptedExample]) -> list[ExampleView]:
    trained = await trained_versions(services.records)
    return [ExampleView(**dict(each), state=_state(services, each.label, each.version in trained)) for each in examples]

"""What customers asked and got no good answer to, for staff."""

from datetime import datetime, timedelta
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel

from supervisor.api.access import Support, services_of
from supervisor.api.shapes import Limit
from supervisor.conversations.turn import Turn
from supervisor.desk.gaps import Gap, conversations_in
from supervisor.store.records import now

router = APIRouter(prefix="/v1/admin", tags=["admin"])
MOST_WORDINGS = MOST_CITED = 5


class QuestionView(BaseModel):
    message: str
    conversation_id: str
    created_at: datetime


class CitedView(BaseModel):
    title: str
    url: str | None


class GapView(BaseModel):
    asked: int
    """In how many conversations. `declined` and `thumbs_down` count conversations too."""
    declined: int
    thumbs_down: int
    last_asked_at: datetime
    questions: list[QuestionView]
    """Up to five wordings, the most typical first."""
    cited: list[CitedView]
    """The documents behind the answers that got a thumb down."""


class GapList(BaseModel):
    items: list[GapView]
    total: int
    """How many groups there are, also past `limit`."""
    cut: bool
    """Only the newest 1,000 questions are grouped, and the period may have more."""


@router.get("/gaps")
async def list_gaps(
    _: Support, request: Request, days: Annotated[int, Query(ge=1, le=366)] = 30, limit: Limit = 50
) -> GapList:
    """Questions that were declined or got a thumb down, grouped by meaning, most asked first."""
    gaps, is_cut = await services_of(request).gaps.since(now() - timedelta(days=days))
    return GapList(items=[_view(gap) for gap in gaps[:limit]], total=len(gaps), cut=is_cut)


def _view(gap: Gap) -> GapView:
    disliked = [turn for turn in gap.turns if turn.feedback == "down"]
    cited = dict.fromkeys((citation.title, citation.url) for turn in disliked for citation in turn.citations)
    return GapView(
        asked=gap.asked,
        declined=conversations_in(turn for turn in gap.turns if turn.status == "declined"),
        thumbs_down=conversations_in(disliked),
        last_asked_at=gap.turns[0].created_at,
        questions=list(map(_question, gap.wordings[:MOST_WORDINGS])),
        cited=[CitedView(title=title, url=url) for title, url in list(cited)[:MOST_CITED]],
    )


def _question(turn: Turn) -> QuestionView:
    return QuestionView(message=turn.message, conversation_id=turn.conversation_id, created_at=turn.created_at)

"""Turns what customers confirmed into offers, apart from their turns, and takes back those that are of no use."""

import asyncio
import math
import time
from contextlib import suppress
from dataclasses import dataclass, field

from supervisor.conversations.excerpts import made_whole
from supervisor.conversations.turn import REVIEW, Turn
from supervisor.errors import Conflict, NewerFormat
from supervisor.learning.accepted import label_in, labels_by_wording, listed
from supervisor.learning.evidence import EVIDENCE, evidence_of
from supervisor.learning.records import EXAMPLES, OFFERS, OPEN_OFFERS, AcceptedExample, Offer
from supervisor.learning.teacher import Teacher
from supervisor.store import Check, Unindex
from supervisor.store.ids import ID_LENGTH
from supervisor.store.records import Records
from supervisor.understanding.routing.labelled import wording_of
from supervisor.workspace.accepted import Label

MOST_OPEN = 1000
"""Past this, what customers confirm waits until staff have made room."""
AT_ONCE = 50


@dataclass(frozen=True)
class Offers:
    records: Records
    teacher: Teacher
    _gathering: asyncio.Lock = field(default_factory=asyncio.Lock)

    async def gather(self, seconds: float = math.inf) -> None:
        """Newest first. After `seconds`, it leaves the rest to the next call."""
        store, deadline = self.records.store, time.monotonic() + seconds
        if self._gathering.locked() and seconds < math.inf:
            return
        async with self._gathering:
            known: set[str] | None = None
            while time.monotonic() < deadline and (rows := await store.members(EVIDENCE, limit=AT_ONCE)):
                if await self.count() >= MOST_OPEN:
                    return
                for row in rows:
                    with suppress(NewerFormat, Conflict):  # of a later release, or of a user who is being erased
                        if offer := await self._offer_for(f"{row[ID_LENGTH:]}:{row[:ID_LENGTH]}"):
                            known = await self._wordings() if known is None else known
                            if offer.wording not in known and await self._save(offer):
                                known.add(offer.wording)
                    await asyncio.sleep(0)  # the embedded store reads on the event loop
                await store.commit(*(Unindex(EVIDENCE, row) for row in rows), flush=False)

    async def count(self) -> int:
        return len(await self.records.store.members(OPEN_OFFERS, limit=MOST_OPEN))

    async def page(self, limit: int, cursor: str | None) -> tuple[list[Offer], str | None]:
        """Less those that their customers have taken back since."""
        offers, following = await self.records.page(Offer, OPEN_OFFERS, limit=limit, cursor=cursor)
        standing = []
        for offer in offers:
            if await evidence_of(self.records, self.teacher.workspace.words, offer.evidence):
                standing.append(offer)
            else:
                await self._withdraw(offer)
        return standing, following

    async def dismiss(self, offer_id: str) -> None:
        while (offer := await self.records.get(Offer, offer_id)) and not offer.dismissed:
            await self.records.update(offer.changed(dismissed=True))

    async def clear_what_is_served(self) -> None:
        """For a new router."""
        teacher = self.teacher
        for offer in await listed(self.records, Offer, OPEN_OFFERS):
            label, turn = label_in(teacher.workspace, offer.label), await self.records.get(Turn, offer.id)
            if label and turn and await teacher.is_known(turn.message, label, None, turn.language):
                if await teacher.is_known(offer.text, label, offer.arguments, turn.language):
                    await self._withdraw(offer)
        labels = labels_by_wording(teacher.workspace)
        offered = {offer.id for offer in await listed(self.records, Offer, OPEN_OFFERS)}
        for turn in await listed(self.records, Turn, REVIEW):
            if turn.id not in offered and await self._is_served(turn, labels):
                await self.records.update(turn.changed(needs_review=False))
            await asyncio.sleep(0)

    async def _is_served(self, turn: Turn, labels: dict[str, Label]) -> bool:
        """Being sure does not answer a thumb down. A label that sends its words elsewhere does."""
        message = (await made_whole(self.records.store, turn)).message
        if turn.feedback == "down":
            label = labels.get(wording_of(message, self.teacher.workspace.words))
            if not label or any((route.agent, route.tool) == (label.agent, label.tool) for route in turn.routes):
                return False
        routes = await self.teacher.routes(message, turn.language)
        return all(route.sure and route.sure_of_tool and not route.doubtful for route in routes)

    async def _offer_for(self, key: str) -> Offer | None:
        evidence = await evidence_of(self.records, self.teacher.workspace.words, key)
        if not evidence or evidence.turn.label or not (teaching := await self.teacher.of_evidence(evidence)):
            return None
        turn = evidence.turn
        earlier = await self.records.get(Offer, turn.id)
        if earlier and not earlier.dismissed and earlier.source == "choice" and evidence.action:
            await self.records.update(earlier.changed(**dict(teaching), source="action", evidence=key))
        return Offer(
            **dict(teaching),
            id=turn.id,
            user=turn.user,
            created_at=turn.created_at,
            conversation_id=turn.conversation_id,
            source="action" if evidence.action else "choice",
            evidence=key,
        )

    async def _save(self, offer: Offer) -> bool:
        """Only while its turn is there, which an erasure ends."""
        records = await self.records.for_work_of(offer.user, flush=False)
        turn, unlabelled = await records.get(Turn, offer.id), Check(f"{AcceptedExample.kind}:{offer.id}", None)
        return bool(turn and turn.user == offer.user and await records.update(offer, turn.unchanged(), unlabelled))

    async def _withdraw(self, offer: Offer) -> None:
        await self.records.store.commit(offer.unchanged(), *self.records.removing(offer), flush=False)

    async def _wordings(self) -> set[str]:
        offers, examples = (
            await listed(self.records, Offer, OFFERS),
            await listed(self.records, AcceptedExample, EXAMPLES),
        )
        return {each.wording for each in offers} | {each.wording for each in examples}

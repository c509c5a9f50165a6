"""Finds conversations by reading their transcripts. No text is stored for it, so none can outlive its transcript."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass

from supervisor.conversations.conversation import BY_ACTIVITY, Conversation, conversations_of
from supervisor.conversations.excerpts import made_whole
from supervisor.conversations.names import mark_of
from supervisor.conversations.transcript import Message, read_messages, transcript_key
from supervisor.conversations.turn import Turn
from supervisor.desk.query import Term, folded, guest_named, terms_of
from supervisor.store.ids import ID_LENGTH, STAMP_LENGTH
from supervisor.store.records import Records

BATCH, BATCHES_A_REQUEST = 250, 80
MESSAGES_SHOWN_FROM, BEFORE_THE_MATCH, EXCERPT = 200, 20, 200


@dataclass(frozen=True)
class Hit:
    turn: Turn
    message: Message
    """The newest of those that meet the most words."""
    excerpt: str


@dataclass
class Search:
    records: Records
    for_guests: Collection[str]

    async def page(self, typed: str, user: str, limit: int, cursor: str | None) -> tuple[list[Hit], str | None]:
        """Those that were active last come first. Gives the next page's cursor too."""
        terms, guest = terms_of(typed, self.for_guests), guest_named(user, self.for_guests)
        owner = user if not guest else ""
        index, hits = conversations_of(owner) if owner else BY_ACTIVITY, []
        for _ in range(BATCHES_A_REQUEST):
            members = await self.records.store.members(index, limit=BATCH, below=cursor)
            marks = {member: mark_of(owner) if owner else member[STAMP_LENGTH:-ID_LENGTH] for member in members}
            wanted = {
                member: [term for term in terms if not term.names(mark, member[-ID_LENGTH:])]
                for member, mark in marks.items()
                if guest in (None, mark)
            }
            for member in await self._holding(wanted):
                hits += [hit] if (hit := await self._hit(member[-ID_LENGTH:], wanted[member])) else []
                if len(hits) == limit:
                    return hits, member
            if len(members) < BATCH:
                return hits, None
            cursor = members[-1]
            await asyncio.sleep(0)  # the embedded store reads on the event loop, and turns must not wait for a search
        return hits, cursor

    async def _holding(self, wanted: dict[str, list[Term]]) -> list[str]:
        """The members whose transcripts hold all their terms."""
        to_read = [member for member, terms in wanted.items() if terms]
        texts = await self.records.store.log_texts([transcript_key(member[-ID_LENGTH:]) for member in to_read], "text")
        lacking = {
            member
            for member, text in zip(to_read, map(folded, texts), strict=True)
            if any(term.place_in(text) is None for term in wanted[member])
        }
        return [member for member in wanted if member not in lacking]

    async def _hit(self, conversation_id: str, terms: list[Term]) -> Hit | None:
        store = self.records.store
        messages = await read_messages(store, conversation_id, -MESSAGES_SHOWN_FROM, MESSAGES_SHOWN_FROM)
        if not messages or not (conversation := await self.records.get(Conversation, conversation_id)):
            return None
        places = {message.id: _places(terms, message.text) for message in messages}
        best = max(reversed(messages), key=lambda message: (len(places[message.id]), message.role == "user"))
        for turn_id in filter(None, (best.turn_id, conversation.turn_id)):
            if turn := await self.records.get(Turn, turn_id):
                return Hit(await made_whole(store, turn), best, _around(best.text, min(places[best.id], default=0)))
        return None


def _places(terms: list[Term], text: str) -> list[int]:
    text = folded(text) if terms else ""
    return [place for term in terms if (place := term.place_in(text)) is not None]


def _around(text: str, place: int) -> str:
    start = max(min(place, len(text)) - BEFORE_THE_MATCH, 0)
    return "…" * bool(start) + text[start : start + EXCERPT] + "…" * (len(text) > start + EXCERPT)

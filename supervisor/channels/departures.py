"""A channel as a destination of the outbox: what is queued for it, and whether that may still be said."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from supervisor.channels.buttons import YES, buttons_for, labels_of
from supervisor.channels.channel import Channel, Place, Sight
from supervisor.channels.floor import holder_of, left
from supervisor.channels.notes import Notes
from supervisor.channels.parcels import Addressee, Kind, Parcel
from supervisor.channels.thread import Said, Thread, said_key
from supervisor.conversations.conversation import Conversation
from supervisor.conversations.privacy import Privacy
from supervisor.conversations.transcript import Message
from supervisor.conversations.turn import Turn
from supervisor.desk.ticket import Ticket
from supervisor.errors import NotReached, ToolFailed
from supervisor.journal.delivery import Delivery
from supervisor.journal.destination import Destination
from supervisor.languages import Phrases, Words
from supervisor.store import Delete, Put
from supervisor.store.records import Change, Records, now

WITHHELD = "withheld"
"""The code of an error that is our own decision, and no fault of the helpdesk's."""


@dataclass
class Departures(Destination):
    channel: Channel
    records: Records
    notes: Notes
    privacy: Privacy
    phrases: Phrases
    words: Words

    at_once = 20

    def __post_init__(self) -> None:
        self.name = self.channel.name

    async def following(self, told: Sequence[tuple[Conversation, Message]], changes: Sequence[Change]) -> list[Change]:
        """A turn's handover comes after its reply."""
        queued: list[Change] = []
        for conversation, message in told:
            if message.role != "user" and (thread := await self._thread_of(conversation)):
                queued += await self._telling(thread, conversation, message, changes)
        if any(isinstance(change, Turn) for change in changes):
            tickets = {each.id: each for each in changes if isinstance(each, Ticket) and each.status != "closed"}
            for conversation in (each for each in changes if isinstance(each, Conversation) and each.id in tickets):
                if thread := await self._thread_of(conversation):
                    ticket = tickets[conversation.id]
                    request = "" if ticket.subject_is_bare else ticket.subject
                    summary = await self.notes.summary(thread, ticket.reason or "asked", request)
                    queued += Addressee(thread.place, conversation.user, conversation.id).handover(summary)
        return queued

    async def _thread_of(self, conversation: Conversation) -> Thread | None:
        thread = await self.records.get(Thread, conversation.thread_id) if conversation.thread_id else None
        return thread if thread and thread.place.channel == self.name else None

    async def _telling(
        self, thread: Thread, conversation: Conversation, message: Message, changes: Sequence[Change]
    ) -> Sequence[Change]:
        to, text = Addressee(thread.place, conversation.user, conversation.id), _with_links(message, changes)
        if self.channel.is_draft:
            return [to.delivery("note", text=self.notes.about("note_draft", text)), to.delivery("handover")]
        if not (message.turn_id and conversation.language):
            kind: Kind = "outcome" if message.action_id or message.role == "staff" else "reply"
            return to.saying(kind, text, None, [])
        masker = self.privacy.opened(opened := conversation.changed(), "")
        labels = labels_of(opened.state, self.phrases.speaker(conversation.language))
        if thread.place.has_buttons:
            shown = {answer: masker.text(label) for answer, label in labels.items()}
            return to.saying("reply", text, message.turn_id, buttons_for(message.turn_id, shown))
        if YES in labels and not self.words.takes_a_typed_yes(conversation.language):
            passed_on = to.saying("reply", self.phrases.say(conversation.language, "handed_over"), None, [])
            return [*passed_on, *to.handover(await self.notes.summary(thread, "no_button", text))]
        return to.saying("reply", text, message.turn_id, [])

    async def send(self, delivery: Delivery) -> list[Change]:
        parcel = Parcel.model_validate(delivery.data)
        try:
            sight = await self.channel.look(parcel.place)
            if delivery.type == "handover":
                return await self._hand_over(delivery, parcel, sight)
            if delivery.type != "note":
                return await self._say(delivery, parcel, sight)
            if not _is_last(delivery, sight):
                await self.channel.note(parcel.place, delivery.id, parcel.text)
            return []
        except ToolFailed as error:
            will_be_tried_again = isinstance(error, NotReached) and time.time() < delivery.give_up_at
            if delivery.type in ("reply", "outcome") and not will_be_tried_again and error.code != WITHHELD:
                to = Addressee(parcel.place, delivery.user, delivery.conversation_id)
                note = self.notes.about("note_undelivered", parcel.text, cause=str(error))
                await self.records.save(*to.handover(note, at_once=True, reopens=True))
            raise

    async def _say(self, delivery: Delivery, parcel: Parcel, sight: Sight) -> list[Change]:
        place, key = parcel.place, said_key(parcel.place.thread_id)
        thread = await self.records.get(Thread, place.thread_id)
        if not thread or not thread.reaches(delivery.user, sight.sender):
            raise ToolFailed("someone else is in that conversation now", code=WITHHELD)
        if sight.last and _is_last(delivery, sight):
            receipt = sight.last[1]
        else:
            holder = await holder_of(self.records, thread.id, sight)
            if holder == "person" and delivery.cause and delivery.attempts == 1:  # staff asked for another try
                raise ToolFailed("a person has the conversation. Give it back to the bot first", code=WITHHELD)
            if self.channel.is_draft or holder == "person":
                return await self._leave_to_staff(delivery, parcel, sight)
            if holder == "nobody" and delivery.type == "reply" and not delivery.cause:
                return []
            if not sight.can_reply:
                raise ToolFailed("the time in which this inbox allows an answer is over")
            if not parcel.turn_id or delivery.cause:  # a yes may be for this, even if we die before we note it
                await self.records.store.commit(Delete(key))
            receipt = await self.channel.say(place, delivery.id, parcel.text, parcel.buttons)
        return [Put(key, Said(turn_id=parcel.turn_id, receipt=receipt).model_dump_json(), self.records.retention)]

    async def _leave_to_staff(self, delivery: Delivery, parcel: Parcel, sight: Sight) -> list[Change]:
        """A reply is no longer needed. What became of a request is, so whoever has the conversation is told."""
        if delivery.type == "outcome":
            await self.channel.note(parcel.place, delivery.id, self.notes.about("note_outcome", parcel.text))
        if delivery.type == "outcome" or self.channel.is_draft:
            await self._put_before_staff(parcel.place, sight, reopens=delivery.type == "outcome")
        return []

    async def _hand_over(self, delivery: Delivery, parcel: Parcel, sight: Sight) -> list[Change]:
        await self._put_before_staff(parcel.place, sight, reopens=parcel.reopens)
        # The helpdesk has it now, so it must not wait in the console too.
        while (ticket := await self.records.get(Ticket, delivery.conversation_id or "")) and ticket.status == "open":
            closed = {"closed_at": now(), "updated_at": now(), "unread": 0, "waiting_since": None, "held_since": None}
            await self.records.update(ticket.changed(status="closed", **closed))
        return [left(parcel.place.thread_id)]

    async def _put_before_staff(self, place: Place, sight: Sight, *, reopens: bool) -> None:
        if sight.holder in (None, "bot") or (reopens and sight.holder == "nobody"):
            await self.channel.hand_over(place)


def _is_last(delivery: Delivery, sight: Sight) -> bool:
    """An earlier try got through, and its answer or its replica was lost."""
    return bool(sight.last and sight.last[0] == delivery.id and delivery.attempts > 1)


def _with_links(message: Message, changes: Sequence[Change]) -> str:
    """The chat page makes a link of each source that a reply names. Here its address follows its line."""
    cited = (each.citations for each in changes if isinstance(each, Turn) and each.id == message.turn_id)
    links = {each.url: each.title for each in next(cited, []) if each.url and each.url not in message.text}
    lines = message.text.split("\n")
    for url, title in links.items():
        if naming := [at for at, line in enumerate(lines) if title in line]:
            lines[naming[-1]] += f" {url}"
    return "\n".join(lines)

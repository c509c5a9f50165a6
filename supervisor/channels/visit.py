"""One message's stay: who wrote it, the conversation that is theirs, and what is saved with its answer."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from datetime import timedelta

from supervisor.caller import Caller
from supervisor.channels.channel import Place, Sender
from supervisor.channels.parcels import Addressee
from supervisor.channels.thread import Thread
from supervisor.conversations.conversation import Conversation
from supervisor.conversations.moving import move
from supervisor.conversations.transcript import Message, telling
from supervisor.errors import Conflict
from supervisor.store import Put
from supervisor.store.records import Change, Records, now

RENEWED_AFTER = timedelta(hours=1)
Again = Callable[[Thread, str], list[Change]]
"""Queues words of the customer's to be served next."""


@dataclass(frozen=True)
class Visit:
    records: Records
    thread: Thread
    caller: Caller
    conversation: Conversation
    served: Put

    @property
    def addressee(self) -> Addressee:
        return Addressee(self.thread.place, self.caller.id, self.conversation.id)

    def answering(self, text: str, to: str = "") -> list[Change]:
        """With no turn. `to` is what the transcript keeps of the customer's message."""
        messages = [Message(role="user", text=to), Message(role="assistant", text=text, unprompted=False)]
        return [self.served, *(telling(self.records, self.conversation.id, each) for each in messages if each.text)]

    async def save(self, *changes: Change) -> None:
        if not await self.records.save(*changes):
            raise Conflict("The conversation changed meanwhile.")


async def visit_of(records: Records, place: Place, sender: Sender, claims: Iterable[str], served: Put) -> Visit:
    """Another user gets another conversation, so no proposal or result passes from one to the next."""
    known = await records.get(Thread, place.thread_id)
    thread = known.written_by(sender) if known else Thread.first(place, sender)
    caller = thread.caller(claims)
    conversation = await records.get(Conversation, thread.conversation_id) if known else None
    if conversation and conversation.user == thread.guest and not caller.guest:
        await move(records, thread.guest, caller.id)  # also the thread, so all is read again
        if (moved := await records.get(Conversation, conversation.id)) and moved.user != caller.id:
            raise Conflict("The guest's conversation has not moved yet.")
        return await visit_of(records, place, sender, claims, served)
    fenced, new = await records.for_work_of(caller.id), []
    if not conversation or conversation.user != caller.id:
        language = conversation.language if conversation else None
        conversation = Conversation(user=caller.id, guest=caller.guest, thread_id=thread.id, language=language)
        thread, new = thread.changed(conversation_id=conversation.id), [conversation]
    visit = Visit(fenced, thread, caller, conversation, served)
    if thread.differs_in(("user", "conversation_id", "is_proved")) or now() - thread.updated_at > RENEWED_AFTER:
        thread.updated_at = now()
        await visit.save(thread.unchanged(), thread, *new)
    return visit

"""What staff do with a ticket.

Each write is one commit that checks the ticket as it was read, and each turn of the customer's changes the ticket.
So nothing is written over a claim or a message that came in between: the write reads again, and decides again.
"""

from dataclasses import dataclass

from supervisor.caller import Caller
from supervisor.conversations.conversation import Conversation
from supervisor.conversations.privacy import Privacy
from supervisor.conversations.transcript import Message, read_messages, telling, transcript_key
from supervisor.desk.notes import MOST_NOTES, Note
from supervisor.desk.receipts import Receipt, first_try, keeping
from supervisor.desk.team import colleague, name_of
from supervisor.desk.ticket import MESSAGES_AT_ONCE, Ticket, completed
from supervisor.errors import Conflict, Invalid, NotFound
from supervisor.languages import Phrases
from supervisor.store.records import Change, Records, now


@dataclass
class Tickets:
    records: Records
    phrases: Phrases
    privacy: Privacy

    async def get(self, ticket_id: str) -> Ticket:
        if ticket := await self.records.get(Ticket, ticket_id):
            return await completed(self.records.store, ticket)
        raise NotFound("There is no such ticket.")

    async def page(
        self, index: str, *, limit: int, cursor: str | None, oldest_first: bool
    ) -> tuple[list[Ticket], str | None]:
        while True:  # the old end of an index can hold whole pages of tickets that have expired
            found, cursor = await self.records.page(Ticket, index, limit=limit, cursor=cursor, ascending=oldest_first)
            if found or not cursor:
                return [await completed(self.records.store, ticket) for ticket in found], cursor

    async def claim(self, ticket_id: str, staff: Caller) -> Ticket:
        while True:
            ticket = _active(await self.get(ticket_id))
            _refuse_another(ticket, staff)
            if await self.records.update(ticket := ticket.held_by(staff.name, name_of(staff), claimed=True)):
                return ticket

    async def assign(self, ticket_id: str, staff: Caller, to: str) -> Ticket:
        """Whoever has it. That is how one takes over from a colleague who has gone home."""
        if to == staff.name:
            name = name_of(staff)
        elif known := await colleague(self.records, to):
            name = known.name
        else:
            raise Invalid("to: no one with that id has opened the tickets lately. GET /v1/admin/team lists who has.")
        while True:
            ticket = _active(await self.get(ticket_id)).held_by(to, name, claimed=True)
            if await self.records.update(ticket):
                return ticket

    async def release(self, ticket_id: str, staff: Caller) -> Ticket:
        while (ticket := _active(await self.get(ticket_id))).assignee:
            _refuse_another(ticket, staff)
            await self.records.update(ticket.back_in_the_queue())
        return ticket

    async def mark_read(self, ticket_id: str, after: str | None) -> Ticket:
        while True:
            ticket = await self.get(ticket_id)
            unread = await self._written_since(ticket, after)
            if unread >= ticket.unread or await self.records.update(ticket := ticket.changed(unread=unread)):
                return ticket

    async def write(self, ticket_id: str, staff: Caller, text: str, after: str | None, key: str | None) -> Message:
        text = await self._masked(ticket_id, text)
        while True:
            ticket = await self.get(ticket_id)
            receipt = Receipt.of(ticket, staff, key, "write", text)
            if (earlier := await first_try(self.records, receipt)) and earlier.message:
                return earlier.message
            await self._check_may_speak(_active(ticket), staff, after)
            message = Message(role="staff", text=text, author=name_of(staff))
            answered = ticket.held_by(staff.name, name_of(staff), claimed=ticket.claimed).changed(
                status="joined",
                staff=staff.name,
                unread=0,
                waiting_since=None,
                first_answered_at=ticket.first_answered_at or message.at,
            )
            told = telling(self.records, ticket.id, message)
            if await self._commit(answered, told, *keeping(receipt, message=message)):
                return message

    async def close(self, ticket_id: str, staff: Caller, after: str | None, key: str | None) -> Ticket:
        while (ticket := await self.get(ticket_id)).status != "closed":
            receipt = Receipt.of(ticket, staff, key, "close")
            if await first_try(self.records, receipt):  # the customer has opened it again since
                break
            await self._check_may_speak(ticket, staff, after)
            message = Message(role="assistant", text=self.phrases.say(ticket.language, "ticket_closed"))
            closed = ticket.held_by(staff.name, name_of(staff), claimed=False).changed(
                status="closed", staff=staff.name, closed_at=message.at, unread=0, waiting_since=None, held_since=None
            )
            if await self._commit(closed, telling(self.records, ticket.id, message), *keeping(receipt)):
                return closed
        return ticket

    async def add_note(self, ticket_id: str, staff: Caller, text: str, key: str | None) -> Note:
        """Anyone may, also on a ticket that is closed or someone else's."""
        text = await self._masked(ticket_id, text)
        while True:
            ticket = await self.get(ticket_id)
            receipt = Receipt.of(ticket, staff, key, "note", text)
            earlier = await first_try(self.records, receipt)
            if earlier and (note := await self.records.get(Note, earlier.note_id or "")):
                return note
            if ticket.note_count >= MOST_NOTES:
                raise Conflict(f"A ticket holds at most {MOST_NOTES} notes.", code="too_many_notes")
            note = Note(user=ticket.user, ticket_id=ticket.id, author=name_of(staff), text=text)
            noted = ticket.changed(note_count=ticket.note_count + 1, updated_at=now())
            if await self._commit(noted, note, *([] if earlier else keeping(receipt, note=note))):
                return note

    async def _commit(self, ticket: Ticket, *changes: Change) -> bool:
        """Refused while the customer is being erased, so that no message, note or receipt is left behind."""
        records = await self.records.for_work_of(ticket.user)
        return await records.update(ticket, *changes)

    async def _masked(self, ticket_id: str, text: str) -> str:
        return self.privacy.from_staff(await self.records.get(Conversation, ticket_id), text)

    async def _check_may_speak(self, ticket: Ticket, staff: Caller, after: str | None) -> None:
        # An outside helpdesk shares out the work itself: it neither claims nor sends `after`.
        if ticket.claimed or after is not None:
            _refuse_another(ticket, staff)
        if await self._written_since(ticket, after):
            raise Conflict("The customer has written since. Read that first.", code="unseen")

    async def _written_since(self, ticket: Ticket, after: str | None) -> int:
        """How many of the customer's messages follow that one."""
        if after is None:
            return 0
        store, count = self.records.store, 0
        for end in range(await store.length(transcript_key(ticket.id)), 0, -MESSAGES_AT_ONCE):
            start = max(end - MESSAGES_AT_ONCE, 0)
            for message in reversed(await read_messages(store, ticket.id, start, end - start)):
                if message.id == after:
                    return count
                count += message.role == "user"
        raise Invalid("after: this ticket has no message with that id.")


def _active(ticket: Ticket) -> Ticket:
    if ticket.status == "closed":
        raise Conflict("The ticket is closed.", code="closed")
    return ticket


def _refuse_another(ticket: Ticket, staff: Caller) -> None:
    if ticket.assignee not in (None, staff.name):
        raise Conflict(f"{ticket.assignee_name} has this ticket. Assign it to yourself to take over.", code="assigned")

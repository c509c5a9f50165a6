"""The customer's side of a ticket: a turn opens it or adds to it, and one that staff have left goes back."""

from dataclasses import dataclass, field
from datetime import timedelta
from typing import Literal

from supervisor.caller import Caller
from supervisor.conversations.turn import Turn
from supervisor.desk.briefing import Subjects, clipped, reason_for, recent_turns
from supervisor.desk.hours import when_to_expect
from supervisor.desk.ticket import HELD, Ticket, completed
from supervisor.errors import RateLimited
from supervisor.journal.webhook import Webhook
from supervisor.languages import Phrases
from supervisor.settings import Settings
from supervisor.store.allowance import one_more
from supervisor.store.ids import stamp
from supervisor.store.records import Change, Records, now
from supervisor.workspace import Workspace

RETURNED_AT_ONCE = 100
Wisher = Literal["customer", "agent"]
"""Who wants a person to take over."""


@dataclass
class Handoffs:
    settings: Settings
    workspace: Workspace
    records: Records
    webhook: Webhook
    phrases: Phrases
    _subjects: Subjects = field(init=False)

    def __post_init__(self) -> None:
        self._subjects = Subjects(self.workspace.words)

    async def admit(
        self, conversation_id: str, caller: Caller, language: str, *, stays: bool = True
    ) -> tuple[str, list[Change]]:
        """What to tell the customer, and the counters to save with the turn. The bot `stays` until a person answers."""
        config, say = self.workspace.config, self.phrases.speaker(language)
        expectation = when_to_expect(config, say, language, now())
        ticket = await self.records.get(Ticket, conversation_id)
        if ticket and ticket.status != "closed":
            return f"{say('already_handed_off')} {expectation}".strip(), []
        limits = caller.limits(self.settings.daily_tickets_per_user)
        counted = await one_more(self.records.store, config.zone, "tickets", limits)
        if counted is None:
            raise RateLimited("The caller has opened as many tickets as one day allows.")
        return f"{say('handed_off' if stays else 'handed_over')} {expectation}".strip(), [*counted]

    async def person_has_it(self, conversation_id: str) -> bool:
        while (ticket := await self.records.get(Ticket, conversation_id)) and self._is_left(ticket):
            await self.records.update(ticket.back_in_the_queue())
        return bool(ticket and ticket.status == "joined")

    async def save_turn(self, records: Records, turn: Turn, wisher: Wisher | None, changes: list[Change]) -> bool:
        """Commits the turn's changes with the ticket's. Staff can change the ticket meanwhile, and the turn stands."""
        while True:
            ticket = await records.get(Ticket, turn.conversation_id)
            if await records.save(*changes, *await self._after(turn, wisher, ticket)):
                return True
            if not ticket or await records.store.get(ticket.key) == ticket.unchanged().value:
                return False

    async def return_left(self) -> None:
        """Puts back in the queue each ticket whose assignee has been silent past the timeout."""
        cursor, until = None, stamp(now().timestamp() - self.settings.ticket_timeout_seconds)
        while True:
            held, cursor = await self.records.page(
                Ticket, HELD, limit=RETURNED_AT_ONCE, cursor=cursor, ascending=True, until=until
            )
            for ticket in filter(self._is_left, held):
                await self.records.update(ticket.back_in_the_queue())
            if not cursor:
                return

    def _is_left(self, ticket: Ticket) -> bool:
        timeout = timedelta(seconds=self.settings.ticket_timeout_seconds)
        return bool(ticket.held_since and now() - ticket.held_since >= timeout)

    async def _after(self, turn: Turn, wisher: Wisher | None, ticket: Ticket | None) -> list[Change]:
        ticket = await completed(self.records.store, ticket) if ticket else None
        if ticket and ticket.status != "closed":
            return [ticket.unchanged(), self._with_message(ticket, turn)]
        # The bot kept quiet for a person who has closed the ticket since, so no one has answered this message.
        was_swallowed = turn.status == "handed_off" and not turn.reply
        if not (wisher or was_swallowed):
            return []
        opened = await self._opened(turn, wisher, ticket)
        data = {"id": opened.id, "conversation_id": opened.id, "user": opened.user}
        return [opened.unchanged(), opened, *self.webhook.news("ticket.opened", opened.user, data)]

    def _with_message(self, ticket: Ticket, turn: Turn) -> Ticket:
        if ticket.subject_is_bare and not self._subjects.is_bare(turn):
            ticket = ticket.changed(subject=clipped(turn.message), subject_is_bare=False)
        return ticket.changed(unread=ticket.unread + 1, waiting_since=ticket.waiting_since or now(), updated_at=now())

    async def _opened(self, turn: Turn, wisher: Wisher | None, closed: Ticket | None) -> Ticket:
        before = await recent_turns(self.records, turn.conversation_id)
        since = closed.closed_at if closed else None
        turns = [*(each for each in before if each.id != turn.id and not (since and each.created_at < since)), turn]
        subject = self._subjects.of(turns) or (closed.subject if closed and not closed.subject_is_bare else None)
        fresh = Ticket(
            id=turn.conversation_id,
            user=turn.user,
            language=turn.language,
            subject=subject or clipped(turn.message),
            subject_is_bare=not subject,
            reason="agent" if wisher == "agent" else reason_for(turns),
            waiting_since=now(),
            unread=len(turns),
        )
        return closed.opened_again(fresh) if closed else fresh

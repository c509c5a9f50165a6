"""Serves one message: as a turn, as a step of signing in, or by giving the conversation to a person."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass

from pydantic import ValidationError

from supervisor.channels.buttons import NO, YES, answer_in, labels_of
from supervisor.channels.channel import Arrival, Channel, Place, Sender, Sight
from supervisor.channels.doorway import Doorway
from supervisor.channels.floor import holder_of
from supervisor.channels.notes import Notes
from supervisor.channels.thread import Said, said_key
from supervisor.channels.visit import Again, Visit, visit_of
from supervisor.conversations.privacy import Privacy
from supervisor.desk.hours import when_to_expect
from supervisor.errors import Conflict, ToolFailed
from supervisor.gate.context import ChannelTerms
from supervisor.languages import Phrases, Words
from supervisor.store import Put
from supervisor.store.allowance import one_more
from supervisor.store.records import Records, now
from supervisor.turns.replays import Key
from supervisor.turns.service import ChatRequest, Turns
from supervisor.workspace.config import Config

DAILY_MAILS = 20
"""In one conversation. It ends a loop with a robot that does not say that it is one."""


@dataclass(frozen=True)
class Reception:
    channel: Channel
    config: Config
    records: Records
    turns: Turns
    doorway: Doorway
    notes: Notes
    privacy: Privacy
    phrases: Phrases
    words: Words

    async def serve(self, place: Place, sender: Sender, arrival: Arrival, served: Put, again: Again) -> None:
        if not await self._is_ours(place):
            return
        visit = await visit_of(self.records, place, sender, self.config.claims, served)
        language = self._language(visit, arrival.text if arrival.kind == "text" else "")
        if reason := await self._why_not(visit, arrival):
            await self._hand_over(visit, reason, language)
        elif arrival.kind == "press":
            await self._press(visit, arrival, language)
        elif self.channel.is_draft or not await self.doorway.takes(
            visit, arrival.text, arrival.code_proof, language, again
        ):
            await self._turn(visit, arrival, arrival.text, await self._turn_seen(place, arrival))

    async def give_up(self, place: Place, sender: Sender, served: Put) -> None:
        visit = await visit_of(self.records, place, sender, self.config.claims, served)
        await self._hand_over(visit, "failed", self._language(visit, ""))

    async def _is_ours(self, place: Place) -> bool:
        """A person may have taken over while the message waited. A yes must not run behind their back."""
        sight = Sight()
        with suppress(ToolFailed):  # then its events say who has it
            sight = await self.channel.look(place)
        return self.channel.is_draft or await holder_of(self.records, place.thread_id, sight, to_serve=True) == "bot"

    async def _why_not(self, visit: Visit, arrival: Arrival) -> str:
        if arrival.kind not in ("text", "press"):
            return arrival.kind
        if visit.caller.guest and not self.config.guests:
            return "sign_in"
        if visit.thread.place.is_mail and not self.channel.is_draft:
            counted = await one_more(self.records.store, self.config.zone, "mails", {visit.thread.id: DAILY_MAILS})
            if counted is None or not await self.records.store.commit(*counted, flush=False):
                return "many_mails"
        return ""

    async def _turn_seen(self, place: Place, arrival: Arrival) -> str | None:
        """The turn whose reply the customer had been given last, if that was before they wrote this."""
        raw = await self.records.store.get(said_key(place.thread_id))
        said = Said.model_validate_json(raw) if raw else None
        return said.turn_id if said and said.came_before(arrival) else None

    async def _press(self, visit: Visit, arrival: Arrival, language: str) -> None:
        conversation, say = visit.conversation.changed(), self.phrases.speaker(language)
        self.privacy.opened(conversation, "")
        answer = answer_in(arrival.text, conversation.turn_id)
        if label := labels_of(conversation.state, say).get(answer):
            await self._turn(visit, arrival, label, conversation.turn_id, {YES: True, NO: False}.get(answer))
        else:
            await visit.save(*visit.answering(say("button_is_old")))

    async def _turn(self, visit: Visit, arrival: Arrival, text: str, seen: str | None, yes: bool | None = None) -> None:
        try:
            request = ChatRequest(message=text, conversation_id=visit.conversation.id)
        except ValidationError:
            return await self._hand_over(visit, "unreadable", self._language(visit, ""))
        is_draft = self.channel.is_draft
        terms = ChannelTerms(None if is_draft else seen, yes, is_draft, visit.served)
        while True:
            try:
                await self.turns.chat(visit.caller, request, Key(f"{visit.thread.id} {arrival.id}"), channel=terms)
                break
            except Conflict as error:
                if error.code != "in_progress":
                    raise
            await asyncio.sleep(0.5)  # a try that died holds the key until its lease lapses
        if await self.records.store.get(visit.served.key) != visit.served.value:
            raise Conflict("The turn did not get its conversation in time.")
        return None

    async def _hand_over(self, visit: Visit, reason: str, language: str) -> None:
        """Staff have the message itself before them, so nothing of it is kept here."""
        say, changes = self.phrases.speaker(language), visit.answering("")
        if not self.channel.is_draft:
            opening = [say(f"{reason}_for_staff")] if reason in ("attachment", "unreadable", "failed") else []
            lines = [*opening, say("handed_over"), when_to_expect(self.config, say, language, now())]
            changes = visit.answering(" ".join(lines).strip())
        await visit.save(*changes, *visit.addressee.handover(await self.notes.summary(visit.thread, reason)))

    def _language(self, visit: Visit, text: str) -> str:
        so_far = visit.conversation.language
        return so_far or (self.words.language_of(text, None) if text else self.config.languages[0])

"""One turn: take the conversation, respond within the budget, and save everything in one commit."""

import asyncio
import re
import time
from collections.abc import Callable
from decimal import Decimal
from functools import partial
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from supervisor.budget import Budget
from supervisor.caller import Caller
from supervisor.conversations.cards import mask_cards
from supervisor.conversations.conversation import Conversation, conversation_of
from supervisor.conversations.excerpts import to_store
from supervisor.conversations.guests import take_room
from supervisor.conversations.transcript import Message, telling
from supervisor.conversations.turn import Turn
from supervisor.errors import BudgetExceeded, Conflict, Invalid
from supervisor.gate.context import CallContext, ChannelTerms, Emit
from supervisor.languages import reading_in
from supervisor.monitoring.spans import span
from supervisor.runners.sightings import noting_in
from supervisor.signin.codes import code_key
from supervisor.specialists.parts import stopped
from supervisor.store import Operation
from supervisor.store.lease import Lease
from supervisor.store.records import Change, now
from supervisor.turns.circumstances import circumstances_of
from supervisor.turns.crew import Crew
from supervisor.turns.exchange import Exchange
from supervisor.turns.facts import forms_of
from supervisor.turns.replays import Attempt, Key, KeyClaim, Progress
from supervisor.turns.reply import Reply
from supervisor.turns.view import TurnView
from supervisor.understanding.routing.route import Route
from supervisor.understanding.signing_in import without_codes
from supervisor.values import digest
from supervisor.workspace.agents import HANDOFF
from supervisor.workspace.patterns import shared_time_limit

MAX_MESSAGE_CHARACTERS = 8000
LONG_GAP = re.compile(r"(\s{8})\s+(\s{8})")


def _readable(text: str) -> str:
    """A long run of white space is cut: patterns, a workspace's too, take time with the square of its length."""
    if not any(character.isprintable() and not character.isspace() for character in text):
        raise ValueError("must not be blank")
    return LONG_GAP.sub(r"\1\2", text)


MessageText = Annotated[str, Field(min_length=1, max_length=MAX_MESSAGE_CHARACTERS), AfterValidator(_readable)]


class BudgetRequest(BaseModel):
    """Each part can only lower the server's limit."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)

    seconds: float | None = Field(None, gt=0)
    usd: float | None = Field(None, ge=0)
    tool_calls: int | None = Field(None, ge=0)


class ChatRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    message: MessageText
    conversation_id: str | None = Field(None, max_length=64)
    reply_to: str | None = Field(
        None,
        max_length=64,
        description="The turn whose reply the customer is answering. A yes to an older one confirms nothing.",
    )
    agent: str | None = Field(None, max_length=64)
    budget: BudgetRequest | None = None


class Turns:
    def __init__(self, crew: Crew) -> None:
        self._crew, self._settings, self._records = crew, crew.settings, crew.gate.records
        self._forms, self._words = forms_of(crew.gate.workspace), crew.gate.workspace.words
        self.observers: list[Callable[[Turn], None]] = []

    @property
    def crew(self) -> Crew:
        return self._crew

    def budget(self, asked: BudgetRequest | None = None) -> Budget:
        settings, asked = self._settings, asked or BudgetRequest()
        usd = settings.budget_usd if asked.usd is None else min(asked.usd, settings.budget_usd)
        calls = (
            settings.budget_tool_calls
            if asked.tool_calls is None
            else min(asked.tool_calls, settings.budget_tool_calls)
        )
        return Budget(min(asked.seconds or settings.budget_seconds, settings.budget_seconds), Decimal(str(usd)), calls)

    async def chat(
        self,
        caller: Caller,
        request: ChatRequest,
        key: Key | None = None,
        emit: Emit | None = None,
        *,
        channel: ChannelTerms | None = None,
    ) -> TurnView:
        """Do not cancel this: run it as a task of its own. `emit` hears of routes and tool calls as they happen."""
        if request.agent and request.agent not in self._crew.gate.workspace.agents:
            raise Invalid("agent: there is no agent of that name.")
        context = CallContext(caller=caller, budget=self.budget(request.budget), language="", channel=channel)
        context.words, context.emit = mask_cards(request.message, self._words), emit or context.emit
        if caller.guest and await self._records.store.get(code_key(caller.id)):
            context.words = without_codes(context.words)
        context.records = records = await self._records.for_work_of(caller.id, flush=False)
        found = (
            await conversation_of(records, request.conversation_id, caller)
            if request.conversation_id is not None
            else None
        )
        attempt = Attempt(records, Progress(after=found.turn_id if found else None))
        with shared_time_limit():
            view = await (
                self._once(context, request, attempt, found, key)
                if key
                else self._turn(context, request, attempt, found)
            )
        await records.store.flush()  # all that the turn saved, at once
        return view

    async def _once(
        self, context: CallContext, request: ChatRequest, attempt: Attempt, found: Conversation | None, key: Key
    ) -> TurnView:
        body = digest(request.model_dump(exclude_none=True) | {"message": context.words})
        claim = KeyClaim(attempt.records, context.caller.id, key, body, self._settings.lease_seconds)
        if first_reply := await claim.take(context.budget, attempt.progress):
            return first_reply
        attempt.go_on_with(claim, context.budget)
        try:
            with claim.lease.renewed():
                return await self._turn(context, request, attempt, found)
        except Exception:
            await claim.give_up(has_begun=attempt.has_begun)
            raise

    async def _turn(
        self, context: CallContext, request: ChatRequest, attempt: Attempt, conversation: Conversation | None
    ) -> TurnView:
        records, context.turn_id = attempt.records, attempt.progress.turn_id
        zone = self._crew.gate.workspace.config.zone
        await take_room(records.store, zone, context.caller, context.words, self._settings.daily_kb_per_guest)
        exchange = partial(self._exchange, context, request, attempt)
        if conversation is None:
            caller = context.caller
            conversation = Conversation(id=attempt.progress.conversation_id, user=caller.id, guest=caller.guest)
            return await self._finish(exchange(conversation, seen_reply=False), [])
        lease = Lease(records.store, f"conversation:{request.conversation_id}", self._settings.lease_seconds)
        pause = 0.005
        while not await records.save(conversation.unchanged(), *lease.taking()):
            if not context.budget.seconds_left:
                if attempt.claim:
                    await attempt.claim.give_up(has_begun=False)
                return self._gave_up_waiting(exchange(conversation, seen_reply=False))
            await asyncio.sleep(min(pause := min(2 * pause, 0.1), context.budget.seconds_left))
            conversation = await conversation_of(records, conversation.id, context.caller)
        seen_reply = attempt.progress.after == conversation.turn_id and request.reply_to in (None, conversation.turn_id)
        if context.channel and not attempt.progress.saw_reply:  # an earlier try's outcome may have been delivered since
            seen_reply &= context.channel.seen == conversation.turn_id
        try:
            with lease.renewed():
                turn = exchange(conversation, seen_reply=seen_reply)
                return await self._finish(turn, [*lease.releasing(), conversation.unchanged()])
        except BaseException:
            await lease.release()
            raise

    def _exchange(
        self,
        context: CallContext,
        request: ChatRequest,
        attempt: Attempt,
        conversation: Conversation,
        *,
        seen_reply: bool,
    ) -> Exchange:
        context.conversation_id = conversation.id
        context.masker = self._crew.privacy.opened(conversation, context.words)
        context.language = self._language_of(context.words, conversation)
        return Exchange(
            crew=self._crew,
            forms=self._forms,
            context=context,
            attempt=attempt,
            conversation=conversation,
            seen_reply=seen_reply,
            named_agent=request.agent,
        )

    def _language_of(self, text: str, conversation: Conversation) -> str:
        """An address in another script, or a picked choice, is an answer and no change of language."""
        state, has_model = conversation.state, self._crew.model_agents is not None
        so_far = conversation.language if has_model or conversation.language in self._words.languages else None
        if so_far and any(lead.title == text.strip() for lead in state.leads):
            return so_far
        if so_far and (question := state.question) and question.kind in ("value", "which"):
            choices = task.choices if (task := state.task(question.task)) else question.choices
            if any(choice.label == text.strip() for choice in choices) or not self._words.has("request", text):
                return so_far
        return self._words.language_of(text, so_far, or_any_other=has_model)

    async def _finish(self, turn: Exchange, operations: list[Operation]) -> TurnView:
        context, conversation, attempt = turn.context, turn.conversation, turn.attempt
        with span("turn", turn_id=context.turn_id or "", conversation_id=conversation.id) as current:
            attempt.has_begun = True
            with reading_in(context.language), noting_in(turn.sightings):
                reply = await self._respond(turn)
            said = turn.message()
            record, view = self._written(turn, reply, said.text)
            agents = list(dict.fromkeys(route.agent for route in turn.routes))
            writers = [agent for agent in agents if agent not in turn.performer.passed_on]
            message = Message(role="assistant", text=reply.untold, turn_id=record.id, agents=writers)
            message.remote_parts = turn.performer.delegation.to_store(context, said.text, reply.untold)
            conversation.may_be_sensitive = turn.next_may_be_sensitive
            conversation.reply_id, conversation.turn_id = message.id, record.id
            conversation.language, conversation.updated_at = context.language, now()
            self._crew.privacy.seal(conversation, context.masker)
            messages = [*([] if attempt.progress.message_written else [said]), *([message] if reply.untold else [])]
            changes: list[Change] = [
                *operations,
                *turn.performer.changes,
                *([context.channel.served] if context.channel else []),
                conversation,
                record if attempt.progress.message_written else await to_store(attempt.records.store, record),
                *(attempt.claim.finishing(view) if attempt.claim else []),
                *(telling(attempt.records, conversation.id, each) for each in messages),
            ]
            if not await (
                self._crew.handoffs.save_turn(attempt.records, record, turn.performer.wisher, changes)
                if conversation.has_ticket
                else attempt.records.save(*changes)
            ):
                raise Conflict("Another turn took over this conversation. Send the message again.", code="lease_lost")
            current.set_attributes({"status": reply.status, "agents": agents})
            if self._settings.trace_content:
                current.set_attributes({"message": said.text, "reply": reply.text})
        for observe in self.observers:
            observe(record)
        return view

    async def _respond(self, turn: Exchange) -> Reply:
        conversation = turn.conversation
        if not (conversation.has_ticket and await self._crew.handoffs.person_has_it(conversation.id)):
            return await turn.respond()
        turn.routes.append(route := Route(turn.context.words, HANDOFF))
        turn.context.emit("route", route.view().model_dump())
        conversation.state.question, conversation.state.person_offered = None, False
        conversation.state.leads = ()
        return Reply("", "", "handed_off")

    def _gave_up_waiting(self, turn: Exchange) -> TurnView:
        part = stopped(BudgetExceeded("The time is up."), self._crew.gate.phrases, turn.context.language)
        return self._written(turn, Reply(part.text, "", part.status), "")[1]

    def _written(self, turn: Exchange, reply: Reply, message: str) -> tuple[Turn, TurnView]:
        context, budget = turn.context, turn.context.budget
        cited = {passage.id: passage.model_dump() for part in turn.performer.parts for passage in part.citations}
        served = {
            "conversation_id": turn.conversation.id,
            "reply": reply.text,
            "status": reply.status,
            "language": context.language,
            "routes": [route.view() for route in turn.routes],
            "tool_calls": [call.shown() for call in context.calls],
            "citations": list(cited.values()),
            "usage": {
                "model_calls": budget.model_calls,
                "tool_calls": budget.tool_calls_made,
                "input_tokens": budget.input_tokens,
                "output_tokens": budget.output_tokens,
                "usd": budget.usd_spent,
                "seconds": round(time.monotonic() - budget.started, 6),
            },
        }
        stored: dict[str, object] = {
            "id": context.turn_id,
            "user": context.caller.id,
            "message": message,
            "needs_review": turn.unsure,
            "picked": turn.picked,
            "circumstances": circumstances_of(turn, message),
        }
        stored["titles_offered"] = [lead.title for lead in turn.conversation.state.leads if reply.choices]
        record = Turn.model_validate(served | stored | {"action_ids": [action.id for action in reply.actions]})
        shown = {
            "turn_id": record.id,
            "actions": [action.for_customer() for action in reply.actions],
            "replaced": turn.performer.replaced,
            "choices": [choice.label for choice in reply.choices],
        }
        return record, TurnView.model_validate(served | shown)

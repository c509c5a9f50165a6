"""One turn: take the conversation, respond within the budget, and save everything in one commit."""

import asyncio
import re
import time
from collections.abc import Callable
from decimal import Decimal
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from supervisor.budget import Budget
from supervisor.caller import Caller
from supervisor.errors import BudgetExceeded, Conflict, Invalid, ModelFailed
from supervisor.gate.context import CallContext, Emit
from supervisor.journal.masking import mask_cards
from supervisor.journal.transcript import Message, telling
from supervisor.monitoring.spans import span
from supervisor.routing.router import Route
from supervisor.specialists.parts import Part, stopped
from supervisor.store import Operation
from supervisor.store.ids import new_id
from supervisor.store.lease import Lease
from supervisor.store.records import Record, now
from supervisor.turns.conversation import Conversation, Expectation, conversation_of
from supervisor.turns.dialogue import respond
from supervisor.turns.record import Turn, TurnView
from supervisor.turns.replays import KeyClaim
from supervisor.turns.reply import Reply, compose, remember_subjects
from supervisor.turns.state import Crew, TurnState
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
        self.observers: list[Callable[[Turn], None]] = []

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
        self, caller: Caller, request: ChatRequest, key: str | None = None, emit: Emit | None = None
    ) -> TurnView:
        """Do not cancel this: run it as a task of its own. `emit` hears of routes and tool calls as they happen."""
        if request.agent and request.agent not in self._crew.gate.workspace.agents:
            raise Invalid("agent: there is no agent of that name.")
        context = CallContext(caller=caller, budget=self.budget(request.budget), language="", turn_id=new_id())
        context.words, context.emit = mask_cards(request.message), emit or context.emit
        if key is None:
            return await self._turn(context, request, None)
        claim = KeyClaim(
            self._records,
            caller.id,
            key,
            digest(request.model_dump(exclude_none=True) | {"message": context.words}),
            self._settings.lease_seconds,
        )
        if first_reply := await claim.take():
            return first_reply
        try:
            with claim.lease.renewed():
                return await self._turn(context, request, claim)
        except Exception:
            await claim.give_up()
            raise

    async def _turn(self, context: CallContext, request: ChatRequest, claim: KeyClaim | None) -> TurnView:
        said = Message(role="user", text=context.words, turn_id=context.turn_id)
        if request.conversation_id is None:
            conversation = Conversation(user=context.caller.id, guest=context.caller.guest)
            turn = self._state(context, conversation, request, is_new=True, seen_reply=False)
            return await self._finish(turn, claim, [telling(self._records, conversation.id, said)])
        lease = Lease(self._records.store, f"conversation:{request.conversation_id}", self._settings.lease_seconds)
        on_arrival = conversation = await conversation_of(self._records, request.conversation_id, context.caller)
        pause = 0.005
        while not await self._records.save(
            conversation.unchanged(), *lease.taking(), telling(self._records, conversation.id, said)
        ):
            if not context.budget.seconds_left:
                if claim:
                    await claim.give_up()
                return self._gave_up_waiting(
                    self._state(context, conversation, request, is_new=False, seen_reply=False)
                )
            await asyncio.sleep(min(pause := min(2 * pause, 0.1), context.budget.seconds_left))
            conversation = await conversation_of(self._records, conversation.id, context.caller)
            said.at = now()
        seen_reply = on_arrival.expecting.reply_id == conversation.expecting.reply_id
        seen_reply &= request.reply_to in (None, conversation.expecting.turn_id)
        try:
            with lease.renewed():
                turn = self._state(context, conversation, request, is_new=False, seen_reply=seen_reply)
                return await self._finish(turn, claim, [*lease.releasing(), conversation.unchanged()])
        except BaseException:
            await lease.release()
            raise

    def _state(
        self, context: CallContext, conversation: Conversation, request: ChatRequest, *, is_new: bool, seen_reply: bool
    ) -> TurnState:
        context.conversation_id = conversation.id
        # An address in another script is an answer, not a change of language.
        answering = conversation.expecting.question and not self._crew.reader.words.has("request", context.words)
        detected = self._crew.reader.words.language_of(context.words, conversation.language)
        context.language = conversation.language if answering and conversation.language else detected
        return TurnState(
            crew=self._crew,
            context=context,
            conversation=conversation,
            is_new=is_new,
            seen_reply=seen_reply,
            named_agent=request.agent,
        )

    async def _finish(self, turn: TurnState, claim: KeyClaim | None, operations: list[Operation]) -> TurnView:
        context, conversation = turn.context, turn.conversation
        with span("turn", turn_id=context.turn_id or "", conversation_id=conversation.id) as current:
            reply = await self._respond(turn)
            record, view = self._written(turn, reply)
            agents = list(dict.fromkeys(route.agent for route in turn.routes))
            message = Message(role="assistant", text=reply.untold, turn_id=record.id, agents=agents)
            conversation.expecting = reply.expecting.model_copy(update={"reply_id": message.id, "turn_id": record.id})
            conversation.language, conversation.updated_at = context.language, now()
            changes: list[Record | Operation] = [
                *operations,
                conversation,
                record,
                *(claim.finishing(view) if claim else []),
            ]
            if not await self._records.save(
                *changes, *([telling(self._records, conversation.id, message)] if reply.untold else [])
            ):
                raise Conflict("Another turn took over this conversation. Send the message again.", code="lease_lost")
            current.set_attributes({"status": reply.status, "agents": agents})
            if self._settings.trace_content:
                current.set_attributes({"message": turn.text, "reply": reply.text})
        for observe in self.observers:
            observe(record)
        return view

    async def _respond(self, turn: TurnState) -> Reply:
        if turn.conversation.has_ticket and await self._crew.tickets.person_has_it(turn.conversation.id):
            turn.note_route(Route(turn.text, HANDOFF))
            return Reply("", "", "handed_off", [], Expectation())
        try:
            with shared_time_limit():
                await respond(turn)
        except (BudgetExceeded, ModelFailed) as error:
            turn.parts.append(stopped(error, self._crew.gate.phrases, turn.context.language))
        remember_subjects(turn)
        return await compose(turn)

    def _gave_up_waiting(self, turn: TurnState) -> TurnView:
        part: Part = stopped(BudgetExceeded("The time is up."), self._crew.gate.phrases, turn.context.language)
        return self._written(turn, Reply(part.text, "", part.status, [], Expectation()))[1]

    def _written(self, turn: TurnState, reply: Reply) -> tuple[Turn, TurnView]:
        context, budget = turn.context, turn.context.budget
        cited = {passage.id: passage.model_dump() for part in turn.parts for passage in part.citations}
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
        stored = {"id": context.turn_id, "user": context.caller.id, "message": turn.text, "needs_review": turn.unsure}
        record = Turn.model_validate(served | stored | {"action_ids": [action.id for action in reply.actions]})
        question = reply.expecting.question
        shown = {
            "turn_id": record.id,
            "actions": [action.for_customer() for action in reply.actions],
            "replaced": turn.replaced,
            "choices": [choice.label for choice in question.choices] if question else [],
        }
        return record, TurnView.model_validate(served | shown)

"""Carries out the dialogue's effects, and gathers what the reply will say."""

from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass, field, replace
from functools import partial
from typing import assert_never

from supervisor.actions.decisions import WAIT_SECONDS
from supervisor.actions.record import Action
from supervisor.conversations.conversation import Conversation
from supervisor.conversations.transcript import Message, read_messages
from supervisor.desk.handoffs import Wisher
from supervisor.dialogue import events
from supervisor.dialogue.commands import Command, Delegate, Person, Search, Unable
from supervisor.dialogue.effects import Call, Confirm, Effect, ListChoices, Reject, Say, Tell
from supervisor.dialogue.events import Event
from supervisor.dialogue.state import Task
from supervisor.errors import BudgetExceeded, Conflict, Forbidden, RateLimited
from supervisor.gate.context import CallContext, Outcome
from supervisor.specialists.parts import Part, part_of
from supervisor.specialists.situation import Situation
from supervisor.store import Operation
from supervisor.store.records import Record
from supervisor.turns.crew import Crew
from supervisor.turns.delegated import heard, what_follows
from supervisor.turns.delegation import Answered, Delegation
from supervisor.turns.head_start import Doing, HeadStart, Work
from supervisor.turns.lines import account_of, stock_line, unanswered
from supervisor.turns.questions import MAX_CHOICES, choices_for
from supervisor.turns.repeats import asks_anew
from supervisor.turns.replays import Attempt
from supervisor.turns.searching import look_up
from supervisor.turns.shares import THE_MODEL
from supervisor.understanding.arguments import Arguments, LookupFailed
from supervisor.understanding.routing.route import Route

HISTORY_MESSAGES = 100


@dataclass
class Performer:
    crew: Crew
    context: CallContext
    conversation: Conversation
    attempt: Attempt
    message: Callable[[], Message]
    routes: list[Route]
    seen_reply: bool
    may_transfer: bool

    actions: dict[str, Action] = field(default_factory=dict)
    """The user's recent ones, as last seen."""
    parts: list[Part] = field(default_factory=list)
    outcomes: list[Action] = field(default_factory=list)
    """Those decided in this turn. The transcript has their words already."""
    shown: list[str] = field(default_factory=list)
    """The actions that the reply carries."""
    replaced: list[str] = field(default_factory=list)
    listed: set[str] = field(default_factory=set)
    """The tools whose rows the customer has seen."""
    passed_on: set[str] = field(default_factory=set)
    """The agents that added nothing to the reply, and transferred the request to a remote one."""
    changes: list[Record | Operation] = field(default_factory=list)
    """To be saved with the turn."""
    has_several_parts: bool = False
    """Then one that fails is named, and the others go on."""
    wisher: Wisher | None = None
    """Set where the turn hands off."""
    _decided: set[str] = field(default_factory=set)

    def __post_init__(self) -> None:
        self.delegation, self.head_start = Delegation(self.crew, self.attempt), HeadStart(self.context)

    def begin(self, work: Work) -> None:
        """`perform` then only waits for it."""
        self.head_start.begin(work, self._doing(work))

    async def perform(self, effect: Effect) -> AsyncIterator[Command | Event]:
        match effect:
            case Call():
                yield await self._call(effect)
            case ListChoices(task):
                yield await self._list_choices(task)
            case Confirm(action) | Reject(action):
                await (self._confirm(action) if isinstance(effect, Confirm) else self._reject(effect))
                yield events.Decided(action)
            case Tell(action):
                await self._tell(action, earlier=effect.earlier)
            case Say():
                is_masked = effect.about and self.message().text != self.context.words
                said = replace(effect, about="") if is_masked else effect
                self.parts.append(stock_line(self.crew.gate, self.context, said, self.actions))
            case Search():
                for following in await self._search(effect):
                    yield following
            case Delegate():
                for event in await self._delegate(effect):
                    yield event
            case Person():
                await self._hand_off()
            case _:
                assert_never(effect)

    async def second_opinion(self, text: str) -> list[Route]:
        crew, context = self.crew, self.context
        self.delegation.wanted_model |= crew.router_agent is not None
        if not crew.router_agent or crew.shares.is_full(THE_MODEL):
            return []
        with crew.shares.taking(THE_MODEL):
            return await crew.router_agent.choose(text, await self._history(), context.caller, context.budget)

    def _arguments(self, task: Task) -> Arguments:
        crew, known = self.crew, task.details.arguments
        return Arguments(
            crew.gate, crew.readers.values, self.context, self.conversation.state, task.agent, task.tool, known
        )

    def _doing(self, work: Work) -> Doing:
        """The slow part, which changes nothing here."""
        if isinstance(work, Call):
            return partial(self._through_the_gate, work.task)
        return partial(look_up, self.crew, work) if isinstance(work, Search) else partial(self._ask, work)

    async def _through_the_gate(self, task: Task, context: CallContext) -> Outcome:
        gate = self.crew.gate
        context.opening, context.currency = task.text, task.details.currency
        with self.crew.shares.taking(task.agent):
            return self._arguments(task).denial() or await gate.call(
                context, gate.workspace.agents[task.agent], task.tool, task.details.arguments
            )

    async def _call(self, call: Call) -> Event:
        gate, context, task, began_early = self.crew.gate, self.context, call.task, self.head_start.has(call)
        title = gate.workspace.tools[task.tool].title_in(context.language)
        try:
            outcome: Outcome = await self.head_start.outcome(call, self._doing(call))
        except BudgetExceeded as error:
            if not began_early:
                raise
            self.parts.append(unanswered(gate, context, title, error))
            return events.Failed(task.id)
        if outcome.action:
            self._show(outcome.action)
            return events.Proposed(task.id, outcome.action.id)
        part = replace(part_of(outcome), source=task.agent if outcome.kind == "ok" and not outcome.result.cut else None)
        if outcome.kind == "error" and self.has_several_parts:
            part = replace(part, text=self._say("about_part", part=title, reply=part.text))
        self.parts.append(part)
        if outcome.kind == "ok":
            self.listed.add(task.tool)
            return events.Answered(task.id)
        refused = outcome.kind == "empty" or outcome.reason == "rule"
        return events.Refused(task.id, outcome.blamed) if refused else events.Failed(task.id)

    async def _list_choices(self, task: Task) -> Event:
        try:
            choices = await choices_for(self._arguments(task), task)
        except LookupFailed as failure:
            self.parts.append(part_of(failure.outcome))
            return events.Failed(task.id)
        return events.Listed(task.id, tuple(choices[:MAX_CHOICES]), has_more=len(choices) > MAX_CHOICES)

    async def _confirm(self, action_id: str) -> None:
        context, decisions, action = self.context, self.crew.decisions, self.actions[action_id]
        wait = min(WAIT_SECONDS, max(context.budget.seconds_left - 0.05, 0))
        try:
            self._note_decision(
                await decisions.confirm_as_customer(action.id, context.caller, action.token or "", wait)
            )
        except Conflict:
            self._note_not_done(action, "paused", offer_person=True)
        except RateLimited:
            self._note_not_done(action, "too_many_waiting")
        except Forbidden as refusal:
            if refusal.code == "needs_staff":
                self._note_decision(await decisions.get(action.id))
            else:
                self._note_not_done(action, "forbidden")

    def _note_not_done(self, action: Action, cause: str, *, offer_person: bool = False) -> None:
        text = f"{self._say('not_done', summary=action.phrase)} {self._say(cause)}"
        self.parts.append(Part("declined", text, offer_person=offer_person))

    async def _reject(self, reject: Reject) -> None:
        action = await self.crew.decisions.reject(reject.action, self.context.caller, reject.reason)
        was_replaced = reject.reason == "replaced" and action.status == "rejected"
        self.replaced += [action.id] if was_replaced else []
        self._note_decision(action, shown=not was_replaced)

    def _note_decision(self, action: Action, *, shown: bool = True) -> None:
        self._decided.add(action.id)
        self.actions[action.id] = action
        self.shown += [action.id] if shown else []

    def _show(self, action: Action) -> None:
        self.actions = {action.id: action} | self.actions  # a new one comes first
        self.actions[action.id] = action
        self.shown.append(action.id)

    async def _tell(self, action_id: str, *, earlier: bool) -> None:
        if action_id in self._decided and self.actions[action_id].status != "running":
            self.outcomes.append(self.actions[action_id])
            return
        if action_id not in self._decided:
            self.actions[action_id] = await self.crew.decisions.get(action_id)
        action = self.actions[action_id]
        is_asked = self.conversation.state.task_of(action_id) is not None
        self.shown += [action_id] if action.status == "pending" and not action.waits_for_staff else []
        self.parts.append(Part("answered", account_of(self._say, action, earlier=earlier, is_asked=is_asked)))

    async def _search(self, search: Search) -> list[Command | Event]:
        part, following = await self.head_start.outcome(search, self._doing(search))
        self.parts += [part] if part else []
        return list(following)

    async def _delegate(self, request: Delegate) -> list[Command | Event]:
        answered: Answered | None = await self.head_start.outcome(request, self._doing(request))
        if not answered:
            self.context.repeats.clear()
            return list(request.otherwise) or [Unable("no_tool")]
        parts, speaker = answered.parts, answered.agents[-1]
        self._note_transfers(request.text, answered.agents, silent=answered.silent)
        for part in parts:
            self._show(part.action) if part.action else self.parts.extend([part] if part.text else [])
        if any(part.status == "handed_off" for part in parts):
            self.wisher = self.wisher or "agent"
        self.listed |= {part.used.tool for part in parts if part.used}
        # A wish that was written before the last reply is not about what that proposed.
        dropped = answered.dropped if self.seen_reply else []
        remote = (
            [heard(speaker, parts[-1], self.crew.gate.workspace.words)] if speaker in self.crew.remote_agents else []
        )
        return [*remote, *what_follows(request, speaker, parts, dropped, self.conversation.state)]

    async def _ask(self, request: Delegate, context: CallContext) -> Answered | None:
        history = await self._history()
        situation = Situation(
            history=history,
            tasks=self.conversation.state.tasks,
            actions=self.actions,
            results=self.conversation.results,
            may_transfer=self.may_transfer,
            asks_anew=partial(asks_anew, self.crew.readers, context, history),
        )
        return await self.delegation.serve(context, request, situation, among_others=self.has_several_parts)

    def _note_transfers(self, text: str, agents: list[str], *, silent: bool) -> None:
        self.passed_on |= set(agents[:-1] if silent else ())
        for agent in agents[1:]:
            self.routes.append(route := Route(text, agent))
            self.context.emit("route", route.view().model_dump())

    async def _hand_off(self) -> None:
        context, conversation = self.context, self.conversation
        try:  # the counters are the same, however often a person is asked for
            text, self.changes = await self.crew.handoffs.admit(
                conversation.id, context.caller, context.language, stays=not context.channel
            )
        except RateLimited:
            self.wisher = None
            self.parts.append(Part("declined", self._say("too_many_tickets")))
            return
        conversation.has_ticket, self.wisher = True, self.wisher or "customer"
        self.parts.append(Part("handed_off", text))

    async def _history(self) -> list[Message]:
        """What was said before this turn."""
        if not self.conversation.turn_id:
            return []
        store = self.crew.gate.records.store
        messages = await read_messages(store, self.conversation.id, -HISTORY_MESSAGES, HISTORY_MESSAGES)
        return [message for message in messages if message.turn_id != self.context.turn_id]

    def _say(self, name: str, /, **values: object) -> str:
        return self.crew.gate.phrases.say(self.context.language, name, **values)

"""One turn: understand the message, advance the dialogue by each command, and perform what that asks for."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from supervisor.actions.record import Action
from supervisor.conversations.conversation import Conversation
from supervisor.conversations.transcript import Message, read_messages, telling
from supervisor.dialogue.advance import advance
from supervisor.dialogue.commands import Chat, Command, Decline, Drop
from supervisor.dialogue.effects import Confirm, Reject
from supervisor.dialogue.events import Began, Event, Finished
from supervisor.dialogue.facts import Facts, Form
from supervisor.errors import BudgetExceeded, ModelFailed
from supervisor.gate.context import CallContext
from supervisor.runners.sightings import Sightings
from supervisor.specialists.parts import part_of, stopped
from supervisor.specialists.recall import remembered
from supervisor.turns.crew import Crew
from supervisor.turns.facts import actions_known, standing_of
from supervisor.turns.head_start import batches, independent
from supervisor.turns.one_answer import as_one_answer
from supervisor.turns.performer import Performer
from supervisor.turns.presses import pressed
from supervisor.turns.replays import Attempt
from supervisor.turns.reply import Reply, compose
from supervisor.turns.shares import THE_MODEL
from supervisor.turns.subjects import mentioned
from supervisor.understanding.arguments import LookupFailed
from supervisor.understanding.reader import understand
from supervisor.understanding.routing.route import Route
from supervisor.understanding.scene import Scene


@dataclass(kw_only=True)
class Exchange:
    crew: Crew
    forms: Mapping[str, Form]
    context: CallContext
    attempt: Attempt
    conversation: Conversation
    seen_reply: bool
    """Whether the last reply was saved before this message first arrived."""
    named_agent: str | None = None
    routes: list[Route] = field(default_factory=list)
    unsure: bool = False
    picked: bool = False
    sightings: Sightings = field(default_factory=dict)
    _stood: bool = False
    _as_before: set[str] = field(default_factory=set)
    """Proposals that an earlier try at this turn may have decided. They count as open until this one decides them."""

    def __post_init__(self) -> None:
        self.performer = Performer(
            self.crew,
            self.context,
            self.conversation,
            self.attempt,
            self.message,
            self.routes,
            self.seen_reply,
            may_transfer=not self.named_agent,
        )

    async def respond(self) -> Reply:
        performer, phrases = self.performer, self.crew.gate.phrases
        performer.actions |= await actions_known(self.crew.gate.records, self.context.caller, self.conversation.state)
        proposals = [task.action for task in self.conversation.state.tasks if task.action]
        await self._pick_up()
        try:
            await self._step(Began())
            commands = self._pressed() or await self._understood(proposals)
            performer.has_several_parts = sum(not isinstance(each, Chat | Decline | Drop) for each in commands) > 1
            for batch in batches(commands):
                await self._obey(batch)
        except LookupFailed as failure:
            performer.parts.append(part_of(failure.outcome))
        except (BudgetExceeded, ModelFailed) as error:
            performer.parts.append(stopped(error, phrases, self.context.language))
        finally:
            await performer.head_start.end()
        await self._step(mentioned(self.crew.gate, self.context, performer.listed))
        await self._drop_strays()
        results = self.conversation.results
        self.conversation.results = remembered(self.crew.gate, self.context, results) if self.crew.model_agents else []
        parts = performer.parts
        missed = bool(parts) and all(part.missed or part.offer_person for part in parts) and not performer.outcomes
        await self._step(Finished(missed, needs_person=any(part.offer_person for part in parts)))
        if not self.conversation.state.tasks:  # beside an open request, a model's words could pass for its outcome
            performer.parts = await as_one_answer(self.crew, self.context, parts)
        return compose(self.crew.gate, self.context, self.conversation.state, performer)

    def message(self) -> Message:
        """The customer's, as it may be stored. That is known only once it has been read."""
        text = self.context.masker.message(self.context.words, may_be_sensitive=self.is_sensitive)
        return Message(role="user", text=text, turn_id=self.context.turn_id)

    @property
    def is_sensitive(self) -> bool:
        """Whether it is about a tool that takes a sensitive value, or may be."""
        unsure = (tool for route in self.routes if not route.sure for _, tool in route.options)
        tools = {*unsure, *(route.tool for route in self.routes), *(call.tool for call in self.context.calls)}
        return self._any_sensitive(tools) or (self.conversation.may_be_sensitive and self._may_go_on())

    def _may_go_on(self) -> bool:
        """With the last request: the message corrects something, or is not surely for a tool."""
        corrects = (self.crew.readers.values.words.has(c, self.context.words) for c in ("correction", "refusing_start"))
        return not any(route.sure and route.tool for route in self.routes) or any(corrects)

    @property
    def next_may_be_sensitive(self) -> bool:
        """The next message may give or correct a sensitive value."""
        state = self.conversation.state
        tasks = [task for task in [*state.tasks, *state.past[-1:]] if not task.declined]
        return self._any_sensitive({task.tool for task in tasks}) or bool(state.question and self.is_sensitive)

    def _any_sensitive(self, tools: Collection[str | None]) -> bool:
        return any(tool.is_sensitive for name, tool in self.crew.gate.workspace.tools.items() if name in tools)

    async def _obey(self, commands: list[Command]) -> None:
        """One that fails stops those that have not begun, and is raised after those that have."""
        planned = independent(commands, self.crew.gate.workspace, self.conversation.state, self._facts())
        for _, work in planned:
            if work:
                self.performer.begin(work)
        failure: Exception | None = None
        for command, work in planned:
            try:
                if work or not failure:
                    await self._step(command)
            except (LookupFailed, BudgetExceeded, ModelFailed) as error:
                failure = failure or error
        if failure:
            raise failure

    async def _step(self, happened: Command | Event) -> None:
        self.conversation.state, effects = advance(self.conversation.state, happened, self._facts())
        for effect in effects:
            if isinstance(effect, Confirm | Reject):
                await self._write_message()
                self._as_before.discard(effect.action)
            async for following in self.performer.perform(effect):
                await self._step(following)

    def _facts(self) -> Facts:
        workspace = self.crew.gate.workspace
        actions = {name: standing_of(action, workspace) for name, action in self.performer.actions.items()}
        return Facts(self.forms, actions | {name: replace(actions[name], stage="proposed") for name in self._as_before})

    def _pressed(self) -> list[Command]:
        yes = self.context.channel.pressed_yes if self.context.channel and self.seen_reply else None
        return [] if yes is None else pressed(self.conversation.state, self._facts(), yes=yes)

    async def _understood(self, proposals: list[str]) -> list[Command]:
        crew, conversation = self.crew, self.conversation
        actions = self.performer.actions | {
            name: self.performer.actions[name].changed(status="pending", approver="customer")
            for name in self._as_before
        }
        scene = Scene(
            readers=crew.readers,
            context=self.context,
            state=conversation.state,
            actions=actions,
            saw_reply=self.seen_reply,
            question_stands=self._stood,
            news=[action for action in actions.values() if self._is_news(action, proposals)],
            named_agent=self.named_agent,
            has_ticket=conversation.has_ticket,
            has_model=crew.model_agents is not None,
            model_is_busy=crew.shares.is_full(THE_MODEL),
            second_opinion=self.performer.second_opinion,
            routes=self.routes,
        )
        try:
            return await understand(scene)
        finally:
            self.unsure, self.picked = scene.unsure, scene.picked

    def _is_news(self, action: Action, proposals: list[str]) -> bool:
        if action.id in proposals:
            return not self.conversation.state.task_of(action.id)
        is_ours = self.conversation.id in action.conversations
        return is_ours and bool(action.decided_at and action.decided_at > self.conversation.updated_at)

    async def _pick_up(self) -> None:
        """Finds whether a yes can count. After a crash, that is as it was when the message was first read."""
        progress, conversation, question = self.attempt.progress, self.conversation, self.conversation.state.question
        if not self.seen_reply:
            return
        if progress.message_written:
            self._stood, self._as_before = (
                progress.question_stood,
                set(progress.proposed) & self.performer.actions.keys(),
            )
        elif question and question.actions:
            last = await read_messages(self.crew.gate.records.store, conversation.id, -1, 1)
            self._stood = [message.id for message in last] == [conversation.reply_id]

    async def _write_message(self) -> None:
        """Before a decision, whose outcome goes into the transcript at once."""
        if not self.attempt.progress.message_written:
            await self.attempt.note(
                telling(self.attempt.records, self.conversation.id, self.message()),
                message_written=True,
                saw_reply=self.seen_reply,
                question_stood=self._stood,
                proposed=[name for name, standing in self._facts().actions.items() if standing.stage == "proposed"],
            )

    async def _drop_strays(self) -> None:
        """A model may propose something else on its second try. No one has seen what it proposed on its first."""
        for action in list(self.performer.actions.values()):
            is_unseen = action.turn_id == self.context.turn_id and action.id not in self.performer.shown
            if is_unseen and action.status == "pending" and not action.waits_for_staff:
                await self.crew.decisions.reject(action.id, self.context.caller, "replaced")

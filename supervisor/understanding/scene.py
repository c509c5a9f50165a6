"""All that a message is read against. Reading may look things up through the gate, and changes nothing."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from supervisor.actions.record import Action
from supervisor.dialogue.state import Choice, Question, State, Task
from supervisor.gate.context import CallContext
from supervisor.gate.gate import Gate
from supervisor.languages import Words
from supervisor.monitoring.spans import span
from supervisor.understanding.arguments import Arguments
from supervisor.understanding.consent import Consent, Proposal
from supervisor.understanding.leftovers import is_read_whole
from supervisor.understanding.routing.leaning import Leanings
from supervisor.understanding.routing.mentions import DECLINING, UNDONE
from supervisor.understanding.routing.remarks import Remark, Remarks
from supervisor.understanding.routing.route import Route
from supervisor.understanding.routing.router import Router
from supervisor.understanding.values.reader import ValueReader
from supervisor.understanding.values.reading import Reading
from supervisor.workspace import Workspace


@dataclass(frozen=True, kw_only=True)
class Readers:
    gate: Gate
    router: Router
    remarks: Remarks
    leanings: Leanings | None
    values: ValueReader
    consent: Consent
    direct: bool
    """Whether a request may be served with no model."""


@dataclass(kw_only=True)
class Scene:
    readers: Readers
    context: CallContext
    state: State
    actions: dict[str, Action]
    """The user's recent ones, and those of this conversation's tasks. The newest first."""
    saw_reply: bool
    """Whether the last reply was saved before this message arrived, and is the one that it answers."""
    question_stands: bool
    """Whether, besides, nothing has been said since that reply."""
    news: list[Action]
    """Those of this conversation that were decided since the last reply."""
    named_agent: str | None = None
    has_ticket: bool = False
    has_model: bool = False
    model_is_busy: bool = False
    second_opinion: Callable[[str], Awaitable[list[Route]]] | None = None
    routes: list[Route] = field(default_factory=list)
    """Where each request went, for the turn's trace."""
    unsure: bool = False
    picked: bool = False
    partly_read: set[str] = field(default_factory=set)
    """The tools whose values were read from words that said more."""
    _routed: dict[str, list[Route]] = field(default_factory=dict)
    _remarks: dict[str, Remark] = field(default_factory=dict)
    _proposals: dict[str, Proposal] = field(default_factory=dict)

    @property
    def workspace(self) -> Workspace:
        return self.readers.gate.workspace

    @property
    def words(self) -> Words:
        return self.readers.values.words

    @property
    def question(self) -> Question | None:
        return self.state.question

    @cached_property
    def current(self) -> list[Task]:
        """The open tasks that the last reply asked about, or else the one on top."""
        question, tasks = self.question, self.state.tasks
        if question and question.kind == "withdrawal":
            return []
        asked = [task for task in tasks if question and (task.id == question.task or task.action in question.actions)]
        return asked or tasks[-1:]

    @cached_property
    def own_actions(self) -> list[Action]:
        """Those of this conversation, the last spoken of first."""
        ids = [task.action for task in reversed([*self.state.past, *self.state.tasks])]
        ids += [action.id for action in self.actions.values() if self.context.conversation_id in action.conversations]
        return [self.actions[each] for each in dict.fromkeys(ids) if each in self.actions]

    async def routed(self, text: str) -> list[Route]:
        """What the classifier makes of these words alone."""
        if text not in self._routed:
            with span("route"):
                async with self.context.budget.timeout():
                    self._routed[text] = await self.readers.router.route(text, self.context.caller, self.named_agent)
        return self._routed[text]

    async def remark(self, text: str) -> Remark:
        if text not in self._remarks:
            async with self.context.budget.timeout():
                self._remarks[text] = await self.readers.remarks.of(text)
        return self._remarks[text]

    def weigh(self, arguments: Arguments, reading: Reading) -> None:
        """Notes a reading that leaves words unexplained, where there is a model that could read them."""
        if self.has_model and not is_read_whole(arguments, reading):
            self.partly_read.add(arguments.name)

    def note(self, route: Route) -> None:
        self.routes.append(route)
        self.context.emit("route", route.view().model_dump())

    def note_about(self, subjects: Iterable[Task | Action]) -> None:
        for agent, tool in dict.fromkeys((subject.agent, subject.tool) for subject in subjects):
            if agent:
                self.note(Route(self.context.words, agent, tool))

    def can_serve(self, agent: str, tool: str) -> bool:
        """For what was kept from an earlier turn: the workspace may have changed since."""
        listed = agent in self.workspace.agents and tool in self.workspace.agents[agent].tools
        return listed and self.readers.direct and self.named_agent in (None, agent)

    def arguments(self, agent: str, tool: str, task: Task | None = None) -> Arguments:
        shown: dict[str, list[Choice]] = {task.asking: task.choices} if task and task.asking else {}
        known = task.details.arguments if task else {}
        state = self.state.model_copy(update={"shown": self.state.shown | shown}) if shown else self.state
        halves = {name: doubt.half for name, doubt in task.details.doubts.items() if doubt.half} if task else {}
        return Arguments(self.readers.gate, self.readers.values, self.context, state, agent, tool, known, halves)

    def proposal(self, action: Action) -> Proposal:
        if action.id not in self._proposals:
            self._proposals[action.id] = self._proposal(action)
        return self._proposals[action.id]

    def _proposal(self, action: Action) -> Proposal:
        task = self.state.task_of(action.id)
        known = task and action.tool in self.workspace.tools
        said = self.readers.router.mentions.said(action.tool, task.text) if task and known else []
        several = bool(self.question and self.question.kind == "consent" and self.question.actions[1:])
        return replace(Proposal.of(action, self.workspace.tools.get(action.tool)), said=said, is_one_of_several=several)

    def names(self, tool: str, text: str) -> bool:
        """Whether the text has one of the words that name this action."""
        return tool in self.workspace.tools and self.readers.router.mentions.names(tool, text)

    def is_turned_down(self, task: Task, text: str) -> bool:
        """ "Don't do it", or "cancel that", unless cancelling is what the task does."""
        kind = self.readers.router.mentions.kind(task.tool, text) if self.proposes(task.tool) else None
        stops = task.action in self.actions and self.readers.consent.is_for_stopping(
            self.proposal(self.actions[task.action or ""])
        )
        return kind in DECLINING and not (kind == UNDONE and stops)

    def proposes(self, tool: str | None) -> bool:
        return tool in self.workspace.tools and self.workspace.proposes(self.workspace.tools[tool])

    def searches(self, tool: str | None) -> bool:
        return tool in self.workspace.tools and bool(self.workspace.tools[tool].search)

    def search_tools(self) -> list[tuple[str, str]]:
        """(agent, tool) for each that the caller may use."""
        return [
            (agent.name, tool)
            for agent in self.workspace.agents.values()
            for tool in agent.tools
            if self.searches(tool) and self.named_agent in (None, agent.name)
            if self.workspace.may_use(self.context.caller, agent, tool)
        ]

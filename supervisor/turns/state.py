"""One turn while it runs, and the parts that serve it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any

from supervisor.actions.decisions import Decisions
from supervisor.actions.record import Action
from supervisor.conversations.conversation import Conversation, Expectation
from supervisor.conversations.privacy import Privacy
from supervisor.conversations.transcript import Message, read_messages, telling
from supervisor.desk.tickets import Tickets
from supervisor.dialogue.state import Request
from supervisor.gate.context import CallContext
from supervisor.gate.gate import Gate
from supervisor.languages import Words
from supervisor.monitoring.spans import span
from supervisor.settings import Settings
from supervisor.specialists.direct import Direct, Memory
from supervisor.specialists.parts import Part
from supervisor.store import Operation
from supervisor.store.records import Record, Records
from supervisor.turns.shares import Shares
from supervisor.understanding.consent import Consent
from supervisor.understanding.routing.router import Route, Router
from supervisor.understanding.values.reader import Reader
from supervisor.workspace import Workspace
from supervisor.workspace.agents import BUILT_IN

if TYPE_CHECKING:  # pydantic-ai takes a second to import, which a server with no model is spared
    from supervisor.specialists.model import ModelAgents
    from supervisor.specialists.remote import RemoteAgent
    from supervisor.understanding.routing.router_agent import RouterAgent

HISTORY_MESSAGES = 100


@dataclass(frozen=True, kw_only=True)
class Crew:
    settings: Settings
    gate: Gate
    router: Router
    reader: Reader
    consent: Consent
    decisions: Decisions
    tickets: Tickets
    privacy: Privacy
    shares: Shares
    router_agent: "RouterAgent | None" = None
    model_agents: "ModelAgents | None" = None
    remote_agents: "dict[str, RemoteAgent]" = field(default_factory=dict)


@dataclass(kw_only=True)
class TurnState:
    crew: Crew
    context: CallContext
    records: Records
    conversation: Conversation
    is_new: bool
    seen_reply: bool
    """Whether the last reply was saved before this message arrived."""
    named_agent: str | None = None

    routes: list[Route] = field(default_factory=list)
    parts: list[Part] = field(default_factory=list)
    queued: list[Request] = field(default_factory=list)
    decided: list[Action] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    still_open: list[str] = field(default_factory=list)
    """Earlier proposals that are to be asked about one at a time."""
    withdrawing: list[str] = field(default_factory=list)
    changes: list[Record | Operation] = field(default_factory=list)
    """To be saved with the turn."""
    written: Message | None = None
    """The customer's message, where it is in the transcript already."""
    talking_to: str | None = None
    unsure: bool = False
    _routed: list[Route] | None = None

    @property
    def text(self) -> str:
        return self.context.words

    @property
    def expecting(self) -> Expectation:
        return self.conversation.expecting

    @property
    def workspace(self) -> Workspace:
        return self.crew.gate.workspace

    @property
    def words(self) -> Words:
        return self.crew.reader.words

    @cached_property
    def memory(self) -> Memory:
        return Memory(self.conversation.focus, dict(self.conversation.shown))

    def say(self, name: str, /, **values: Any) -> str:
        return self.crew.gate.phrases.say(self.context.language, name, **values)

    def direct(self, request: Request) -> Direct:
        return Direct(self.crew.gate, self.crew.reader, self.context, self.memory, request)

    def can_serve(self, request: Request) -> bool:
        """For a request kept from an earlier turn: the workspace may have changed since."""
        agent = self.workspace.agents.get(request.agent)
        if self.named_agent not in (None, request.agent):
            return False
        if not request.tool:
            return bool(agent) or request.agent in BUILT_IN
        if not agent or request.tool not in agent.tools:
            return False
        return request.arguments.keys() <= self.workspace.tools[request.tool].parameters.keys()

    async def routed(self) -> list[Route]:
        """What the classifier makes of the message alone."""
        if self._routed is None:
            with span("route"):
                async with self.context.budget.timeout():
                    self._routed = await self.crew.router.route(self.text, self.context.caller, self.named_agent)
        return self._routed

    def note_route(self, route: Route) -> None:
        self.routes.append(route)
        self.context.emit("route", route.view().model_dump())

    @property
    def is_sensitive(self) -> bool:
        """Whether it is about a tool that takes a sensitive value, or may be."""
        unsure = (tool for route in self.routes if not route.sure for _, tool in route.options)
        tools = {*unsure, *(route.tool for route in self.routes), *(call.tool for call in self.context.calls)}
        goes_on = self.expecting.may_be_sensitive and not any(route.sure and route.tool for route in self.routes)
        return goes_on or any(tool.is_sensitive for name, tool in self.workspace.tools.items() if name in tools)

    def message(self) -> Message:
        """The customer's, as it may be stored. That is known only once it has been read."""
        if self.written:
            return self.written
        text = self.context.masker.message(self.text, may_be_sensitive=self.is_sensitive)
        return Message(role="user", text=text, turn_id=self.context.turn_id)

    async def write_message(self) -> None:
        """Before a decision, whose outcome goes into the transcript at once."""
        if not self.written:
            self.written = self.message()
            await self.records.save(telling(self.records, self.conversation.id, self.written))

    async def history(self) -> list[Message]:
        """What was said before this turn."""
        if self.is_new:
            return []
        messages = await read_messages(
            self.crew.gate.records.store, self.conversation.id, -HISTORY_MESSAGES, HISTORY_MESSAGES
        )
        return [message for message in messages if message.turn_id != self.context.turn_id]

"""The parts that serve a turn."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from supervisor.actions.decisions import Decisions
from supervisor.conversations.privacy import Privacy
from supervisor.desk.handoffs import Handoffs
from supervisor.gate.gate import Gate
from supervisor.settings import Settings
from supervisor.turns.shares import Shares
from supervisor.understanding.scene import Readers

if TYPE_CHECKING:  # pydantic-ai takes a second to import, which a server with no model is spared
    from supervisor.specialists.model import ModelAgents
    from supervisor.specialists.remote.agent import RemoteAgent
    from supervisor.understanding.routing.router_agent import RouterAgent


@dataclass(frozen=True, kw_only=True)
class Crew:
    settings: Settings
    gate: Gate
    readers: Readers
    decisions: Decisions
    handoffs: Handoffs
    privacy: Privacy
    shares: Shares
    router_agent: "RouterAgent | None" = None
    model_agents: "ModelAgents | None" = None
    remote_agents: "dict[str, RemoteAgent]" = field(default_factory=dict)

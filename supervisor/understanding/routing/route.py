"""Where one request should go, and how sure that is."""

from dataclasses import dataclass, field

from supervisor.conversations.turn import RouteView
from supervisor.workspace.agents import OUT_OF_SCOPE, SMALL_TALK


@dataclass(frozen=True)
class Route:
    text: str
    agent: str
    tool: str | None = None
    confidence: float = 1
    sure: bool = True
    sure_of_tool: bool = True
    options: list[tuple[str, str | None]] = field(default_factory=list)
    """The likeliest (agent, tool) pairs that the caller may use."""
    denied: bool = False
    """It asks for what the caller may not use. The route does not say what that is."""
    mention: str | None = None
    """Set where an action was only mentioned."""
    doubtful: bool = False
    """The message's words and the classifier disagree, so the likeliest tool is not to be assumed."""
    topic: str = ""
    """For a search: what the conversation is about."""
    new_words: frozenset[str] = frozenset()
    """The stems that the question adds to that topic."""

    @property
    def is_request(self) -> bool:
        return self.agent not in (OUT_OF_SCOPE, SMALL_TALK)

    def view(self) -> RouteView:
        return RouteView(agent=self.agent, tool=self.tool, confidence=round(self.confidence, 4), sure=self.sure)

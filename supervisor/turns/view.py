"""A turn as clients see it."""

from supervisor.actions.record import ActionView
from supervisor.conversations.turn import Served


class TurnView(Served):
    turn_id: str
    actions: list[ActionView]
    replaced: list[str]
    """The ids of earlier proposals that this turn's correction rejected."""
    choices: list[str]
    """Answers that the reply offers. Any of them can be sent as the next message."""

"""Whether a call that has `started` can have reached the far side.

The answer is kept in the ledger, since a store that went back in time could say `unsent` of a call that has since paid.
Its rows are a note of their own, and a call that gets a clear answer at once writes none. Each step has one writer, so
either a sender reports `unsent`, or another worker marks the call `unclear`, and never both.

    (none: its first sender has it) -> unsent -> sending -> unsent -> ... -> given_up
                                    -> unclear           -> unclear
"""

from dataclasses import dataclass
from typing import Literal

from sqlalchemy import Connection

from supervisor.actions import ledger
from supervisor.actions.ledger import Entry

State = Literal["sending", "unsent", "unclear", "given_up"]


@dataclass(frozen=True)
class Send:
    step: int = 0
    state: str = "sending"

    @property
    def is_first(self) -> bool:
        """No earlier try can have arrived."""
        return self.state == "sending"


def take_over(connection: Connection, action_id: str, *, to_send: bool) -> Send:
    """For a worker that finds the action `started`. Raises `AlreadyWritten` where another came between."""
    row = ledger.latest(connection, [_note(action_id)]).get(_note(action_id))
    last = Send(row.step, row.status) if row else Send()
    if last.state == "unsent":
        return _follow(connection, action_id, last, "sending" if to_send else "given_up")
    return _follow(connection, action_id, last, "unclear") if last.state == "sending" else last


def note_unsent(connection: Connection, action_id: str, send: Send) -> None:
    _follow(connection, action_id, send, "unsent")


def _follow(connection: Connection, action_id: str, last: Send, state: State) -> Send:
    ledger.insert(connection, _note(action_id), Entry(last.step + 1, state, None))
    return Send(last.step + 1, state)


def _note(action_id: str) -> str:
    return ledger.note_id(f"sends of {action_id}")

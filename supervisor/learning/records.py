"""An example that is offered to staff, and one that they have accepted. Each has the id of the turn that it is from."""

from collections.abc import Iterable
from datetime import datetime
from typing import Literal

from supervisor.store.records import Record
from supervisor.values import digest
from supervisor.workspace.accepted import Teaching

OFFERS, OPEN_OFFERS, EXAMPLES, EXAMPLES_OF = "offers", "offers-open", "examples", "examples-of"
MARK = "examples-mark"
"""When this key's value changes or goes, every server compares its examples with the store's."""
LONGEST_TEXT = 600
Source = Literal["action", "choice", "label"]


class Offer(Record, Teaching):
    """It is kept as long as its turn."""

    kind = "offer"

    source: Source
    conversation_id: str
    evidence: str
    """The action, or the turn in which the choice was picked, as `KIND:ID`."""
    dismissed: bool = False
    """It stays, so that the same words are not offered again."""

    def listings(self) -> Iterable[tuple[str, str]]:
        yield OFFERS, self.id
        if not self.dismissed:
            yield OPEN_OFFERS, self.id


class AcceptedExample(Record, Teaching):
    """It is kept until staff remove it or its user is erased."""

    kind = "example"
    lasting_indexes = frozenset({EXAMPLES, EXAMPLES_OF})

    source: Source
    conversation_id: str

    @property
    def kept_from(self) -> datetime | None:
        return None

    @property
    def version(self) -> str:
        """Another label or text is another example to measure."""
        return digest(self.id, self.text, self.label.model_dump(), self.arguments)[:16]

    def listings(self) -> Iterable[tuple[str, str]]:
        return [(index, self.id) for index in (EXAMPLES, *self.indexes_of(self.user))]

    def attached_keys(self) -> Iterable[str]:
        """So the commit that erases it also has the routers trained without it."""
        return [MARK]

    @classmethod
    def indexes_of(cls, user: str) -> Iterable[str]:
        return [f"{EXAMPLES_OF}:{digest(user)}"]

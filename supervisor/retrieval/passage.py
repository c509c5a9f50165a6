"""What a search gives back."""

from dataclasses import dataclass, field

from pydantic import BaseModel


class Passage(BaseModel):
    id: str
    """Stays the same while the document's path and this text do."""
    document: str
    """The path under indexes/."""
    title: str
    url: str | None = None
    section: str | None = None
    page: int | None = None
    text: str
    score: float = 0


@dataclass(frozen=True)
class Focus:
    """What the conversation adds to a question."""

    about: frozenset[str] = frozenset()
    """The stems that are new in a follow-up. Only a passage with one of them can answer it."""
    picked: tuple[str, str] | None = None
    """The document and the id of a passage that the customer chose by its title."""


@dataclass(frozen=True)
class Answer:
    text: str = ""
    """The sentences that answer, under their heading, as the document has them. Empty where none surely does."""
    passages: list[Passage] = field(default_factory=list)
    """Where those sentences stand."""
    context: list[Passage] = field(default_factory=list)
    """The best passages, for a model to write from. It is shown doubtful ones too."""
    nearest: dict[str, Passage] = field(default_factory=dict)
    """By title, what is offered in place of a doubtful answer."""

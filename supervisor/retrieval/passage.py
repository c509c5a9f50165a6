"""What a search gives back."""

from dataclasses import dataclass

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
class Answer:
    text: str
    """The few sentences that answer, as the document has them."""
    passages: list[Passage]
    """Where those sentences stand."""
    context: list[Passage]
    """The best passages, for a model to write from."""

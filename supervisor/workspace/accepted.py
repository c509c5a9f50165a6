"""Examples that staff have accepted. They are kept in the store, and served beside the workspace's files."""

from pydantic import BaseModel


class Label(BaseModel, frozen=True):
    agent: str
    tool: str | None = None


class Teaching(BaseModel):
    """What the router and the tagger learn from one message."""

    text: str
    """With stand-ins for personal values."""
    label: Label
    arguments: dict[str, list[str]] | None = None
    """As in a workspace's examples. None where they are not all known."""
    wording: str
    """A hash of the customer's own words, by which the label wins for them."""


class Accepted(Teaching):
    """It names no user. In a list, the last to be accepted comes first."""

    version: str
    trained: bool
    """Else it only wins for its own message, so that no start or reload changes other messages' routes unmeasured."""

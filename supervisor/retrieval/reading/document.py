"""What every reader gives."""

import unicodedata
from dataclasses import dataclass, field

from supervisor.errors import Invalid


class Unreadable(Invalid):
    """The message is the cause, without the file's name."""


@dataclass(frozen=True)
class Section:
    text: str
    """A line for each paragraph, list item or table row."""
    heading: str | None = None
    page: int | None = None
    url: str | None = None


@dataclass(frozen=True)
class Document:
    sections: list[Section]
    title: str = ""
    url: str | None = None
    gaps: list[str] = field(default_factory=list)
    """Parts that were left out, each with the cause."""


def decoded(content: bytes) -> str:
    return content.decode("utf-8-sig")


def tidy(text: str) -> str:
    """On one line, and with Hangul composed: macOS saves it letter by letter."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def web_address(value: object) -> str | None:
    """A citation becomes a link in the customer's browser, so no other scheme passes."""
    address = str(value).strip()
    return address if address.lower().startswith(("https://", "http://")) else None

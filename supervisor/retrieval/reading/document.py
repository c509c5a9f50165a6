"""What every reader gives."""

import io
import re
import unicodedata
import zipfile
from dataclasses import dataclass, field

from supervisor.errors import Invalid

MAX_UNPACKED_BYTES = 200_000_000
INVISIBLE = re.compile("[\\x00-\\x08\\x1b\\xad\\u200b\\ufeff\\ufffe]")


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
    return io.TextIOWrapper(io.BytesIO(content), "utf-8-sig").read()


def office_file(content: bytes) -> io.BytesIO:
    """Word and Excel files are archives, and a small one can unpack to any size."""
    if sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(content)).infolist()) > MAX_UNPACKED_BYTES:
        raise Unreadable(f"larger than {MAX_UNPACKED_BYTES // 1_000_000} MB when unpacked; split it")
    return io.BytesIO(content)


def tidy(text: str) -> str:
    """On one line, and with Hangul composed: macOS saves it letter by letter."""
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def web_address(value: object) -> str | None:
    """A citation becomes a link in the customer's browser, so no other scheme passes."""
    address = str(value).strip()
    return address if address.lower().startswith(("https://", "http://")) else None

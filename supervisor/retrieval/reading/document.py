"""What every reader gives."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import unquote, urljoin

from supervisor.errors import Invalid

MAX_UNPACKED_BYTES = 200_000_000
MAX_CHARACTERS = 5_000_000
TOO_LONG = f"holds more than {MAX_CHARACTERS:,} characters; split it"
LONGEST_ADDRESS = 2000
RAISED = str.maketrans("0123456789+-−=()", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾")
LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
IN_ADDRESS = str.maketrans({" ": "%20", "(": "%28", ")": "%29"})
INVISIBLE = re.compile("\\x1b\\[[0-9;]{0,20}m|[\\x00-\\x08\\x1b\\xad\\u200b\\ufeff\\ufffe]")


class Unreadable(Invalid):
    """The message is the cause, without the file's name."""


@dataclass(frozen=True)
class Section:
    text: str
    """A line for each paragraph, list item or table row."""
    heading: str | None = None
    page: int | None = None
    url: str | None = None
    title: str | None = None
    """Of its article, where one file holds many."""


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


def rewritten(content: bytes, rewrite: Callable[[str, bytes], bytes]) -> io.BytesIO:
    """An office file with each XML part passed through `rewrite`, and its pictures emptied."""
    result = io.BytesIO()
    with zipfile.ZipFile(office_file(content)) as source, zipfile.ZipFile(result, "w") as target:
        for name in dict.fromkeys(source.namelist()):
            target.writestr(name, rewrite(name, source.read(name)) if name.endswith((".xml", ".rels")) else b"")
    return result


def tidy(text: str) -> str:
    """On one line, and with Hangul composed: macOS saves it letter by letter."""
    return " ".join(unicodedata.normalize("NFC", INVISIBLE.sub("", text)).split())


def web_address(value: object) -> str | None:
    """A citation becomes a link in the customer's browser, so no other scheme passes."""
    address = tidy(value) if isinstance(value, str) else ""
    return address if address.lower().startswith(("https://", "http://")) and len(address) <= LONGEST_ADDRESS else None


def resolved(href: str, base: str | None) -> str | None:
    try:
        return web_address(urljoin(base or "", href.strip()))
    except ValueError:
        return None


def address_after(text: str, href: str, base: str | None = None) -> str:
    """What follows a link's text in plain text. Nothing, if the text says it already or a customer cannot follow it."""
    scheme, _, rest = href.strip().partition(":")
    if scheme.lower() in ("mailto", "tel"):
        address = tidy(unquote(rest.partition("?")[0]))[:LONGEST_ADDRESS]
    else:
        address = "" if href[:1] in ("", "#") else (resolved(href, base) or "").translate(IN_ADDRESS)
    said = re.sub(r"\W", "", address).casefold() in re.sub(r"\W", "", text).casefold()
    return "" if said or not text.strip() else f" ({address})"


def raised(text: str) -> str:
    """A superscript in plain text, such that $15 with the mark 1 does not become $151."""
    mark = text.strip()
    if re.fullmatch(r"[0-9+\-−=(), *†‡]+", mark):
        return text.translate(RAISED)
    return f"[{mark}]" if mark[:1].isdecimal() or (len(mark) == 1 and mark.isalpha()) else text


def lowered(text: str) -> str:
    return text.translate(LOWERED) if text.strip().isdigit() else text

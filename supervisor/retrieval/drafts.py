"""Files that their author has not published, by the marks that site generators and editors use."""

import io
import math
import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, takewhile
from pathlib import Path, PurePosixPath

from supervisor.retrieval.reading import Unreadable, read_bytes
from supervisor.retrieval.reading.document import tidy

FENCE = re.compile(r"(-{3,}|\+{3,}|;{3,}) ?(yaml|yml|toml|json)?", re.IGNORECASE)
OPENS_BLOCK = re.compile(r":( [|>][+-]?)?$")
IS = r"\W? ?[:=] ?(?:[!&]\S+ )?[^\w#]{0,4}"  # with any quotes, and YAML's tag or anchor
UNPUBLISHED = re.compile(
    rf"(?:\{{(?:.*,)?|,)? ?[^\w#]?(?:(?:published|publish|public){IS}(?:false|no|n|off|0)"
    rf"|(?:draft|hidden|private|unlisted){IS}(?:true|yes|y|on|1)|status{IS}draft)\b",
    re.IGNORECASE,
)


def is_draft(path: str, file: Path) -> bool:
    """`path` is the file's place inside its index."""
    if any(part.startswith(("_", "~")) for part in PurePosixPath(path).parts):
        return True
    try:
        content = read_bytes(file)
    except Unreadable:
        return False  # it is not indexed, and the report names the cause
    # The marks are ASCII, so they show in any encoding once NULs and undecodable bytes are dropped.
    text = io.TextIOWrapper(io.BytesIO(content.replace(b"\0", b"")), "utf-8-sig", errors="ignore")
    return any(map(UNPUBLISHED.match, _entries(_front_matter(text))))


def _front_matter(text: Iterable[str]) -> Iterator[str]:
    """Its lines. No parser reads them, since a mark must hold in front matter that is broken or never closed."""
    lines = filter(tidy, text)
    first = next(lines, "")
    if FENCE.fullmatch(tidy(first)):
        # YAML that was pasted in may bring a second `---` with it.
        yield from takewhile(lambda line: not _is_fence(line), dropwhile(_is_fence, lines))
    elif tidy(first).startswith("{"):  # JSON needs no fence
        depth = 0
        for line in chain([first], lines):
            yield line
            if (depth := depth + line.count("{") - line.count("}")) <= 0:
                return


def _is_fence(line: str) -> bool:
    return bool(FENCE.fullmatch(line.rstrip()))


def _entries(lines: Iterable[str]) -> Iterator[str]:
    """Each key with what is nested under it, so that a menu's `hidden` is not taken for the page's."""
    entry: list[str] = []
    nested_past = math.inf
    for line in lines:
        text, indent = tidy(unicodedata.normalize("NFKC", line)), len(line) - len(line.lstrip())
        if indent <= nested_past:
            yield " ".join(entry)
            entry, nested_past = [], indent if OPENS_BLOCK.search(text) else math.inf
        entry.append(text)
    yield " ".join(entry)

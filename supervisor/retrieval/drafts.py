"""Files that their author has not published, by the marks that site generators and editors use."""

import io
import re
from pathlib import Path, PurePosixPath

FRONT_MATTER = re.compile(rb"(?:\xef\xbb\xbf)?\s*(---|\+\+\+)[ \t]*\r?\n(.*?)^\1", re.DOTALL | re.MULTILINE)
UNPUBLISHED = re.compile(
    rb"""^["']?(?:(?:published|publish|public)["']?[ \t]*[:=][ \t]*["']?(?:false|no|off|0)"""
    rb"""|(?:draft|hidden|private|unlisted)["']?[ \t]*[:=][ \t]*["']?(?:true|yes|on|1)"""
    rb"""|status["']?[ \t]*[:=][ \t]*["']?draft)\b""",
    re.IGNORECASE | re.MULTILINE,
)
HEAD_BYTES = 64_000


def is_draft(path: str, file: Path) -> bool:
    """`path` is the file's place inside its index."""
    if any(part.startswith(("_", "~")) for part in PurePosixPath(path).parts):
        return True
    try:
        with file.open("rb") if file.is_file() else io.BytesIO() as content:
            front = FRONT_MATTER.match(content.read(HEAD_BYTES))
    except OSError:
        return False  # reading it names the cause
    return bool(front and UNPUBLISHED.search(front[2]))

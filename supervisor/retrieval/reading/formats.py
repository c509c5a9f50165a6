"""Which reader takes which file, and what holds for all of them."""

import pkgutil
from collections.abc import Callable
from dataclasses import replace

from supervisor.retrieval.reading.document import MAX_CHARACTERS, TOO_LONG, Document, Section, Unreadable

READERS = {
    ".md": "markdown:read_markdown",
    ".markdown": "markdown:read_markdown",
    ".mdx": "markdown:read_mdx",
    ".txt": "text:read_text",
    ".html": "page:read_html",
    ".htm": "page:read_html",
    ".pdf": "pdf:read_pdf",
    ".docx": "word:read_docx",
    ".csv": "sheets:read_csv",
    ".tsv": "sheets:read_csv",
    ".xlsx": "workbook:read_xlsx",
    ".json": "exports:read_json",
    ".jsonl": "exports:read_json_lines",
    ".ndjson": "exports:read_json_lines",
}
"""By name, so that a parser is loaded only in the process that reads, and only once a file needs it."""
LONGEST_TITLE = 200
MOST_GAPS = 100
OUT_OF_MEMORY = ("out of memory", "Can't parse HTML")
"""As the XML parser and the HTML parser say it. No HTML is invalid to the latter."""


def reader_for(kind: str) -> Callable[..., Document]:
    reader: Callable[..., Document] = pkgutil.resolve_name(f"{__package__}.{READERS[kind]}")
    return reader


def parse(kind: str, content: bytes, url: str | None = None) -> Document:
    """With no cap on time or memory. Only a web page takes a `url`."""
    reader = reader_for(kind)
    try:
        document = reader(content, url) if url else reader(content)
    except (Unreadable, MemoryError):
        raise
    except UnicodeDecodeError:
        raise Unreadable("not UTF-8 text; save it as UTF-8") from None
    except RecursionError:
        raise Unreadable("nested too deeply") from None
    except Exception as error:  # parsers raise whatever a damaged file leads them to
        cause = str(error).strip().partition("\n")[0][:200] or type(error).__name__
        if cause.startswith(OUT_OF_MEMORY):
            raise MemoryError from None
        raise Unreadable(f"damaged, locked with a password, or not really {kind} ({cause})") from None
    if not document.sections:
        raise Unreadable("; ".join(["holds no text", *document.gaps[:3]]))
    if sum(map(_stored_size, document.sections)) > MAX_CHARACTERS:
        raise Unreadable(TOO_LONG)
    more = len(document.gaps) - MOST_GAPS
    gaps = document.gaps[:MOST_GAPS] + [f"{more:,} more parts were left out"] * (more > 0)
    return replace(document, title=document.title[:LONGEST_TITLE], gaps=gaps)


def _stored_size(section: Section) -> int:
    """A heading is stored again with each chunk under it."""
    return len(section.text) + len(section.heading or section.title or "") * (1 + len(section.text) // 1000)

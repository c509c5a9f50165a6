"""Turns a file into a title and sections of plain text."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from supervisor.retrieval.reading.document import Document, Section, Unreadable, tidy
from supervisor.retrieval.reading.markup import read_docx, read_html, read_markdown, read_text
from supervisor.retrieval.reading.pdf import read_pdf
from supervisor.retrieval.reading.sheets import read_csv, read_xlsx

__all__ = ["Document", "Section", "Unreadable", "document_files", "read_bytes", "read_document"]

MAX_FILE_BYTES = 50_000_000
MAX_CHARACTERS = 5_000_000
READERS: dict[str, Callable[[bytes], Document]] = {
    ".md": read_markdown,
    ".markdown": read_markdown,
    ".txt": read_text,
    ".html": read_html,
    ".htm": read_html,
    ".pdf": read_pdf,
    ".docx": read_docx,
    ".csv": read_csv,
    ".tsv": read_csv,
    ".xlsx": read_xlsx,
}


def document_files(folder: Path) -> dict[str, Path]:
    """By path inside `folder`. Hidden files and the lock files of an open Word or Excel are no documents."""
    found = {
        file.relative_to(folder): file for file in sorted(folder.rglob("*")) if file.is_symlink() or not file.is_dir()
    }
    return {
        _printable(path.as_posix()): file
        for path, file in found.items()
        if not any(part.startswith((".", "~$")) for part in path.parts)
    }


def read_bytes(file: Path) -> bytes:
    try:
        if not file.is_file():
            raise Unreadable("not a regular file; links to folders are not followed")
        if file.suffix.lower() not in READERS:
            raise Unreadable(f"this kind of file is not read; save it as one of {', '.join(READERS)}")
        if file.stat().st_size > MAX_FILE_BYTES:
            raise Unreadable(f"larger than {MAX_FILE_BYTES // 1_000_000} MB; split it")
        return file.read_bytes()
    except OSError as error:
        raise Unreadable(error.strerror or str(error)) from None


def read_document(file: Path, content: bytes) -> Document:
    try:
        document = READERS[file.suffix.lower()](content)
    except Unreadable:
        raise
    except UnicodeDecodeError:
        raise Unreadable("not UTF-8 text; save it as UTF-8") from None
    except Exception as error:  # parsers raise whatever a damaged file leads them to
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        raise Unreadable(f"damaged, locked with a password, or not really {file.suffix} ({cause})") from None
    if not document.sections:
        raise Unreadable("holds no text")
    if sum(len(section.text) for section in document.sections) > MAX_CHARACTERS:
        raise Unreadable(f"holds more than {MAX_CHARACTERS:,} characters; split it")
    return replace(document, title=document.title or tidy(_printable(file.stem)))


def _printable(name: str) -> str:
    """A name out of a foreign archive need not be UTF-8."""
    return name.encode(errors="backslashreplace").decode()

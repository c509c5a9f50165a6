"""Turns a file into a title and sections of plain text, as its reader sees it."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

from supervisor.retrieval.reading.document import Document, Section, Unreadable, tidy
from supervisor.retrieval.reading.formats import READERS
from supervisor.retrieval.reading.process import ReaderProcess

__all__ = [
    "READERS",
    "Document",
    "Section",
    "Unreadable",
    "document_files",
    "read_bytes",
    "read_document",
    "read_in_turn",
    "read_page",
]

MAX_FILE_BYTES = 50_000_000
PROCESS = ReaderProcess()
QUEUE = ThreadPoolExecutor(1, "reading")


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
        _kind(file)
        _check_size(file.stat().st_size)
        return file.read_bytes()
    except OSError as error:
        raise Unreadable(error.strerror or str(error)) from None


def read_document(file: Path, content: bytes) -> Document:
    """`file` gives the kind and, where the document has none, the title. It is not opened."""
    _check_size(len(content))
    document = PROCESS.read(_kind(file), content)
    return replace(document, title=document.title or tidy(_printable(file.stem)))


async def read_in_turn(file: Path, content: bytes) -> Document:
    """Files are read one at a time, and those that wait must not hold the threads that chat needs."""
    return await asyncio.get_running_loop().run_in_executor(QUEUE, read_document, file, content)


def read_page(html: str | bytes, url: str) -> Document:
    """The main text of the page at `url`. Bytes are decoded as the page itself declares."""
    content = html.encode("utf-8-sig", "replace") if isinstance(html, str) else html  # the mark overrules a <meta>
    _check_size(len(content))
    document = PROCESS.read(".html", content, url)
    return replace(document, title=document.title or url)


def _kind(file: Path) -> str:
    if file.suffix.lower() not in READERS:
        raise Unreadable(f"this kind of file is not read; save it as one of {', '.join(READERS)}")
    return file.suffix.lower()


def _check_size(size: int) -> None:
    if size > MAX_FILE_BYTES:
        raise Unreadable(f"larger than {MAX_FILE_BYTES // 1_000_000} MB; split it")


def _printable(name: str) -> str:
    """A name out of a foreign archive need not be UTF-8."""
    return name.encode(errors="backslashreplace").decode()

"""The backup file: one line with its format, size and SHA-256, then gzipped lines of JSON.

The first of those is the `Origin`, and each of the others is a `Portion`.
"""

import gzip
import hashlib
import os
import re
import tempfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import datetime
from io import BufferedIOBase
from pathlib import Path

from pydantic import BaseModel, ValidationError

from supervisor.errors import NewerFormat, SetupError
from supervisor.store.portions import Portion

FORMAT = 1
MAGIC = b"supervisor-backup "
HEADER = re.compile(re.escape(MAGIC) + rb"(\d{1,9}) (?:(\d{16}) ([0-9a-f]{64})\n)?")
LONGEST_LINE = 256_000_000


class Origin(BaseModel):
    began_at: datetime
    sealed: str | None = None
    """A word sealed with the JWT secret, by which a restore can tell that it has another."""


@contextmanager
def writing(path: Path, origin: Origin) -> Iterator[Callable[[Portion], object]]:
    """The file appears whole and on disk, or not at all. Only its owner may read it."""
    path = path.resolve()
    _check_replaceable(path)
    descriptor, unfinished = tempfile.mkstemp(".unfinished", f".{path.name[:50]}.", path.parent)
    try:
        with os.fdopen(descriptor, "w+b") as file:
            start = file.write(_header(0, "0" * 64))
            with gzip.GzipFile("", "wb", compresslevel=1, fileobj=file) as body:
                body.write(_line(origin))
                yield lambda portion: body.write(_line(portion))
            header = _header(file.tell(), _digest(file, start))
            file.seek(0)
            file.write(header)
            file.flush()
            os.fsync(descriptor)
        Path(unfinished).replace(path)
    except OSError as error:
        raise SetupError(f"{path} cannot be written: {error.strerror}. An earlier backup there is kept.") from None
    finally:
        Path(unfinished).unlink(missing_ok=True)
    folder = os.open(path.parent, os.O_RDONLY)
    try:
        os.fsync(folder)
    finally:
        os.close(folder)


class Backup:
    """A file whose size and digest are right."""

    def __init__(self, file: BufferedIOBase, name: Path) -> None:
        self._file, self._name = file, name
        if not file.seekable():
            raise SetupError(f"{name} must be a file, since it is checked before it is restored.")
        header = HEADER.match(first := file.readline(200))
        if header and int(header[1]) > FORMAT:
            raise NewerFormat(
                f"{name} has format {int(header[1])}, and this release reads up to {FORMAT}. Upgrade to restore it."
            )
        if not first.startswith(MAGIC):
            raise SetupError(f"{name} is not a file that `supervisor backup` wrote.")
        if not header or not header[2] or int(header[1]) < 1:
            raise self._damaged()
        self._start, self._size = len(first), file.seek(0, os.SEEK_END)
        if self._size < int(header[2]):
            raise SetupError(f"{name} is cut short: it has {self._size:,} of {int(header[2]):,} bytes.")
        if first != _header(self._size, _digest(file, self._start)):
            raise self._damaged()
        with self._body() as body:
            self.origin = Origin.model_validate_json(body.readline(LONGEST_LINE))

    def portions(self) -> Iterator[tuple[Portion, float]]:
        """Each with the share of the file that has been read."""
        with self._body() as body:
            body.readline(LONGEST_LINE)
            while line := body.readline(LONGEST_LINE):
                yield Portion.model_validate_json(line), self._file.tell() / self._size

    @contextmanager
    def _body(self) -> Iterator[gzip.GzipFile]:
        self._file.seek(self._start)
        try:
            with gzip.GzipFile(fileobj=self._file, mode="rb") as body:
                yield body
        except (gzip.BadGzipFile, EOFError, zlib.error, ValidationError):
            raise self._damaged() from None

    def _damaged(self) -> SetupError:
        return SetupError(f"{self._name} is damaged: it is not as `supervisor backup` wrote it.")


def _check_replaceable(path: Path) -> None:
    if not path.parent.is_dir():
        raise SetupError(f"There is no folder {path.parent}.")
    if path.exists() and not path.is_file():
        raise SetupError(f"{path} is not a file. Name the file to write.")
    if path.exists():
        with path.open("rb") as file:
            if file.read(len(MAGIC)) not in (MAGIC, b""):
                raise SetupError(f"{path} is there already and is not a backup, so it was left as it is.")


def _header(size: int, digest: str) -> bytes:
    return MAGIC + f"{FORMAT} {size:016d} {digest}\n".encode()


def _line(model: BaseModel) -> bytes:
    return model.model_dump_json().encode() + b"\n"


def _digest(file: BufferedIOBase, start: int) -> str:
    file.seek(start)
    return hashlib.file_digest(file, "sha256").hexdigest()

"""An index's copy of its sites' pages, as they were sent. A new reader can thus read them again with no visit."""

import gzip
import hashlib
import os
import zlib
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from filelock import FileLock
from pydantic import BaseModel, TypeAdapter, ValidationError

from supervisor.retrieval.reading import Document, Unreadable, read_document, read_page
from supervisor.values import digest
from supervisor.workspace.indexes import Site

HTML = ".html"


class Page(BaseModel, frozen=True):
    url: str
    listed: str
    """Its address in the sitemap, from which redirects may have led to `url`."""
    sitemap: str
    kind: str
    """The suffix that such a file has."""
    charset: str | None = None
    content: str
    """A hash, which names the file that holds it."""
    validators: dict[str, str] = {}
    """The headers that ask whether it has changed."""
    checked_at: float = 0

    @property
    def version(self) -> str:
        return digest(self.url, self.kind, self.charset, self.content)


class LastVisit(BaseModel):
    began: datetime
    failures: int
    """Visits in a row that failed."""


PAGES = TypeAdapter(list[Page])


class Mirror:
    def __init__(self, home: Path) -> None:
        """`home` is the index's folder in the data folder."""
        self._home, self.folder = home, home / "site"

    def visiting(self) -> FileLock:
        return FileLock(self._home / "visit-lock")

    def pages(self, site: Site) -> list[Page]:
        """What is damaged or missing counts as never fetched, so the next visit mends it."""
        try:
            listed = PAGES.validate_json(self._list(site).read_bytes())
        except (FileNotFoundError, ValidationError):
            return []
        return [page for page in listed if self._file(page.content).exists()]

    def read(self, page: Page) -> Document:
        try:
            content = gzip.decompress(self._file(page.content).read_bytes())
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise Unreadable(f"its copy is damaged; delete {self.folder}, and index again") from None
        text = content.decode(page.charset, "replace") if page.charset else None
        if page.kind == HTML:
            return read_page(text or content, page.url)
        name = Path(page.url.partition("?")[0].rstrip("/").rpartition("/")[2]).stem
        return replace(read_document(Path(name + page.kind), text.encode() if text else content), url=page.url)

    def add(self, content: bytes) -> str:
        """No build sees it until `replace_pages` names it."""
        name = hashlib.sha256(content).hexdigest()
        if not self._file(name).exists():
            _write(self._file(name), gzip.compress(content, 3))
        return name

    def replace_pages(self, site: Site, pages: Collection[Page]) -> None:
        _write(self._list(site), PAGES.dump_json(list(pages)))

    def keep_only(self, sites: Collection[Site]) -> None:
        """Deletes other sources, and the content that no page has any more."""
        with FileLock(self._home / "lock"):  # a build may be reading it
            kept = {self._list(site) for site in sites}
            kept |= {self._file(page.content) for site in sites for page in self.pages(site)}
            for file in {*self.folder.glob("sources/*"), *self.folder.glob("contents/*")} - kept:
                file.unlink()

    def last_visit(self) -> LastVisit | None:
        try:
            return LastVisit.model_validate_json((self.folder / "visit.json").read_bytes())
        except (FileNotFoundError, ValidationError):
            return None

    def note_visit(self, began: datetime, *, failed: bool) -> None:
        before = last.failures if (last := self.last_visit()) else 0
        visit = LastVisit(began=began, failures=before + 1 if failed else 0)
        _write(self.folder / "visit.json", visit.model_dump_json().encode())

    def _list(self, site: Site) -> Path:
        return self.folder / "sources" / f"{digest(site.address, site.under, site.excepted)}.json"

    def _file(self, content: str) -> Path:
        return self.folder / "contents" / f"{content}.gz"


def _write(file: Path, content: bytes) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    with (unfinished := file.with_suffix(".new")).open("wb") as written:
        written.write(content)
        written.flush()
        os.fsync(written.fileno())
    unfinished.replace(file)

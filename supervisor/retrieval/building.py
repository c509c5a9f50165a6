"""Brings one index up to date with its folder, and with the mirror of its sites."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from filelock import FileLock

from supervisor.encoder import Encoder
from supervisor.progress import progress_bars
from supervisor.retrieval import storage
from supervisor.retrieval.chunking import Chunk, chunks_of
from supervisor.retrieval.drafts import is_draft
from supervisor.retrieval.fingerprint import reader_fingerprint
from supervisor.retrieval.keywords import keyword_index
from supervisor.retrieval.nearest import BLOCK, nearest_index
from supervisor.retrieval.reading import Document, Unreadable, document_files, read_bytes, read_document
from supervisor.retrieval.site.mirror import Mirror
from supervisor.retrieval.storage import Contents, Manifest, Source, StoredVectors
from supervisor.retrieval.words import SearchWords
from supervisor.values import digest
from supervisor.workspace.indexes import IndexSpec

SPEC_FILE = "index.yaml"


@dataclass
class BuildReport:
    files: int = 0
    pages: int = 0
    changed: int = 0
    """Files and pages that are new or differ from the last build. All of them, once the reader has changed."""
    removed: int = 0
    embedded: int = 0
    """Texts that went through the encoder."""
    skipped: list[str] = field(default_factory=list)
    """A "file: cause" line for each file, or part of one, that is not in the index."""


class Original(NamedTuple):
    """A file or a page."""

    digest: str
    read: Callable[[], Document]


def update_index(
    folder: Path, spec: IndexSpec, home: Path, encoder: Encoder, words: SearchWords, report: BuildReport
) -> None:
    reader = digest(reader_fingerprint(), words.fingerprint)
    home.mkdir(parents=True, exist_ok=True)
    with FileLock(home / "lock"):
        files, pages = _files(folder), _pages(folder.name, spec, Mirror(home))
        originals = files | pages
        manifest = _usable_manifest(home, encoder)
        same_reader = manifest is not None and manifest.reader == reader
        known = manifest.sources if manifest else {}
        digests = {path: original.digest for path, original in originals.items()}
        changed = {
            path for path in originals if not same_reader or path not in known or known[path].digest != digests[path]
        }
        removed = known.keys() - originals.keys()
        if manifest is None or not same_reader or changed or removed or manifest.access != spec.access:
            old = _reusable_contents(home, manifest, same_reader=same_reader) if manifest else None
            chunks = [chunk for chunk in old.chunks if chunk.document in originals] if old else []
            chunks = [chunk for chunk in chunks if chunk.document not in changed]
            sources = {path: known[path] for path in originals if path not in changed}
            with progress_bars() as bars:
                for path in bars.track(sorted(changed), description=f"Reading {folder.name}"):
                    read, problems = _read(originals[path], path, encoder)
                    sources[path] = Source(digest=digests[path], problems=problems)
                    chunks += read
            chunks.sort(key=lambda chunk: chunk.document)  # the same files give the same index, whatever came before
            manifest = Manifest(
                encoder=encoder.fingerprint,
                reader=reader,
                embedded=digest(_texts(chunks)),
                access=spec.access,
                sources=sources,
            )
            _publish(home, manifest, chunks, _vectors(chunks, old, encoder, report), words)
    report.files += len(files)
    report.pages += len(pages)
    report.changed += len(changed)
    report.removed += len(removed)
    report.skipped += [f"{path}: {cause}" for path in originals for cause in manifest.sources[path].problems]


def _files(folder: Path) -> dict[str, Original]:
    return {
        f"{folder.name}/{path}": Original(_digest(file), partial(_read_file, file))
        for path, file in document_files(folder).items()
        if path != SPEC_FILE and not is_draft(path, file)
    }


def _pages(name: str, spec: IndexSpec, mirror: Mirror) -> dict[str, Original]:
    """Where two sources hold a page, the copy that was checked last counts."""
    pages = sorted((page for site in spec.sources for page in mirror.pages(site)), key=lambda page: page.checked_at)
    return {f"{name}/{page.url}": Original(page.version, partial(mirror.read, page)) for page in pages}


def _read_file(file: Path) -> Document:
    return read_document(file, read_bytes(file))


def _digest(file: Path) -> str:
    try:
        return hashlib.sha256(read_bytes(file)).hexdigest()
    except Unreadable as cause:
        return str(cause)


def _usable_manifest(home: Path, encoder: Encoder) -> Manifest | None:
    try:
        manifest = storage.read_manifest(storage.current_build(home))
    except storage.DAMAGE:
        return None
    return manifest if manifest.encoder == encoder.fingerprint else None


def _reusable_contents(home: Path, manifest: Manifest, *, same_reader: bool) -> Contents | None:
    """Another reader's vectors serve only if today's code takes its chunks for the texts that were embedded."""
    if same_reader:
        return storage.read_contents(storage.current_build(home))
    try:
        contents = storage.read_contents(storage.current_build(home))
        return contents if digest(_texts(contents.chunks)) == manifest.embedded else None
    except storage.DAMAGE:
        return None


def _texts(chunks: list[Chunk]) -> list[str]:
    return [text for chunk in chunks for text in chunk.embedded]


def _publish(home: Path, manifest: Manifest, chunks: list[Chunk], vectors: StoredVectors, words: SearchWords) -> None:
    with progress_bars() as bars:
        task = bars.add_task(f"Indexing {home.name}", total=3)
        nearest = nearest_index(vectors)
        bars.advance(task)
        keywords = keyword_index(chunks, words)
        bars.advance(task)
        storage.publish(home, manifest, Contents(chunks, vectors, nearest, keywords))
        bars.advance(task)


def _read(original: Original, path: str, encoder: Encoder) -> tuple[list[Chunk], list[str]]:
    try:
        document = original.read()
    except Unreadable as cause:
        return [], [str(cause)]
    return chunks_of(document, path, encoder), document.gaps


def _vectors(chunks: list[Chunk], old: Contents | None, encoder: Encoder, report: BuildReport) -> StoredVectors:
    """Only text that the old build lacks is embedded, wherever it stood there."""
    old_texts, texts = _texts(old.chunks) if old else [], _texts(chunks)
    rows = {text: row for row, text in enumerate(old_texts)}
    new = [text for text in dict.fromkeys(texts) if text not in rows]
    rows |= {text: row for row, text in enumerate(new, len(old_texts))}
    blocks = [old.vectors if old else np.empty((0, encoder.dimensions), np.float16)]
    with progress_bars() as bars:
        task = bars.add_task("Embedding", total=len(new), visible=bool(new))
        for start in range(0, len(new), BLOCK):
            block = [encoder.document_prompt + text for text in new[start : start + BLOCK]]
            blocks.append(encoder.encode(block, lambda count: bars.advance(task, count)).astype(np.float16))
    report.embedded += len(new)
    return np.concatenate(blocks)[[rows[text] for text in texts]]

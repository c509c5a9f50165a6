"""Brings one index up to date with its folder."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

import bm25s
import numpy as np
from filelock import FileLock

from supervisor.encoder import Encoder
from supervisor.progress import progress_bars
from supervisor.retrieval import storage
from supervisor.retrieval.chunking import Chunk, chunks_of
from supervisor.retrieval.nearest import BLOCK, nearest_index
from supervisor.retrieval.reading import Unreadable, document_files, read_bytes, read_document
from supervisor.retrieval.storage import Contents, Manifest, Source, StoredVectors
from supervisor.retrieval.words import terms

SPEC_FILE = "index.yaml"


@dataclass
class BuildReport:
    files: int = 0
    changed: int = 0
    """Files that are new or differ from the last build."""
    removed: int = 0
    embedded: int = 0
    """Sentences and headings that went through the encoder."""
    skipped: list[str] = field(default_factory=list)
    """A "file: cause" line for each file, or part of one, that is not in the index."""


def update_index(folder: Path, home: Path, encoder: Encoder, report: BuildReport) -> None:
    home.mkdir(parents=True, exist_ok=True)
    with FileLock(home / "lock"):
        files = {f"{folder.name}/{path}": file for path, file in document_files(folder).items() if path != SPEC_FILE}
        digests = {path: _digest(file) for path, file in files.items()}
        manifest = _usable_manifest(home, encoder)
        if manifest is None or digests != {path: source.digest for path, source in manifest.sources.items()}:
            manifest = _rebuild(files, digests, home, manifest, encoder, report)
    report.files += len(files)
    report.skipped += [f"{path}: {cause}" for path, source in manifest.sources.items() for cause in source.problems]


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


def _rebuild(
    files: dict[str, Path],
    digests: dict[str, str],
    home: Path,
    manifest: Manifest | None,
    encoder: Encoder,
    report: BuildReport,
) -> Manifest:
    old = storage.read_contents(storage.current_build(home)) if manifest else None
    known = manifest.sources if manifest else {}
    kept = defaultdict(list)
    for chunk in old.chunks if old else []:
        kept[chunk.document].append(chunk)
    sources, chunks = {}, []
    with progress_bars() as bars:
        for path in bars.track(files, description=f"Reading {home.name}"):
            if path in known and known[path].digest == digests[path]:
                found, problems = kept[path], known[path].problems
            else:
                found, problems = _read(files[path], path, encoder)
                report.changed += 1
            sources[path] = Source(digest=digests[path], problems=problems)
            chunks += found
    report.removed += len(known.keys() - files.keys())
    vectors = _vectors(chunks, old, encoder, report)
    manifest = Manifest(encoder=encoder.fingerprint, sources=sources)
    with progress_bars() as bars:
        task = bars.add_task(f"Indexing {home.name}", total=1)
        storage.publish(home, manifest, Contents(chunks, vectors, nearest_index(vectors), _keywords(chunks)))
        bars.advance(task)
    return manifest


def _read(file: Path, path: str, encoder: Encoder) -> tuple[list[Chunk], list[str]]:
    try:
        document = read_document(file, read_bytes(file))
    except Unreadable as cause:
        return [], [str(cause)]
    return chunks_of(document, path, encoder), document.gaps


def _vectors(chunks: list[Chunk], old: Contents | None, encoder: Encoder, report: BuildReport) -> StoredVectors:
    """Only text that the old build lacks is embedded, wherever it stood there."""
    old_texts = [text for chunk in old.chunks for text in chunk.embedded] if old else []
    texts = [text for chunk in chunks for text in chunk.embedded]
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


def _keywords(chunks: list[Chunk]) -> bm25s.BM25:
    vocabulary = {"": 0}
    corpus = [
        [vocabulary.setdefault(term, len(vocabulary)) for term in terms(f"{c.title} {c.section or ''} {c.text}")]
        for c in chunks
    ]
    keywords = bm25s.BM25(k1=0.9, b=0.4)
    keywords.index((corpus if any(corpus) else [[0]] * max(len(chunks), 1), vocabulary), show_progress=False)
    return keywords

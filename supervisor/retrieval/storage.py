"""An index on disk. Each build is a folder that never changes; the file `current` names the one in use."""

import hashlib
import json
import os
import shutil
import uuid
from dataclasses import astuple, dataclass
from pathlib import Path

import faiss
import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

from supervisor.caller import Access
from supervisor.errors import NewerFormat
from supervisor.retrieval.chunking import Chunk
from supervisor.retrieval.keywords import Keywords

FORMAT = 1  # raise it when an earlier release could no longer open a build
StoredVectors = NDArray[np.float16]
DAMAGE = (OSError, ValueError, LookupError, TypeError, RuntimeError, EOFError)  # what reading a broken build raises


class Source(BaseModel):
    digest: str
    problems: list[str] = []


class Manifest(BaseModel):
    format: int = FORMAT
    encoder: str
    reader: str = ""
    """The fingerprint of the code that read the files."""
    embedded: str = ""
    """A hash of the texts that the vectors stand for, in their order."""
    access: Access
    sources: dict[str, Source]
    checksums: dict[str, str] = {}
    """Of the build's other files."""


@dataclass(frozen=True)
class Contents:
    chunks: list[Chunk]
    vectors: StoredVectors
    """For each chunk in turn, the rows of `Chunk.embedded`."""
    nearest: faiss.Index
    keywords: Keywords


def current_build(home: Path) -> Path:
    return home / (home / "current").read_text()


def read_manifest(build: Path) -> Manifest:
    stored = json.loads((build / "manifest.json").read_bytes())
    if stored["format"] > FORMAT:
        raise NewerFormat(f"{build.parent} was built by a later release. Upgrade, or delete that folder.")
    manifest = Manifest.model_validate(stored)
    if manifest.format < FORMAT or manifest.checksums != _checksums(build):
        raise ValueError(f"{build} is damaged or out of date")
    return manifest


def read_contents(build: Path) -> Contents:
    with (build / "chunks.jsonl").open("rb") as lines:
        chunks = [Chunk(*json.loads(line)) for line in lines]
    return Contents(
        chunks,
        np.asarray(np.load(build / "vectors.npy", mmap_mode="r", allow_pickle=False)),
        faiss.deserialize_index(np.fromfile(build / "nearest.faiss", np.uint8)),
        Keywords.load(build / "keywords"),
    )


def publish(home: Path, manifest: Manifest, contents: Contents) -> None:
    """Call it with the index's lock held. Until the rename, readers see the old build whole."""
    build = home / f"build-{uuid.uuid4().hex[:12]}"
    build.mkdir()
    with (build / "chunks.jsonl").open("w", encoding="ascii") as lines:
        lines.writelines(json.dumps(astuple(chunk)) + "\n" for chunk in contents.chunks)
    np.save(build / "vectors.npy", contents.vectors, allow_pickle=False)
    faiss.serialize_index(contents.nearest).tofile(build / "nearest.faiss")
    contents.keywords.save(build / "keywords")
    sealed = manifest.model_copy(update={"checksums": _checksums(build)})
    (build / "manifest.json").write_text(sealed.model_dump_json(), "utf-8")
    (build / "current").write_text(build.name)
    for file in filter(Path.is_file, build.rglob("*")):
        with file.open("r+b") as written:
            os.fsync(written.fileno())
    (build / "current").replace(home / "current")
    for other in home.glob("build-*"):
        if other != build:
            shutil.rmtree(other, ignore_errors=True)


def _checksums(build: Path) -> dict[str, str]:
    files = (file for file in build.rglob("*") if file.is_file() and file.name != "manifest.json")
    return {file.relative_to(build).as_posix(): _checksum(file) for file in files}


def _checksum(file: Path) -> str:
    with file.open("rb") as stored:
        return hashlib.file_digest(stored, "sha256").hexdigest()

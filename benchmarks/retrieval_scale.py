"""Time, memory and recall of search as an index grows.

python benchmarks/retrieval_scale.py SQUAD.json... [--chunks 10000 100000] [--scratch FOLDER]

Each chunk is two neighbouring sentences of the given articles and one drawn at random; the questions are theirs.
Embedding 100,000 chunks takes about an hour on one core, so each real sentence is embedded once and the chunks' vectors
are made from those, with noise so that no two are alike. Everything else, and each question's vector, is the product's.
"""

import argparse
import json
import multiprocessing
import random
import re
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import faiss
import numpy as np

from supervisor.caller import Caller
from supervisor.encoder import Encoder, Vectors
from supervisor.retrieval import storage
from supervisor.retrieval.library import Library
from supervisor.retrieval.nearest import NEAREST_VECTORS
from supervisor.retrieval.query import QueryReader
from supervisor.retrieval.ranking import Index
from supervisor.retrieval.words import SearchWords, sentences
from supervisor.settings import load_settings
from supervisor.workspace.indexes import IndexSpec

CHUNKS_IN_A_FILE = 100
NOISE = 0.5  # against a vector of length 1: two copies of a sentence then have a cosine of 0.8
QUESTIONS = 300
SETTINGS = load_settings()


class MixingEncoder(Encoder):
    """Gives a text the mean vector of the real sentences in it, plus noise."""

    def __init__(self, scratch: Path) -> None:
        super().__init__(SETTINGS.search_model, SETTINGS.cache_dir, lazy=True)
        texts = json.loads((scratch / "sentences.json").read_bytes())
        self.known = dict(zip(texts, np.load(scratch / "sentences.npy"), strict=True))
        self.noise = np.random.default_rng(0)

    def encode(self, texts: Sequence[str], advance: Callable[[int], object] | None = None) -> Vectors:
        vectors = self.noise.standard_normal((len(texts), self.dimensions), np.float32) * NOISE / self.dimensions**0.5
        for vector, text in zip(vectors, texts, strict=True):
            parts = [part.strip() for part in sentences(re.sub(r"^Part [\d-]+: ", "", text))]
            if real := [self.known[part] for part in parts if part in self.known]:
                vector += np.sum(real, axis=0) / np.linalg.norm(np.sum(real, axis=0))
        if advance:
            advance(len(texts))
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def prepare(files: list[Path], scratch: Path) -> None:
    texts, questions = [], []
    for file in files:
        paragraphs = [p for article in json.loads(file.read_bytes())["data"] for p in article["paragraphs"]]
        texts += [part.strip() for p in paragraphs for part in sentences(p["context"]) if part.strip().endswith(".")]
        asked = [entry["question"] for p in paragraphs for entry in p["qas"]]
        questions += random.Random(0).sample(asked, QUESTIONS // len(files))
    (scratch / "sentences.json").write_text(json.dumps(texts))
    (scratch / "questions.json").write_text(json.dumps(questions))
    np.save(scratch / "sentences.npy", Encoder(SETTINGS.search_model, SETTINGS.cache_dir).encode(texts))


def library(folder: Path, encoder: Encoder) -> Library:
    return Library(folder, {"pages": IndexSpec(access="public")}, folder / "data", encoder)


def megabytes(figure: str) -> int:
    """From Linux: VmRSS is the memory held now, VmHWM its peak."""
    return int(Path("/proc/self/status").read_text().split(f"{figure}:")[1].split()[0]) // 1024


def build(scratch: Path, folder: Path, chunks: int) -> str:
    texts, draw = json.loads((scratch / "sentences.json").read_bytes()), random.Random(0)
    (folder / "pages").mkdir()
    for file in range(chunks // CHUNKS_IN_A_FILE):
        starts = [draw.randrange(len(texts) - 1) for _ in range(CHUNKS_IN_A_FILE)]
        parts = [f"## Part {file}-{n}\n{texts[a]} {texts[a + 1]} {draw.choice(texts)}" for n, a in enumerate(starts)]
        (folder / f"pages/{file}.md").write_text("\n\n".join(parts), "utf-8")
    pages = library(folder, MixingEncoder(scratch))
    started = time.process_time()
    report = pages.build()
    seconds = time.process_time() - started
    disk = sum(file.stat().st_size for file in (folder / "data").rglob("*")) // 2**20
    peak = megabytes("VmHWM")
    return f"build, less embedding {report.embedded} texts: {seconds:.0f} s, peak {peak} MB, disk {disk} MB"


def search(scratch: Path, folder: Path) -> str:
    questions = json.loads((scratch / "questions.json").read_bytes())
    encoder = Encoder(SETTINGS.search_model, SETTINGS.cache_dir)
    pages, before = library(folder, encoder), megabytes("VmRSS")
    milliseconds = []
    for question in ["opens the index", *questions]:
        started = time.process_time()
        pages.search(question, Caller("benchmark"), limit=10)
        milliseconds.append(1000 * (time.process_time() - started))
    median, slow = np.percentile(milliseconds[1:], [50, 95])
    return (
        f"open {milliseconds[0] / 1000:.1f} s; search median {median:.1f} ms, 95th percentile {slow:.1f} ms; "
        f"{megabytes('VmRSS') - before} MB beside the encoder's {before}"
    )


def recall(scratch: Path, folder: Path) -> str:
    reader = QueryReader(Encoder(SETTINGS.search_model, SETTINGS.cache_dir), words := SearchWords())
    queries = [reader.read(question) for question in json.loads((scratch / "questions.json").read_bytes())]
    stored = storage.read_contents(storage.current_build(folder / "data/indexes/pages"))
    flat = faiss.IndexFlatIP(stored.vectors.shape[1])
    flat.add(stored.vectors.astype(np.float32))
    asked = np.array([query.vector for query in queries])
    found, nearest = stored.nearest.search(asked, NEAREST_VECTORS)[1], flat.search(asked, 10)[1]
    of_vectors = np.mean([np.isin(true, candidates) for true, candidates in zip(nearest, found, strict=True)])
    indexes = Index(stored, words), Index(storage.Contents(stored.chunks, stored.vectors, flat, stored.keywords), words)
    tens = [[{id(hit.chunk) for hit in index.hits(query, 10)[:10]} for index in indexes] for query in queries]
    of_results = np.mean([len(approximate & exact) / 10 for approximate, exact in tens])
    return f"{len(stored.chunks)} chunks; recall@10 of results {of_results:.3f}, of nearest vectors {of_vectors:.3f}"


def change(folder: Path) -> str:
    pages = library(folder, Encoder(SETTINGS.search_model, SETTINGS.cache_dir))
    started = time.process_time()
    pages.build()
    unchanged = time.process_time()
    with (folder / "pages/0.md").open("a") as file:
        file.write("\n\n## Lighthouses\nThe keeper lights the lamp at dusk.")
    embedded = pages.build().embedded
    seconds = time.process_time() - unchanged
    return f"nothing changed {unchanged - started:.1f} s; one file changed {seconds:.1f} s, {embedded} texts embedded"


def apart(step: Callable[..., str], *arguments: Any) -> None:
    """In a process of its own, so that its peak memory is its own."""
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        print(" ", pool.apply(step, arguments), flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", help="files in SQuAD's format")
    parser.add_argument("--chunks", type=int, nargs="+", default=[10_000, 100_000])
    parser.add_argument("--scratch", type=Path, help="keeps the sentences' vectors between runs")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        shared = options.scratch or Path(temporary)
        shared.mkdir(exist_ok=True)
        if not (shared / "sentences.npy").exists():
            with multiprocessing.get_context("spawn").Pool(1) as worker:
                worker.apply(prepare, (options.files, shared))
        for size in options.chunks:
            print(f"{size:,} chunks (times are CPU time)", flush=True)
            place = Path(temporary) / str(size)
            place.mkdir()
            apart(build, shared, place, size)
            apart(search, shared, place)
            apart(recall, shared, place)
            apart(change, place)

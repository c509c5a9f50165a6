"""How often search finds the right passage and answers cite it, beside dense search alone.

python benchmarks/retrieval_quality.py [--squad FILE.json]... [--basecamp FOLDER] [--scratch FOLDER]

The encoder and the reranker are the configured ones. Give --scratch to keep the embeddings between runs.
"""

import argparse
import json
import random
import shutil
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from supervisor.caller import Caller
from supervisor.encoder import Encoder
from supervisor.encoder.reranker import Reranker
from supervisor.retrieval import storage
from supervisor.retrieval.library import Library
from supervisor.retrieval.passage import Passage
from supervisor.retrieval.words import written_in
from supervisor.settings import load_settings
from supervisor.workspace.indexes import IndexSpec

PROJECT = Path(__file__).parent.parent
QUESTIONS = PROJECT / "tests/retrieval"
ANYONE = Caller("benchmark")


@dataclass(frozen=True)
class Case:
    question: str
    marks: list[str]
    """The right passage's document, or words that it holds. Empty where the documents do not say."""

    @property
    def language(self) -> str:
        return "ko" if written_in(self.question, "ko") else "en"

    def among(self, passages: list[Passage]) -> bool:
        return any(mark == p.document or mark in p.text for p in passages for mark in self.marks)


def listed(name: str) -> list[Case]:
    lines = [line.split("|") for line in (QUESTIONS / name).read_text("utf-8").splitlines() if line[0] != "#"]
    return [Case(question.strip(), marks.strip().split(" / ") if marks.strip() else []) for question, marks in lines]


def squad(file: Path, folder: Path) -> list[Case]:
    """A paragraph to a document. Every fifth article is left out, so that its questions have no answer."""
    known, unknown = [], []
    for a, article in enumerate(json.loads(file.read_bytes())["data"]):
        for p, paragraph in enumerate(article["paragraphs"]):
            questions = [entry["question"] for entry in paragraph["qas"]]
            if a % 5 == 4:
                unknown += [Case(question, []) for question in questions]
            else:
                (folder / f"{a}-{p}.md").write_text(paragraph["context"], "utf-8")
                known += [Case(question, [f"{folder.name}/{a}-{p}.md"]) for question in questions]
    draw = random.Random(1).sample
    return draw(known, min(1500, len(known))) + draw(unknown, min(500, len(unknown)))


def collections(options: argparse.Namespace, root: Path) -> Iterator[tuple[str, str, list[Case]]]:
    """Writes each index's folder, and gives a label, the index's name and its cases."""
    shutil.copytree(PROJECT / "indexes/policies", root / "shop")
    yield "sample shop, tuning", "shop", listed("questions_tuning.txt")
    yield "sample shop, held out", "shop", listed("questions_held_out.txt")
    (root / "staff").mkdir()
    shutil.copy(QUESTIONS / "staff_faq.csv", root / "staff")
    yield "staff FAQ sheet", "staff", listed("questions_staff.txt")
    if options.basecamp:
        shutil.copytree(options.basecamp, root / "basecamp")
        yield "Basecamp", "basecamp", listed("questions_basecamp.txt")
    for file in options.squad:
        (root / file.stem).mkdir()
        yield file.stem, file.stem, squad(file, root / file.stem)


def dense_first(cases: list[Case], home: Path, encoder: Encoder) -> list[bool]:
    """The usual baseline: one vector for each chunk, among those in the question's language."""
    contents = storage.read_contents(storage.current_build(home))
    wholes = contents.vectors[np.cumsum([0, *(chunk.vector_count for chunk in contents.chunks)])[:-1]]
    scores = encoder.encode([encoder.query_prompt + case.question for case in cases]) @ wholes.astype(np.float32).T
    own = {language: [written_in(chunk.text, language) for chunk in contents.chunks] for language in ("en", "ko")}
    best = [contents.chunks[np.argmax(row + own[case.language])] for case, row in zip(cases, scores, strict=True)]
    return [case.among([chunk.passage(0)]) for case, chunk in zip(cases, best, strict=True)]


def measure(library: Library, name: str, cases: list[Case]) -> dict[str, list[bool]]:
    figures: dict[str, list[bool]] = {
        key: [] for key in ("first", "in five", "cited", "wrong", "for a model", "declined")
    }
    for case in cases:
        answer = library.answer(case.question, ANYONE, among=[name], language=case.language)
        if not case.marks:
            figures["declined"].append(answer is None)
            continue
        found = library.search(case.question, ANYONE, among=[name], language=case.language)
        figures["first"].append(case.among(found[:1]))
        figures["in five"].append(case.among(found))
        figures["cited"].append(answer is not None and case.among(answer.passages))
        context = library.context(case.question, ANYONE, among=[name], language=case.language)
        figures["for a model"].append(case.among(context))
        figures["wrong"].append(answer is not None and not case.among(answer.passages))
    return figures


def main(options: argparse.Namespace, scratch: Path) -> None:
    settings = load_settings()
    encoder = Encoder(settings.encoder, settings.cache_dir)
    reranker = Reranker(settings.reranker, settings.cache_dir) if settings.reranker else None
    with tempfile.TemporaryDirectory() as root:
        for label, name, cases in collections(options, Path(root)):
            library = Library(Path(root), {name: IndexSpec(access="public")}, scratch / name, encoder, reranker)
            library.build()
            known = [case for case in cases if case.marks]
            figures = {"dense first": dense_first(known, scratch / name / "indexes" / name, encoder)}
            figures |= measure(library, name, cases)
            shares = (f"{figure} {np.mean(values):.1%}" for figure, values in figures.items() if values)
            print(f"{label} ({len(known)} + {len(cases) - len(known)}): {', '.join(shares)}", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--squad", type=Path, action="append", default=[], help="a file in SQuAD's format")
    parser.add_argument("--basecamp", type=Path, help="a folder with Basecamp's policies")
    parser.add_argument("--scratch", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        main(arguments, arguments.scratch or Path(temporary))

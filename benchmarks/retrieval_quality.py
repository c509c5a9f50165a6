"""How often search finds the right passage, answers cite it, and a question with no answer is declined.

python benchmarks/retrieval_quality.py [--faqs FOLDER] [--squad FILE.json]... [--basecamp FOLDER] [--scratch FOLDER]

The sets in benchmarks/faqs/ are model-written and model-labelled. --faqs measures another folder of such files alone.
The encoders and the reranker are the configured ones. Give --scratch to keep the embeddings between runs.
"""

import argparse
import csv
import json
import random
import shutil
import tempfile
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from supervisor.caller import Caller
from supervisor.encoder import Encoder
from supervisor.encoder.reranker import Reranker
from supervisor.encoder.search import search_encoder
from supervisor.languages import Words
from supervisor.retrieval.library import Library
from supervisor.retrieval.passage import Passage
from supervisor.retrieval.words import written_in
from supervisor.settings import load_settings
from supervisor.workspace.indexes import IndexSpec

PROJECT = Path(__file__).parent.parent
QUESTIONS = PROJECT / "tests/retrieval"
ANYONE = Caller("benchmark")
FIGURES = ("first", "in five", "cited", "offered", "wrong", "declined")


@dataclass(frozen=True)
class Case:
    question: str
    marks: list[str]
    """The right passage's document or heading or, `by_words`, words that it holds. Empty if there is none."""
    language: str
    by_words: bool = False

    def among(self, passages: list[Passage]) -> bool:
        return any(
            mark in (p.document, p.section) or (self.by_words and mark in p.text)
            for p in passages
            for mark in self.marks
        )


def listed(name: str) -> list[Case]:
    lines = [line.split("|") for line in (QUESTIONS / name).read_text("utf-8").splitlines() if line[0] != "#"]
    return [
        Case(question.strip(), marks.strip().split(" / ") if marks.strip() else [], by_script(question), by_words=True)
        for question, marks in lines
    ]


def by_script(question: str) -> str:
    return "ko" if written_in(question, "ko") else "en"


def faq(file: Path, folder: Path) -> list[Case]:
    """As the sheet that a team would keep."""
    given = json.loads(file.read_bytes())
    folder.mkdir()
    with (folder / "faq.csv").open("w", encoding="utf-8", newline="") as sheet:
        csv.writer(sheet).writerows([("question", "answer"), *((e["question"], e["answer"]) for e in given["entries"])])
    headings = {entry["id"]: [entry["question"]] for entry in given["entries"]} | {None: []}
    return [Case(asked["text"], headings[asked["entry"]], given["language"]) for asked in given["questions"]]


def squad(file: Path, folder: Path) -> list[Case]:
    """A paragraph to a document. Every fifth article is left out, so that its questions have no answer."""
    known, unknown = [], []
    for a, article in enumerate(json.loads(file.read_bytes())["data"]):
        for p, paragraph in enumerate(article["paragraphs"]):
            questions = [entry["question"] for entry in paragraph["qas"]]
            if a % 5 == 4:
                unknown += [Case(question, [], by_script(question)) for question in questions]
            else:
                (folder / f"{a}-{p}.md").write_text(paragraph["context"], "utf-8")
                known += [Case(question, [f"{folder.name}/{a}-{p}.md"], by_script(question)) for question in questions]
    draw = random.Random(1).sample
    return draw(known, min(1500, len(known))) + draw(unknown, min(500, len(unknown)))


def collections(options: argparse.Namespace, root: Path) -> Iterator[tuple[str, str, list[Case]]]:
    """Writes each index's folder, and gives a label, the index's name and its cases."""
    for file in sorted((options.faqs or PROJECT / "benchmarks/faqs").glob("*.json")):
        yield f"FAQ {file.stem}", file.stem, faq(file, root / file.stem)
    if options.faqs:
        return
    shutil.copytree(PROJECT / "indexes/policies", root / "shop")
    yield "sample shop, first set", "shop", listed("questions_tuning.txt")
    yield "sample shop, second set", "shop", listed("questions_held_out.txt")
    yield "sample shop, plain questions", "shop", listed("questions_plain.txt")
    (root / "staff").mkdir()
    shutil.copy(QUESTIONS / "staff_faq.csv", root / "staff")
    yield "staff FAQ sheet", "staff", listed("questions_staff.txt")
    if options.basecamp:
        shutil.copytree(options.basecamp, root / "basecamp")
        yield "Basecamp", "basecamp", listed("questions_basecamp.txt")
    for file in options.squad:
        (root / file.stem).mkdir()
        yield file.stem, file.stem, squad(file, root / file.stem)


def measure(library: Library, name: str, cases: list[Case]) -> dict[str, list[bool]]:
    figures: dict[str, list[bool]] = {key: [] for key in FIGURES}
    for case in cases:
        answer = library.answer(case.question, ANYONE, index=name, language=case.language)
        if not case.marks:
            figures["declined"].append(not answer.text)
            continue
        found = library.search(case.question, ANYONE, among=[name], language=case.language)
        figures["first"].append(case.among(found[:1]))
        figures["in five"].append(case.among(found))
        figures["cited"].append(case.among(answer.passages))
        figures["offered"].append(case.among(list(answer.nearest.values())))
        figures["wrong"].append(bool(answer.text) and not case.among(answer.passages))
    return figures


def report(label: str, figures: dict[str, list[bool]]) -> None:
    shares = (f"{figure} {np.mean(values):.1%}" for figure, values in figures.items() if values)
    print(f"{label} ({len(figures['first'])} + {len(figures['declined'])}): {', '.join(shares)}", flush=True)


def main(options: argparse.Namespace, scratch: Path) -> None:
    settings = load_settings()
    searcher, encoder = search_encoder(settings), Encoder(settings.encoder, settings.cache_dir)
    reranker = Reranker(settings.reranker, settings.cache_dir) if settings.reranker else None
    pooled: dict[str, dict[str, list[bool]]] = defaultdict(lambda: {key: [] for key in FIGURES})
    with tempfile.TemporaryDirectory() as root:
        for label, name, cases in collections(options, Path(root)):
            specs, words = {name: IndexSpec(access="public")}, Words(["de"]) if cases[0].language == "de" else None
            library = Library(Path(root), specs, scratch / name, searcher, reranker, words, encoder)
            library.build()
            report(label, figures := measure(library, name, cases))
            for pool in (f"FAQs in {cases[0].language}", "all FAQs") if label.startswith("FAQ") else ():
                pooled[pool] = {key: pooled[pool][key] + figures[key] for key in FIGURES}
    for label, figures in sorted(pooled.items()):
        report(label, figures)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faqs", type=Path, help="a folder of files like those in benchmarks/faqs/")
    parser.add_argument("--squad", type=Path, action="append", default=[], help="a file in SQuAD's format")
    parser.add_argument("--basecamp", type=Path, help="a folder with Basecamp's policies")
    parser.add_argument("--scratch", type=Path)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        main(arguments, arguments.scratch or Path(temporary))

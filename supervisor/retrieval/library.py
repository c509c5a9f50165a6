"""Every index of a workspace: building, searching and answering."""

import shutil
import threading
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from supervisor.caller import Access, Caller
from supervisor.encoder import Encoder
from supervisor.encoder.reranker import Reranker
from supervisor.errors import NewerFormat, SetupError, ToolFailed
from supervisor.languages import Words
from supervisor.languages.text import stems
from supervisor.retrieval import storage
from supervisor.retrieval.answering import CONTEXT_PASSAGES, answer_from, quoted_whole
from supervisor.retrieval.building import BuildReport, update_index
from supervisor.retrieval.passage import Answer, Focus, Passage
from supervisor.retrieval.query import QueryReader
from supervisor.retrieval.ranking import Hit, Index
from supervisor.retrieval.second_opinion import SecondOpinion, at_its_worst
from supervisor.retrieval.sureness import Judge
from supervisor.retrieval.words import SearchWords
from supervisor.workspace.indexes import IndexSpec

RERANKED = 10
OTHER_SCRIPT_PENALTY = 0.25


@dataclass(frozen=True)
class Opened:
    build: Path
    access: Access
    index: Index


class Library:
    """Safe to call from several threads, and several processes may share `data_dir`. Calls block."""

    def __init__(
        self,
        root: Path,
        specs: Mapping[str, IndexSpec],
        data_dir: Path,
        encoder: Encoder,
        reranker: Reranker | None = None,
        words: Words | None = None,
        second_opinion: Encoder | None = None,
    ) -> None:
        self._root, self._specs, self._home = root, specs, data_dir / "indexes"
        self._encoder, self._reranker = encoder, reranker
        self._words = SearchWords(words)
        self._queries = QueryReader(encoder, self._words)
        self._second_opinion = SecondOpinion(second_opinion or encoder, self._words)
        self._judge = Judge(self._second_opinion)
        self._opened: dict[str, Opened] = {}
        self._opening = {name: threading.Lock() for name in specs}

    def build(self) -> BuildReport:
        """Brings every index up to date, and forgets those that the workspace no longer has."""
        report = BuildReport()
        for name in self._specs:
            self.update(name, report)
        for pointer in list(self._home.glob("*/current")):
            if pointer.parent.name not in self._specs:
                shutil.rmtree(pointer.parent, ignore_errors=True)
        return report

    def update(self, name: str, report: BuildReport | None = None) -> BuildReport:
        """From its files, and the pages that the last visit left. No site is contacted."""
        report = report or BuildReport()
        try:
            update_index(self._root / name, self._specs[name], self.home(name), self._encoder, self._words, report)
        except OSError as error:
            raise SetupError(f"The index could not be written to {self._home}: {error}") from error
        return report

    def open(self) -> None:
        """Spares the next search the wait for a large index. What is wrong with one is left for that search to say."""
        for name in self._specs:
            with suppress(ToolFailed):
                self._current(name)

    def home(self, name: str) -> Path:
        return self._home / name

    def search(
        self,
        query: str,
        caller: Caller,
        *,
        limit: int = 5,
        among: Collection[str] | None = None,
        language: str | None = None,
    ) -> list[Passage]:
        """Best first, from the indexes that the caller may read. Passages in `language` are preferred."""
        indexes = self._readable(caller, self._specs if among is None else among)
        hits = self._read_again(query, indexes, self._hits(query, indexes, limit))
        if language:
            hits = [
                hit
                if self._words.is_in(hit.chunk.text, language)
                else replace(hit, score=hit.score - OTHER_SCRIPT_PENALTY)
                for hit in hits
            ]
        return [hit.chunk.passage(hit.score) for hit in _best_first(hits)[:limit]]

    def answer(self, question: str, caller: Caller, *, index: str, language: str, focus: Focus | None = None) -> Answer:
        """It has no text where the documents do not surely say, or no longer have the passage that was picked."""
        indexes, focus = self._readable(caller, [index]), focus or Focus()
        if focus.picked:
            return quoted_whole(indexes[0].chunk(*focus.picked) if indexes else None)
        found = self._answer(question, indexes, self._specs[index], language, focus.about)
        bare = self._queries.questions_in(question)
        if found.text or not found.nearest or bare.strip() == question.strip():
            return found
        # The story around a question can blur the match, but it still says which passages may be meant.
        plain = self._answer(bare, indexes, self._specs[index], language, focus.about)
        return plain if plain.text and plain.passages[0].id in {p.id for p in found.nearest.values()} else found

    def _answer(
        self, question: str, indexes: list[Index], spec: IndexSpec, language: str, about: frozenset[str]
    ) -> Answer:
        def answers(hits: list[Hit]) -> bool:
            if spec.min_evidence:
                return hits[0].evidence >= spec.min_evidence
            return self._judge.answers(question, hits, len(indexes[0]))

        def answer_by(hits: list[Hit]) -> Answer:
            hits = [hit for hit in hits if not about or about & stems(f"{hit.chunk.heading} {hit.chunk.text}")]
            return answer_from(hits, language, self._words, answers)

        hits = self._hits(question, indexes, CONTEXT_PASSAGES)
        leader = next((hit for hit in hits if self._words.is_in(hit.chunk.text, language)), None)
        if leader and indexes[0].is_handbook and not self._reranker:
            # The second encoder is half the cost of a search. It is spared where it could hardly change the answer.
            clear = answer_by(_best_first(at_its_worst(leader, hits)))
            if [passage.id for passage in clear.passages] == [leader.chunk.passage(0).id]:
                return clear
        return answer_by(self._read_again(question, indexes, hits))

    def _hits(self, message: str, indexes: list[Index], limit: int) -> list[Hit]:
        if not message.strip() or not indexes:
            return []
        query = self._queries.read(message)
        return _best_first([hit for index in indexes for hit in index.hits(query, limit)])

    def _read_again(self, message: str, indexes: list[Index], hits: list[Hit]) -> list[Hit]:
        if all(index.is_handbook for index in indexes):  # few enough chunks to keep their second vectors
            hits = _best_first(self._second_opinion.rescored(message, hits))
        if self._reranker:
            best = hits[:RERANKED]
            relevance = self._reranker.relevance(message, [f"{h.chunk.heading}\n{h.chunk.text}" for h in best])
            hits[:RERANKED] = [replace(h, score=h.score + r) for h, r in zip(best, relevance, strict=True)]
        return _best_first(hits)

    def _readable(self, caller: Caller, among: Collection[str]) -> list[Index]:
        """Each index has its own term statistics, so not even a score tells of one that is closed to the caller."""
        if unknown := set(among) - self._specs.keys():
            raise ToolFailed(f"There is no index {min(unknown)}.")
        names = [name for name, spec in self._specs.items() if name in among and caller.may_use(spec.access)]
        # A build may be newer than the specs that this process started with, and its access narrower.
        return [opened.index for opened in map(self._current, names) if caller.may_use(opened.access)]

    def _current(self, name: str) -> Opened:
        try:
            with self._opening[name]:
                while True:
                    build = storage.current_build(self._home / name)
                    try:
                        if name not in self._opened or self._opened[name].build != build:
                            self._opened[name] = self._open(build)
                        return self._opened[name]
                    except storage.DAMAGE:
                        if build == storage.current_build(self._home / name):  # else it was replaced as we read
                            raise
        except (*storage.DAMAGE, NewerFormat) as error:
            raise ToolFailed(f"The index {name} cannot be read: {error}. Run `supervisor index`.") from error

    def _open(self, build: Path) -> Opened:
        manifest = storage.read_manifest(build)
        if manifest.encoder != self._encoder.fingerprint:
            raise ValueError(f"it was built with the encoder {manifest.encoder}, not {self._encoder.fingerprint}")
        return Opened(build, manifest.access, Index(storage.read_contents(build), self._words))


def _best_first(hits: list[Hit]) -> list[Hit]:
    return sorted(hits, key=lambda hit: -hit.score)

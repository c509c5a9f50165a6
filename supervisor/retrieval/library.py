"""Every index of a workspace: building, searching and answering."""

import threading
from collections.abc import Mapping
from pathlib import Path

from supervisor.caller import Caller
from supervisor.encoder import Encoder
from supervisor.encoder.reranker import Reranker
from supervisor.errors import NewerFormat, ToolFailed
from supervisor.retrieval import storage
from supervisor.retrieval.building import BuildReport, update_index
from supervisor.retrieval.passage import Answer, Passage
from supervisor.retrieval.ranking import Index
from supervisor.workspace.indexes import IndexSpec


class Library:
    """Safe to call from several threads, and several processes may share `data_dir`. Calls block."""

    def __init__(
        self,
        root: Path,
        specs: Mapping[str, IndexSpec],
        data_dir: Path,
        encoder: Encoder,
        reranker: Reranker | None = None,
    ) -> None:
        self._root, self._specs, self._home = root, specs, data_dir / "indexes"
        self._encoder, self._reranker = encoder, reranker
        self._open: dict[str, tuple[Path, Index]] = {}
        self._opening = threading.Lock()

    def build(self) -> BuildReport:
        report = BuildReport()
        for name in self._specs:
            update_index(self._root / name, self._home / name, self._encoder, report)
        return report

    def search(
        self, query: str, caller: Caller, *, limit: int = 5, index: str | None = None, language: str | None = None
    ) -> list[Passage]:
        names = [name for name, spec in self._specs.items() if index in (None, name) and caller.may_use(spec.access)]
        vector = self._encoder.encode([self._encoder.query_prompt + query])[0]
        found = [passage for name in names for passage in self._index(name).search(query, vector, limit)]
        return sorted(found, key=lambda passage: -passage.score)[:limit]

    def answer(self, question: str, caller: Caller, *, index: str, language: str) -> Answer | None:
        found = self.search(question, caller, limit=4, index=index, language=language)
        return Answer(found[0].text, found[:1], found) if found and found[0].score > 0.35 else None

    def _index(self, name: str) -> Index:
        try:
            build = storage.current_build(self._home / name)
            with self._opening:
                if name not in self._open or self._open[name][0] != build:
                    storage.read_manifest(build)
                    self._open[name] = build, Index(storage.read_contents(build))
                return self._open[name][1]
        except (*storage.DAMAGE, NewerFormat) as error:
            raise ToolFailed(f"The index {name} cannot be read ({error}). Run `supervisor index`.") from error

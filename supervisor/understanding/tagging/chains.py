"""A workspace's chains: from the cache, unless the examples, the encoder or the training code have changed."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

from supervisor.encoder import Encoder
from supervisor.encoder.bulk import in_batches, on_every_core
from supervisor.progress import progress_bars
from supervisor.understanding.tagging.chain import Chain
from supervisor.understanding.tagging.lessons import STOCK_LABELS, Lesson, labels_of, lessons_of, stock_lessons
from supervisor.understanding.tagging.pieces import Pieces, pieces_of
from supervisor.understanding.trained import trained_once
from supervisor.understanding.values.kinds import needs_tags
from supervisor.workspace import Workspace

CODE = [Path(__file__).with_name(f"{name}.py") for name in ("chain", "fitting", "heads", "pieces", "training")]


@dataclass(frozen=True)
class Chains:
    stock: dict[str, Chain]
    tools: dict[str, Chain]
    """Of those tools whose examples teach something."""


def trained_chains(workspace: Workspace, encoder: Encoder, cache_dir: Path, tools_in: Path | None = None) -> Chains:
    """`tools_in` takes the place of the cache for what the tools' examples teach."""
    stock_files = {name: stock_lessons(workspace.words, name) for name in STOCK_LABELS}
    tools = {name: tool for name, tool in workspace.tools.items() if needs_tags(tool)}
    lessons = {name: found for name, tool in tools.items() if (found := lessons_of(tool))}
    kinds = {name: labels_of(tools[name]) for name in lessons}

    def write_stock(file: Path) -> None:
        from supervisor.understanding.tagging.training import stock_chain

        trainings = {name: partial(stock_chain, labels=labels) for name, labels in STOCK_LABELS.items()}
        _save(file, _trained("Learning to find values", stock_files, trainings, encoder))

    def write_tools(file: Path) -> None:
        from supervisor.understanding.tagging.training import tool_chain

        trainings = {name: partial(tool_chain, kinds=kinds[name], spans=stock["spans"]) for name in lessons}
        _save(file, _trained("Learning the tools' values", lessons, trainings, encoder))

    stock_file = trained_once(cache_dir / "taggers", (encoder.fingerprint, stock_files), CODE, write_stock)
    stock = _load(stock_file)
    if not lessons:
        return Chains(stock, {})
    folder = (tools_in or cache_dir) / "taggers"
    return Chains(stock, _load(trained_once(folder, (stock_file.name, lessons, kinds), CODE, write_tools)))


def _trained(
    title: str, lessons: dict[str, list[Lesson]], trainings: dict[str, partial[Chain]], encoder: Encoder
) -> dict[str, Chain]:
    with progress_bars() as bars:
        task = bars.add_task(title, total=2 * sum(map(len, lessons.values())))

        def read(batch: list[str]) -> list[Pieces]:
            bars.advance(task, len(batch))
            return [pieces_of(text, tokens) for text, tokens in zip(batch, encoder.tokens_of(batch), strict=True)]

        def train(name: str) -> Chain:
            chain = trainings[name](lessons[name], [pieces[lesson.text] for lesson in lessons[name]])
            bars.advance(task, len(lessons[name]))
            return chain

        pieces = in_batches((lesson.text for each in lessons.values() for lesson in each), encoder, read)
        bars.update(task, completed=sum(map(len, lessons.values())))
        with on_every_core() as threads:
            return dict(zip(lessons, threads.map(train, lessons), strict=True))


def _save(file: Path, chains: dict[str, Chain]) -> None:
    arrays = {f"{name}.{part}": array for name, chain in chains.items() for part, array in vars(chain).items()}
    np.savez(file, **arrays)


def _load(file: Path) -> dict[str, Chain]:
    with np.load(file, allow_pickle=False) as arrays:
        names = {key.rpartition(".")[0] for key in arrays}
        return {name: Chain(arrays[f"{name}.weights"], arrays[f"{name}.steps"]) for name in names}

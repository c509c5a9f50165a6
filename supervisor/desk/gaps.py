"""Questions that were declined or got a thumb down, grouped by meaning: each group is a page to write.

They are read from their turns each time and nothing is stored, so an erased user's questions are gone at once.
"""

import asyncio
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

import numpy as np

from supervisor.conversations.turn import UNANSWERED, Turn
from supervisor.encoder.batching import BatchedEncoder
from supervisor.encoder.runtime import Vectors
from supervisor.store.records import Records

MOST_TURNS, READ_AT_ONCE = 1000, 100
ENCODED_AT_ONCE, ENCODED_CHARACTERS = 8, 300
SAME_MEANING = 0.5
"""The mean cosine between the questions of two groups at which they become one."""


@dataclass(frozen=True)
class Gap:
    turns: list[Turn]
    """Newest first."""
    wordings: list[Turn]
    """The newest turn for each way of putting it, the most typical first."""

    @property
    def asked(self) -> int:
        return conversations_in(self.turns)


class Gaps:
    def __init__(self, records: Records, encoder: BatchedEncoder) -> None:
        self._records, self._encoder, self._one_at_a_time = records, encoder, asyncio.Lock()
        self._vectors: dict[str, Vectors] = {}
        """By turn, so that only new questions are encoded."""

    async def since(self, start: datetime) -> tuple[list[Gap], bool]:
        """Most asked first, and whether older questions of the period were left out."""
        async with self._one_at_a_time:
            newest, is_cut = await self._newest()
            self._vectors = {turn.id: self._vectors[turn.id] for turn in newest if turn.id in self._vectors}
            turns = [turn for turn in newest if turn.created_at >= start]
            await self._encode([turn for turn in turns if turn.id not in self._vectors])
            gaps = await asyncio.to_thread(_grouped, turns, np.array([self._vectors[turn.id] for turn in turns]))
        return gaps, is_cut and len(turns) == len(newest)

    async def _newest(self) -> tuple[list[Turn], bool]:
        turns, cursor = list[Turn](), None
        for _ in range(MOST_TURNS // READ_AT_ONCE):
            found, cursor = await self._records.page(Turn, UNANSWERED, limit=READ_AT_ONCE, cursor=cursor)
            turns += [turn for turn in found if turn.is_unanswered]
            if not cursor:
                break
            await asyncio.sleep(0)  # the embedded store reads on the event loop
        return turns, bool(cursor)

    async def _encode(self, turns: list[Turn]) -> None:
        """A few at a time, since customers' messages wait in the same queue."""
        for start in range(0, len(turns), ENCODED_AT_ONCE):
            batch = turns[start : start + ENCODED_AT_ONCE]
            vectors = await asyncio.gather(*(self._encoder.encode(_wording(t)[:ENCODED_CHARACTERS]) for t in batch))
            self._vectors |= {turn.id: vector for turn, vector in zip(batch, vectors, strict=True)}


def conversations_in(turns: Iterable[Turn]) -> int:
    """A customer who rewords a question three times has asked it once."""
    return len({turn.conversation_id for turn in turns})


def group_numbers(vectors: Vectors) -> list[int]:
    from scipy.cluster.hierarchy import fcluster, linkage

    if len(vectors) < 2:
        return [1] * len(vectors)
    distances = np.maximum(1 - vectors @ vectors.T, 0)[np.triu_indices(len(vectors), 1)]
    return list(fcluster(linkage(distances, "average"), 1 - SAME_MEANING, "distance"))


def _grouped(turns: list[Turn], vectors: Vectors) -> list[Gap]:
    groups: dict[int, list[int]] = {}
    for row, number in enumerate(group_numbers(vectors)):
        groups.setdefault(number, []).append(row)
    gaps = [_gap([turns[row] for row in rows], vectors[rows]) for rows in groups.values()]
    return sorted(gaps, key=lambda gap: -gap.asked)  # of those asked as often, the latest stays first


def _gap(turns: list[Turn], vectors: Vectors) -> Gap:
    wordings = list(map(_wording, turns))
    times, closeness = Counter(wordings), vectors @ vectors.mean(axis=0)
    newest = {wording: row for row, wording in reversed(list(enumerate(wordings)))}
    languages = Counter(turn.language for turn in turns)
    rows = sorted(
        newest.values(), key=lambda row: (-languages[turns[row].language], -times[wordings[row]], -closeness[row])
    )
    return Gap(turns, [turns[row] for row in rows])


def _wording(turn: Turn) -> str:
    return " ".join(turn.message.lower().split())

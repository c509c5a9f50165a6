"""Whether the best passage answers a question, and is not only on its topic."""

import math

import numpy as np

from supervisor.retrieval.chunking import Chunk
from supervisor.retrieval.excerpts import QUESTION_MARKS, heading_of
from supervisor.retrieval.ranking import Hit
from supervisor.retrieval.second_opinion import SecondOpinion

SURE = 0.66
# A logistic regression on the development sets that docs/knowledge.md names. WHOLE_TOPIC was set by hand.
BASE, SIMILARITY, COVERAGE, MARGIN, WHOLE_TOPIC = -3.14, 2.35, 1.41, 4.23, 2.0
SECOND_OPINION, UNMATCHED_AMONG_MANY = 2.12, -4.7
WIDEST_MARGIN = 0.4
CHANCE = 0.25
"""What a passage on something else scores. It stands in for the rival that a tiny index lacks."""
FEW_CHUNKS, MANY_CHUNKS = 100, 700
"""The more there are, the better the best chance match."""
LONG_PROSE = 300
PROSE_COVERAGE = 0.15
PROSE_EVIDENCE = (0.57, 0.85)
"""Among few chunks, and among many."""


class Judge:
    def __init__(self, second_opinion: SecondOpinion) -> None:
        self._second_opinion = second_opinion

    def answers(self, question: str, hits: list[Hit], chunks: int) -> bool:
        """Of the first of the hits, in an index of so many chunks."""
        crowding = float(np.interp(math.log(chunks), np.log([FEW_CHUNKS, MANY_CHUNKS]), [0, 1]))
        return _is_a_detail_of(hits[0], crowding) or self._sureness(question, hits, crowding) >= SURE

    def _sureness(self, question: str, hits: list[Hit], crowding: float) -> float:
        best = hits[0]
        rival = next((hit for hit in hits[1:] if not _says_the_same(best.chunk, hit.chunk)), None)
        margin = best.match - (rival.match if rival else CHANCE)
        odds = (
            BASE
            + SIMILARITY * best.similarity
            + COVERAGE * best.coverage**2
            + MARGIN * math.sqrt(min(max(margin, 0), WIDEST_MARGIN))
            + (SECOND_OPINION + WHOLE_TOPIC * _covers_a_topic(best.chunk)) * self._second_opinion.of(question, best)
            + UNMATCHED_AMONG_MANY * crowding * max(1 - best.coverage, 0)
        )
        return 1 / (1 + math.exp(-odds))


def _is_a_detail_of(hit: Hit, crowding: float) -> bool:
    """Long text under no heading is found by the question's own words, and has no title to offer in its place."""
    is_prose = not heading_of(hit.chunk) and len(hit.chunk.text) >= LONG_PROSE
    bar = float(np.interp(crowding, [0, 1], PROSE_EVIDENCE))
    return is_prose and hit.coverage >= PROSE_COVERAGE and hit.evidence >= bar


def _covers_a_topic(chunk: Chunk) -> bool:
    """Such a section answers many questions. An FAQ's entry answers one, and what only comes near it is a miss."""
    return bool(chunk.section and not chunk.section.endswith(QUESTION_MARKS)) and len(chunk.sentences) > 2


def _says_the_same(best: Chunk, other: Chunk) -> bool:
    """A copy on another page is no rival. The same "Yes." under another question is."""
    return (best.text, heading_of(best)) == (other.text, heading_of(other))

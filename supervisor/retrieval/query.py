"""A customer's message, as the indexes are asked it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from supervisor.encoder import Encoder, Vectors
from supervisor.languages.folder import BASE, engine_folder
from supervisor.retrieval.words import SearchWords, sentences

BACKSTORY_WEIGHT = 0.3
"""The most that one term of the story weighs against one of the question, and all of them against all."""
UNRELATED: list[str] = engine_folder(BASE).data("documents")["unrelated"]


@dataclass(frozen=True)
class Query:
    terms: dict[str, float]
    """Each with its weight."""
    vector: Vectors
    unrelated: float
    """The cosine that this encoder gives to texts with nothing in common."""

    def similarity(self, vectors: Vectors) -> Vectors:
        """0 for unrelated texts and 1 for equal ones, whichever the encoder."""
        return self.scaled(vectors @ self.vector)

    def scaled(self, cosines: Vectors) -> Vectors:
        return ((cosines - self.unrelated) / (1 - self.unrelated)).astype(np.float32)


class QueryReader:
    def __init__(self, encoder: Encoder, words: SearchWords) -> None:
        self._encoder, self._terms = encoder, words.terms

    @cached_property
    def _unrelated(self) -> float:
        encoder = self._encoder
        asked = encoder.encode([encoder.query_prompt + text for text in UNRELATED])
        stored = encoder.encode([encoder.document_prompt + text for text in UNRELATED])
        return float((asked @ stored.T)[~np.eye(len(UNRELATED), dtype=bool)].mean())

    def questions_in(self, message: str) -> str:
        """Its sentences with a question mark or, where those have nothing to search for, all of it."""
        questions = "".join(part for part in sentences(message) if part.rstrip().endswith(("?", "？")))
        return questions if self._terms(questions) else message

    def read(self, message: str) -> Query:
        """Sentences with a question mark count for more than the greeting and the story around them."""
        questions = self.questions_in(message)
        asked = dict.fromkeys(self._terms(questions), 1.0)
        story = [term for term in dict.fromkeys(self._terms(message)) if term not in asked]
        weights = asked | {term: BACKSTORY_WEIGHT * min(len(asked) / len(story), 1) for term in story}
        stands_alone = sum(bool(self._terms(word)) for word in questions.split()) > 1  # "And when is it due?" does not
        wordings = [*([message.strip()] if story else []), *([questions.strip()] if stands_alone or not story else [])]
        vector = self._encoder.encode([self._encoder.query_prompt + text for text in wordings]).sum(axis=0)
        return Query(weights, vector / np.linalg.norm(vector), self._unrelated)

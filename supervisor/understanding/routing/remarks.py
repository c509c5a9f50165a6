"""What a message does to the request in hand, whatever the business. It is learnt from each language's examples."""

from pathlib import Path
from typing import Literal, NamedTuple, cast

from supervisor.encoder import Encoder
from supervisor.languages import Words
from supervisor.understanding.routing.classifier import Classifier, trained_on
from supervisor.understanding.routing.examples import Example
from supervisor.understanding.routing.stock import stock_files
from supervisor.understanding.routing.weights import Weights
from supervisor.workspace.loading import read_examples

Kind = Literal[
    "agreeing",
    "declining",
    "hesitating",
    "outcome",
    "reason",
    "withdrawing",
    "restoring",
    "correcting",
    "closing",
    "other",
]
LIKELY, SURE = 0.55, 0.9


class Remark(NamedTuple):
    kind: Kind
    confidence: float

    @property
    def sure(self) -> bool:
        return self.confidence >= SURE


class Remarks:
    """No action runs on its word: what sounds like a yes only gets the question again."""

    def __init__(self, classifier: Classifier) -> None:
        self._classifier = classifier

    async def of(self, text: str) -> Remark:
        probabilities = await self._classifier.probabilities(text)
        best = int(probabilities.argmax())
        kind = self._classifier.labels[best] if probabilities[best] >= LIKELY else "other"
        return Remark(cast(Kind, kind), float(probabilities[best]))


def remark_weights(words: Words, encoder: Encoder, cache_dir: Path) -> Weights:
    files = stock_files(words, "remarks/*.txt")
    examples = [Example(text, file.stem, "example") for file in files for text in read_examples(file)]
    return trained_on(examples, encoder, cache_dir, "Training the dialogue")

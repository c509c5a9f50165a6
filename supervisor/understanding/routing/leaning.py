"""Whether a message leans on the reply before it, whatever the business. It is learnt from each language's examples."""

from pathlib import Path
from typing import NamedTuple

from supervisor.encoder import Encoder
from supervisor.understanding.routing.classifier import Classifier, trained_on
from supervisor.understanding.routing.examples import Example
from supervisor.understanding.routing.stock import stock_files
from supervisor.understanding.routing.weights import Weights
from supervisor.workspace import Workspace
from supervisor.workspace.loading import read_examples


class Leaning(NamedTuple):
    """Probabilities. What is left of 1 is that of a message that stands alone."""

    asking: float
    """It wants to know more."""
    answering: float
    """It gives an answer or an instruction."""

    @property
    def either(self) -> float:
        return self.asking + self.answering


class Leanings:
    def __init__(self, classifier: Classifier) -> None:
        self._classifier = classifier

    async def of(self, text: str) -> Leaning:
        found = dict(zip(self._classifier.labels, await self._classifier.probabilities(text), strict=True))
        return Leaning(*(float(found.get(kind, 0)) for kind in Leaning._fields))


def leaning_weights(workspace: Workspace, encoder: Encoder, cache_dir: Path) -> Weights | None:
    """Only remote agents need them: of every other agent, the desk knows what it asked and what it looked up."""
    if not any(agent.remote for agent in workspace.agents.values()):
        return None
    files = stock_files(workspace.words, "follow_ups/*.txt")
    examples = [Example(text, file.stem, "example") for file in files for text in read_examples(file)]
    return trained_on(examples, encoder, cache_dir, "Training the follow-ups")

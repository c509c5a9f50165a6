"""The words that only one remote agent's examples have.

Such an agent covers a whole department with a few examples, which the many stock ones outweigh in all but their nouns.
"""

from collections import Counter, defaultdict

import numpy as np

from supervisor.languages.text import normalised, stands_alone
from supervisor.understanding.routing.classifier import Probabilities
from supervisor.understanding.routing.examples import training_examples
from supervisor.workspace import Workspace

ODDS, MOST_COUNTED = 10, 2
"""What each such word multiplies its agent's odds by, and how many of them count."""
RARE = 3
"""How much more often the stock examples, which are some hundred times as many, may have it."""


class OwnWords:
    def __init__(self, workspace: Workspace, labels: list[str]) -> None:
        self._words, self._labels = workspace.words, labels
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for example in training_examples(workspace):
            counts["" if example.origin == "stock" else example.label].update(self._stems(example.text))
        stock = counts.pop("")
        spread = Counter(stem for stems in counts.values() for stem in stems)
        self._own = {
            label: {stem for stem, count in counts[label].items() if spread[stem] == 1 and stock[stem] <= RARE * count}
            for label in (f"agent:{name}" for name, agent in workspace.agents.items() if agent.remote)
        }

    def weighed(self, text: str, probabilities: Probabilities) -> Probabilities:
        stems = self._stems(text)
        found = [min(len(stems & self._own.get(label, set())), MOST_COUNTED) for label in self._labels]
        raised: Probabilities = probabilities * np.float32(ODDS) ** np.array(found, np.float32)
        raised /= raised.sum()
        return raised

    def _stems(self, text: str) -> set[str]:
        stems = self._words.stems(normalised(text))
        return {stem for stem in stems if len(stem) > (2 if stands_alone(stem) else 1) and not stem.isdigit()}

"""Tools and agents that the classifier takes for one another."""

from collections.abc import Iterator
from itertools import combinations

from supervisor.checks.findings import Finding, warning
from supervisor.understanding.routing.weights import Weights
from supervisor.workspace import Workspace

MIN_MISTAKES = 4
"""Both ways together. Fewer happen by chance where a tool has only a handful of examples."""
MIN_SHARE = 0.4


def confused_tools(workspace: Workspace, weights: Weights) -> Iterator[Finding]:
    """From each example's label as the classifier would give it, had that example been left out."""
    labels = [tuple(label.split(":")) for label in weights.labels.tolist()]
    counts = weights.confusion
    # A local agent's own examples are odds and ends, which are expected to lie close to its tools.
    remote = {("agent", name) for name, agent in workspace.agents.items() if agent.remote}
    for pair in combinations([n for n, label in enumerate(labels) if label[0] == "tool" or label in remote], 2):
        meant, taken = max(pair, pair[::-1], key=lambda way: counts[way] / max(counts[way[0]].sum(), 1))
        wrong, total = round(counts[meant, taken]), round(counts[meant].sum())
        if wrong + counts[taken, meant] >= MIN_MISTAKES and wrong >= MIN_SHARE * total:
            (kind, name), (_, other) = labels[meant], labels[taken]
            yield warning(
                (kind, name),
                (),
                f"the classifier confuses {name} with {other}, on {wrong} of its {total} examples and descriptions. "
                "Add examples that tell them apart, or merge them.",
            )

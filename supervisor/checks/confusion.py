"""Tools and agents that the classifier takes for one another."""

from collections.abc import Iterator
from itertools import combinations

from supervisor.checks.findings import Finding, warning
from supervisor.routing.weights import Weights

MIN_MISTAKES = 3
MIN_SHARE = 0.25


def confused_tools(weights: Weights) -> Iterator[Finding]:
    """From each example's label as the classifier would give it, had that example been left out."""
    labels = [tuple(label.split(":")) for label in weights.labels.tolist()]
    counts = weights.confusion
    for pair in combinations([n for n, label in enumerate(labels) if len(label) == 2], 2):
        meant, taken = max(pair, pair[::-1], key=lambda way: counts[way] / max(counts[way[0]].sum(), 1))
        wrong, total = round(counts[meant, taken]), round(counts[meant].sum())
        if wrong >= MIN_MISTAKES and wrong >= MIN_SHARE * total:
            (kind, name), (_, other) = labels[meant], labels[taken]
            yield warning(
                (kind, name),
                (),
                f"the classifier confuses {name} with {other}, on {wrong} of its {total} examples and descriptions. "
                "Add examples that tell them apart, or merge them.",
            )

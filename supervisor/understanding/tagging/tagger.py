"""Tags a message for one tool. All the readings of a turn share one pass of the encoder."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from supervisor.encoder.batching import BatchedEncoder
from supervisor.gate.context import CallContext
from supervisor.understanding.tagging.chain import lawful_steps
from supervisor.understanding.tagging.chains import Chains
from supervisor.understanding.tagging.heads import Mark, Tags, by_stock, prior_scores, tagged
from supervisor.understanding.tagging.lessons import NO_ONES, labels_of
from supervisor.understanding.tagging.pieces import Pieces, part_of, pieces_of
from supervisor.workspace.tools import Tool

LONGEST = 2000
"""Characters. What stands after them is not tagged."""


class Hint(NamedTuple):
    """What is known of some words apart from the tagger: how much likelier they make these parameters."""

    start: int
    end: int
    names: Sequence[str]
    weight: float


class Tagger:
    def __init__(self, chains: Chains, encoder: BatchedEncoder) -> None:
        self._chains, self._encoder = chains, encoder

    async def pieces(self, text: str, context: CallContext) -> Pieces:
        text, message = text[:LONGEST], context.words[:LONGEST]
        whole = message if text in message else text
        if whole not in context.tokens:
            async with context.budget.timeout():
                context.tokens[whole] = await self._encoder.tokens_of(whole)
        start = whole.index(text)
        return pieces_of(text, part_of(context.tokens[whole], start, start + len(text)))

    def tags(self, tool: Tool, pieces: Pieces, hints: Iterable[Hint]) -> Tags:
        kinds, own = labels_of(tool), self._chains.tools.get(tool.name)
        labels = [label for label in kinds if own or label != NO_ONES]
        stock = by_stock(pieces, "spans", self._chains.stock["spans"])
        scores = prior_scores(stock.probabilities, {label: kinds[label] for label in labels})
        if own and pieces.spans:
            scores += own.scores(pieces.features)
        for hint in hints:
            for column in (2 * labels.index(name) + 1 for name in hint.names if name in labels):
                scores[pieces.within(hint.start, hint.end), column : column + 2] += hint.weight
        return tagged(pieces, labels, scores, own.steps if own else lawful_steps(scores.shape[1]))

    def wishes(self, pieces: Pieces) -> list[Mark]:
        """Each with how likely it is to be one, wherever it may end."""
        tags = by_stock(pieces, "wishes", self._chains.stock["wishes"])
        return [mark._replace(confidence=tags.share(*mark[:3])) for mark in tags.marks]

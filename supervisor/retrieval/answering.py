"""Decides whether the best hits answer a question, and picks the sentences that do."""

import math

import numpy as np

from supervisor.retrieval.passage import Answer
from supervisor.retrieval.ranking import Hit
from supervisor.retrieval.words import written_in

BARS = {100: 0.72, 1000: 1.1}
"""The evidence needed, by the number of chunks: the more there are, the better the best chance match."""
ACROSS_SCRIPTS = 1.3
CLOSE_SECOND = 0.9
ANSWER_CHARACTERS = 320
CONTEXT_PASSAGES = 4


def default_bar(chunks: int) -> float:
    return float(np.interp(math.log(chunks or 1), np.log(list(BARS)), list(BARS.values())))


def supporting(hits: list[Hit], language: str, bar: float) -> list[Hit]:
    """The hits in the customer's language if their best clears the bar; else the others, if theirs does."""
    own = [hit for hit in hits if written_in(hit.chunk.text, language)]
    others = [hit for hit in hits if hit not in own]
    if own and own[0].similarity + own[0].coverage >= bar:
        return own
    # In another script few terms can match, so meaning has to count for more.
    if others and ACROSS_SCRIPTS * others[0].similarity + others[0].coverage >= bar:
        return others
    return []


def answer_from(hits: list[Hit]) -> Answer:
    """A second passage is quoted where it is too close to call."""
    cited = hits[:1]
    cited += [h for h in hits[1:2] if h.score >= CLOSE_SECOND * hits[0].score and _excerpt(h) != _excerpt(hits[0])]
    context = [hit.chunk.passage(hit.score) for hit in hits[:CONTEXT_PASSAGES]]
    return Answer("\n\n".join(map(_excerpt, cited)), context[: len(cited)], context)


def _excerpt(hit: Hit) -> str:
    """The best sentence, and as many around it as fit. What follows comes first: it holds the conditions."""
    sentences = hit.chunk.sentences
    if hit.chunk.section and hit.chunk.section.endswith(("?", "？")) and len(hit.chunk.text) <= 2 * ANSWER_CHARACTERS:
        return hit.chunk.text  # written as the answer to one question
    start = int(np.argmax(hit.sentence_scores))
    end = start + 2
    while end < len(sentences) and sum(map(len, sentences[start : end + 1])) <= ANSWER_CHARACTERS:
        end += 1
    while start and sum(map(len, sentences[start - 1 : end])) <= ANSWER_CHARACTERS:
        start -= 1
    in_open_list = end < len(sentences) and _is_item(sentences[end - 1]) and _is_item(sentences[end])
    return _lead_in(sentences, start) + "".join(sentences[start:end]).strip() + ("\n…" if in_open_list else "")


def _lead_in(sentences: list[str], start: int) -> str:
    """An item of a list means nothing without the line that opens the list."""
    for at in reversed(range(start)):
        if sentences[at].endswith(":\n"):
            return sentences[at] + ("…\n" if at < start - 1 else "")
        if not _is_item(sentences[at]):
            break
    return ""


def _is_item(sentence: str) -> bool:
    return sentence.endswith("\n") and not sentence.rstrip().endswith((".", "!", "?", "。"))

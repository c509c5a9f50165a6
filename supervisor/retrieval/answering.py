"""Decides whether the best hits answer a question, and picks the sentences that do."""

import math

import numpy as np

from supervisor.retrieval.passage import Answer
from supervisor.retrieval.ranking import Hit
from supervisor.retrieval.words import SearchWords

BARS = {50: 0.45, 1000: 0.87}
"""The evidence needed, by the number of chunks: the more there are, the better the best chance match."""
TRANSLATION_GAP = 0.2
"""A passage and its translation differ by up to this much evidence, so one that clears the bar vouches for both."""
CLOSE_SECOND = 0.85
ANSWER_CHARACTERS = 320
CONTEXT_PASSAGES = 4


def default_bar(chunks: int) -> float:
    return float(np.interp(math.log(chunks or 1), np.log(list(BARS)), list(BARS.values())))


def supporting(hits: list[Hit], language: str, bar: float, words: SearchWords) -> list[Hit]:
    """The hits to answer from, in the customer's language where the documents have it; none if the bar is missed."""
    own = [hit for hit in hits if words.is_in(hit.chunk.text, language)]
    others = [hit for hit in hits if not words.is_in(hit.chunk.text, language)]
    own_best, other_best = (group[0].evidence if group else -math.inf for group in (own, others))
    if max(own_best, other_best) < bar:
        return []
    return own if own_best >= min(bar, other_best - TRANSLATION_GAP) else others


def answer_from(hits: list[Hit]) -> Answer:
    """A second passage is quoted where it is too close to call."""
    cited = hits[:2] if len(hits) > 1 and _rivals(*hits[:2]) else hits[:1]
    context = [hit.chunk.passage(hit.score) for hit in hits[:CONTEXT_PASSAGES]]
    return Answer("\n\n".join(map(_excerpt, cited)), context[: len(cited)], context)


def _rivals(first: Hit, second: Hit) -> bool:
    close = second.score >= CLOSE_SECOND * first.score and second.evidence >= CLOSE_SECOND * first.evidence
    return close and _excerpt(first) != _excerpt(second)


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

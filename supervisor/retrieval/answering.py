"""Makes of a search's hits an answer, or the titles that come nearest, or nothing."""

from collections import Counter
from collections.abc import Callable

from supervisor.retrieval.chunking import Chunk
from supervisor.retrieval.excerpts import excerpt, whole
from supervisor.retrieval.passage import Answer, Passage
from supervisor.retrieval.ranking import Hit
from supervisor.retrieval.words import SearchWords

NEAR = 0.25
"""The evidence from which a passage is offered by its title, or shown to a model, which can tell if it answers."""
TRANSLATION_GAP = 0.1
"""A passage in another language is used only where it has this much more evidence."""
CLOSE_SECOND = 0.1
CONTEXT_PASSAGES = 4
MOST_TITLES = 3
TITLE_CHARACTERS = 100


def answer_from(hits: list[Hit], language: str, words: SearchWords, answers: Callable[[list[Hit]], bool]) -> Answer:
    """In the customer's language where the documents have it. `answers` judges the first of the hits that it gets."""
    own = [hit for hit in hits if words.is_in(hit.chunk.text, language)]
    others = [hit for hit in hits if not words.is_in(hit.chunk.text, language)]
    if own and answers(own):
        return _quoted(own)
    if others and (not own or others[0].evidence > own[0].evidence + TRANSLATION_GAP):
        return _quoted(others) if answers(others) else _unsure(others)
    return _unsure(own)


def quoted_whole(chunk: Chunk | None) -> Answer:
    return Answer(whole(chunk), [chunk.passage(0)], [chunk.passage(0)]) if chunk else Answer()


def _quoted(hits: list[Hit]) -> Answer:
    """A second passage is quoted where it is too close to call."""
    close = [hit for hit in hits[:2] if max(hits[0].score - hit.score, hits[0].evidence - hit.evidence) <= CLOSE_SECOND]
    cited = {excerpt(hit.chunk, hit.sentence_scores): hit for hit in close}
    context = _passages(hits)
    return Answer("\n\n".join(cited), context[: len(cited)], context)


def _unsure(hits: list[Hit]) -> Answer:
    near = [hit for hit in hits if hit.evidence >= NEAR][:CONTEXT_PASSAGES]
    headings = Counter(section for section, _ in {(hit.chunk.section, hit.chunk.title) for hit in near})
    nearest: dict[str, Passage] = {}
    for hit, passage in zip(near, context := _passages(near), strict=True):
        nearest.setdefault(_title(hit.chunk, is_shared=headings[hit.chunk.section] > 1), passage)
    return Answer(context=context, nearest=dict(list(nearest.items())[:MOST_TITLES]))


def _passages(hits: list[Hit]) -> list[Passage]:
    return [hit.chunk.passage(hit.score) for hit in hits[:CONTEXT_PASSAGES]]


def _title(chunk: Chunk, *, is_shared: bool) -> str:
    """A heading that several pages have, such as "Fees", comes with its page's title."""
    title = f"{chunk.title} > {chunk.section}" if chunk.section and is_shared else chunk.section or chunk.title
    return title if len(title) <= TITLE_CHARACTERS else f"{title[: TITLE_CHARACTERS - 1].rstrip()}…"

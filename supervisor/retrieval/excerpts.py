"""What is quoted of a passage: its question or heading, and the sentences that answer."""

from itertools import pairwise

from supervisor.retrieval.chunking import Chunk
from supervisor.retrieval.words import RAISED, without_addresses

WHOLE_UP_TO = 700
"""A passage of up to so many characters is not cut: any of its sentences may be the answer, or its condition."""
AROUND_THE_BEST = 320
QUESTION_MARKS = ("?", "？")
GAP = "…\n"


def heading_of(chunk: Chunk) -> str:
    """Without it, "No." could be the answer to anything. An article's question may be its title."""
    if not chunk.section:
        return chunk.title if chunk.title.endswith(QUESTION_MARKS) else ""
    return chunk.section


def whole(chunk: Chunk) -> str:
    return f"{heading_of(chunk)}\n{chunk.text}".strip()


def excerpt(chunk: Chunk, scores: list[float]) -> str:
    """`scores` says how well each sentence matches the question."""
    sentences = chunk.sentences
    if len(without_addresses(chunk.text)) <= WHOLE_UP_TO:
        return whole(chunk)
    by_score = sorted(range(len(sentences)), key=lambda at: -scores[at])
    kept = _around(sentences, by_score[0])
    if not any(_has_a_figure(sentences[at]) for at in kept):  # the price or the deadline may be in other words
        kept |= set([at for at in by_score if _has_a_figure(sentences[at])][:1])
    kept |= {at for start in kept for at in _what_it_leans_on(sentences, start)}
    marks = tuple(mark for at in kept for mark in RAISED.findall(sentences[at]))
    kept |= {at for at, sentence in enumerate(sentences) if sentence.startswith(marks)}  # footnotes
    places = sorted(kept)
    text = sentences[places[0]] + "".join(GAP * (at > last + 1) + sentences[at] for last, at in pairwise(places))
    in_open_list = sum(map(_is_item, sentences[places[-1] : places[-1] + 2])) == 2
    return f"{heading_of(chunk)}\n{text}{GAP * in_open_list}".strip()


def _around(sentences: list[str], best: int) -> set[int]:
    """As many as fit. What follows comes first: it holds the conditions."""
    start, end = best, min(best + 2, len(sentences))
    while end < len(sentences) and sum(map(len, sentences[start : end + 1])) <= AROUND_THE_BEST:
        end += 1
    while start and sum(map(len, sentences[start - 1 : end])) <= AROUND_THE_BEST:
        start -= 1
    return set(range(start, end))


def _what_it_leans_on(sentences: list[str], place: int) -> list[int]:
    """The line that opens an item's list, and the first cells of a table's row."""
    start = end = place
    while start and not sentences[start - 1].endswith("\n"):
        start -= 1
    while end < len(sentences) - 1 and not sentences[end].endswith("\n"):
        end += 1
    if _is_a_row("".join(sentences[start : end + 1])):
        return list(range(start, end + 1))
    for at in reversed(range(place)):
        if sentences[at].endswith(":\n"):
            return [at]
        if not _is_item(sentences[at]):
            break
    return []


def _is_a_row(line: str) -> bool:
    cells = line.split("; ")
    return len(cells) > 1 and ": " in cells[0] and ": " in cells[-1]


def _is_item(sentence: str) -> bool:
    return sentence.endswith("\n") and not sentence.rstrip().endswith((".", "!", "?", "。"))


def _has_a_figure(sentence: str) -> bool:
    return any(map(str.isdecimal, without_addresses(sentence)))

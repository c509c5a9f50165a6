"""Cuts a document into chunks along headings, paragraphs and sentences."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from supervisor.encoder import Encoder
from supervisor.retrieval.passage import Passage
from supervisor.retrieval.reading import Document
from supervisor.retrieval.words import LINK_ADDRESS, sentences, without_addresses

CHUNK_CHARACTERS = 1200
LABEL_CHARACTERS = 100
SHORTEST_PIECE = 20


@dataclass(frozen=True, slots=True)
class Chunk:
    """What is found and cited. Each sentence has a vector of its own, and fits the encoder."""

    document: str
    title: str
    url: str | None
    section: str | None
    page: int | None
    sentences: list[str]

    @property
    def text(self) -> str:
        return "".join(self.sentences).strip()

    @property
    def heading(self) -> str:
        return f"{self.title} {self.section or ''}"

    @property
    def embedded(self) -> list[str]:
        """What gets a vector: the whole, as far as the encoder reads; each sentence; the section's heading."""
        label = _label(self.title, self.section)
        heading = [self.section] if self.section else []
        texts = [self.text, *(sentence.strip() for sentence in self.sentences)]
        return [*(label + without_addresses(text) for text in texts), *heading]

    @property
    def vector_count(self) -> int:
        return 1 + len(self.sentences) + bool(self.section)

    def passage(self, score: float) -> Passage:
        digest = hashlib.sha256(repr((self.document, self.section, self.text)).encode()).hexdigest()
        return Passage(
            id=f"p{digest[:7]}",
            document=self.document,
            title=self.title,
            url=self.url,
            section=self.section,
            page=self.page,
            text=self.text,
            score=round(score, 4),
        )


def chunks_of(document: Document, path: str, encoder: Encoder) -> list[Chunk]:
    return [
        Chunk(path, title, section.url or document.url, section.heading, section.page, group)
        for section in document.sections
        for title in [section.title or document.title]
        for group in _packed(_paragraphs(section.text, _label(title, section.heading), encoder))
    ]


def _label(title: str, section: str | None) -> str:
    """Goes before a sentence, which alone may not say what it is about. A title such as 2024-07 says nothing."""
    names = [name for name in (title, section) if name and any(map(str.isalpha, name))]
    return "".join(f"{name}: " for name in names)[-LABEL_CHARACTERS:]


def _paragraphs(text: str, label: str, encoder: Encoder) -> Iterator[list[str]]:
    """The sentences of each paragraph; one longer than a chunk comes in even parts."""
    for paragraph in text.splitlines(keepends=True):
        pieces = [piece for sentence in sentences(paragraph) for piece in _fitting(sentence, label, encoder)]
        yield from _halved(pieces)


def _halved(pieces: list[str]) -> list[list[str]]:
    if len(pieces) < 2 or sum(map(len, pieces)) <= CHUNK_CHARACTERS:
        return [pieces]
    return _halved(pieces[: len(pieces) // 2]) + _halved(pieces[len(pieces) // 2 :])


def _fitting(sentence: str, label: str, encoder: Encoder) -> list[str]:
    words = without_addresses(sentence)
    embedded = encoder.document_prompt + label + words
    if len(words) <= SHORTEST_PIECE or (
        len(words) <= CHUNK_CHARACTERS and encoder.count_tokens(embedded) <= encoder.max_tokens
    ):
        return [sentence]
    middle = len(sentence) // 2
    cut = sentence.rfind(" ", middle // 2, middle) + 1 or middle
    cut = next(
        (link.start() or link.end() for link in LINK_ADDRESS.finditer(sentence) if link.start() < cut < link.end()), cut
    )
    return _fitting(sentence[:cut], label, encoder) + _fitting(sentence[cut:], label, encoder)


def _packed(paragraphs: Iterable[list[str]]) -> list[list[str]]:
    groups: list[list[str]] = []
    for paragraph in paragraphs:
        if groups and sum(map(len, groups[-1] + paragraph)) <= CHUNK_CHARACTERS:
            groups[-1] += paragraph
        else:
            groups.append(paragraph)
    return groups

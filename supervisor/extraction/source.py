"""A document's text as quotations are looked for in it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

import regex

from supervisor.languages import Words
from supervisor.languages.folder import BASE, Folder, known_languages
from supervisor.languages.text import nfkc, stands_alone
from supervisor.retrieval.reading import Document, Unreadable
from supervisor.retrieval.reading.document import INVISIBLE
from supervisor.understanding.quantities.figures import DateOrder, Figure
from supervisor.understanding.quantities.passages import DocumentRules, Passage
from supervisor.workspace.language_patterns import limited

MAX_CHARACTERS = 400_000
AROUND, TABLE_LENGTH = 300, 5_000
"""How far from a quotation its figures may reach, and how far below "in thousands" that is taken to hold."""
MOST_PLACES = 20
PLAIN_MARKS = str.maketrans("‘’“”‐‑‒–∼〜", "''\"\"----~~")
LOOSE_MARKS = str.maketrans("\n—−", " --")
RAISED = regex.compile(r"(\p{No}+)")
"""NFKC would join a footnote's mark or a fraction to the number before it."""


def document_rules(own: Mapping[str, Folder] | None = None) -> DocumentRules:
    """A document may be in any language that the engine or the workspace has, whatever its customers speak."""
    if not own:
        return _engine_rules()
    return DocumentRules(Words(list(dict.fromkeys([BASE, *known_languages(), *own])), own, limited))


@cache
def _engine_rules() -> DocumentRules:
    return DocumentRules(Words(list(dict.fromkeys([BASE, *known_languages()]))))


def text_of(document: Document) -> str:
    """Pages follow each other with nothing between, so that a quotation may run across them."""
    parts = [
        document.title,
        *(part for section in document.sections for part in (section.title, section.heading, section.text)),
    ]
    if len(text := "\n".join(filter(None, parts))) > MAX_CHARACTERS:
        raise Unreadable(f"holds more than {MAX_CHARACTERS:,} characters; split it")
    return text


def in_lines(text: str) -> str:
    parts = RAISED.split(INVISIBLE.sub("", text))
    parts[::2] = map(nfkc, parts[::2])
    lines = "".join(parts).translate(PLAIN_MARKS).casefold().splitlines()
    return "\n".join(filter(None, (" ".join(line.split()) for line in lines)))


def comparable(text: str) -> str:
    """Without the differences that copying makes: spacing, letter case, kinds of quote and dash."""
    return in_lines(text).translate(LOOSE_MARKS)


def places_of(part: str, whole: str) -> Iterator[int]:
    """Not as a piece of a longer number or word: "$12" does not stand in "$12,500"."""
    at = whole.find(part) if part else -1
    while at >= 0:
        if not _cuts(whole, at) and not _cuts(whole, at + len(part)):
            yield at
        at = whole.find(part, at + len(part))


def _cuts(text: str, at: int) -> bool:
    before, after = text[max(at - 2, 0) : at].rjust(2), text[at : at + 2].ljust(2)
    if (edge := before[1] + after[0]).isalpha():
        return stands_alone(edge)
    return any(pair.isdecimal() for pair in (edge, _across(before + after[0]), _across(before[1] + after)))


def _across(three: str) -> str:
    return three[::2] if three[1] in ".," else ""


@dataclass(frozen=True)
class Place:
    """Where a quotation stands, with the text around it."""

    passage: Passage
    start: int
    end: int
    offset: int
    """Of the passage in the document."""

    @property
    def figures(self) -> list[Figure]:
        """Those that it holds, whole or in part."""
        return [figure for figure in self.passage.figures if figure.start < self.end and self.start < figure.end]

    def holds_all_of(self, figure: Figure) -> bool:
        return self.start <= figure.start and figure.end <= self.end


class Source:
    def __init__(self, text: str, rules: DocumentRules, order: DateOrder | None) -> None:
        self._rules, self._order = rules, order
        self._lines = in_lines(text)
        self._flat = self._lines.translate(LOOSE_MARKS)
        self._written = text

    def has(self, quote: str) -> bool:
        return next(places_of(comparable(quote), self._flat), None) is not None

    def places(self, quote: str) -> Iterator[Place]:
        quote = comparable(quote)
        for _, at in zip(range(MOST_PLACES), places_of(quote, self._flat), strict=False):
            offset = max(at - AROUND, 0)
            yield Place(self._passage(offset, at + len(quote) + AROUND), at - offset, at - offset + len(quote), offset)

    def alone(self, place: Place) -> list[Figure]:
        """What the quotation says with nothing around it."""
        text = self._lines[place.offset + place.start : place.offset + place.end]
        return Passage(text, self._rules, place.passage.language, self._order).figures

    def scale_above(self, place: Place, figure: Figure) -> Figure | None:
        """The last note before it that gives a table's unit, such as "in thousands"."""
        end = place.offset + figure.start
        above = self._passage(max(end - TABLE_LENGTH, 0), end)
        return next((note for note in reversed(above.figures) if note.kind == "scale_note"), None)

    def _passage(self, start: int, end: int) -> Passage:
        text = self._lines[start:end]
        return Passage(text, self._rules, self._rules.words.language_of(text, self._language), self._order)

    @cached_property
    def _language(self) -> str:
        return self._rules.words.language_of(self._written, None)

"""The formats of the files in a language's folder."""

import re
from typing import Annotated, Any

import Stemmer
from pydantic import AfterValidator, BaseModel, Field, PositiveInt, RootModel

from supervisor.languages.quantities import QuantityWords
from supervisor.languages.shapes import slow_shape
from supervisor.workspace.base import Format, OneOrMore, Template
from supervisor.workspace.spelling import likely


def unfit(source: str) -> str | None:
    """Why a pattern may not run on a customer's text."""
    try:
        re.compile(f"(?:{source})")  # as it will stand among others, where a flag such as (?i) is refused
        re.compile(source)
    except (re.error, OverflowError, RecursionError) as error:
        return f"is not a regular expression: {getattr(error, 'msg', error)}"
    return f"can take more than linear time: {cause}" if (cause := slow_shape(source)) else None


def _pattern(source: str) -> str:
    if cause := unfit(source):
        raise ValueError(cause)
    return source


def _edges(source: str) -> str:
    if "(?:WORDS)" not in source:
        raise ValueError("must hold (?:WORDS)")
    return source


def _stemmer(name: str) -> str:
    if name not in (known := Stemmer.algorithms()):
        raise ValueError(f"must be one of {', '.join(known)}.{likely(name, known)}")
    return name


Word = Annotated[str, Field(min_length=1, strict=True)]
Pattern = Annotated[Word, AfterValidator(_pattern)]
StemmerName = Annotated[str, AfterValidator(_stemmer)]
Sentences = Annotated[list[Word], OneOrMore]


class Concepts(Format):
    """things.yaml, claims.yaml and usage.yaml"""

    words: dict[str, list[Word]] = Field(default_factory=dict)
    patterns: dict[str, list[Pattern]] = Field(default_factory=dict)
    tables: dict[str, dict[str | int, Any]] = Field(default_factory=dict)


class Verbs(Format):
    last: bool = False
    marked_endings: list[Word] = Field(default_factory=list)
    undoing: dict[Word, Word] = Field(default_factory=dict)


class WordsFile(Concepts):
    script: Pattern
    weight: PositiveInt = 1
    edges: Annotated[Pattern, AfterValidator(_edges)] | None = None
    endings: Pattern | None = None
    stemmer: StemmerName | None = None
    stem_length: PositiveInt | None = None
    verbs: Verbs = Verbs()


class ConsentFile(Format):
    word: Pattern
    friendly: Pattern
    deed_at: Annotated[int, Field(ge=-1, le=0, strict=True)]
    either: Word
    towards: list[Word]
    joiner: Pattern
    contrast: Pattern
    every: list[Word]
    same: dict[Word, list[Word]]
    rules: dict[str, list[Word]]


class DocumentsFile(Format):
    stemmer: StemmerName | None = None
    stop_words: str = ""
    abbreviations: list[Word] = Field(default_factory=list)
    columns: dict[str, list[Word]] = Field(default_factory=dict)
    marks: dict[str, list[Word]] = Field(default_factory=dict)
    unrelated: list[Word] = Field(default_factory=list)


class Replies(RootModel[dict[str, Annotated[Template, Field(min_length=1, strict=True)]]]):
    pass


class Pages(RootModel[dict[str, Word]]):
    pass


class TestsFile(Format):
    """Sentences, under what must be made of them."""

    yes: Sentences = Field(default_factory=list)
    no: Sentences = Field(default_factory=list)
    near_misses: Sentences = Field(default_factory=list)
    """Each is no yes."""
    detected: Sentences = Field(default_factory=list)
    """As this language, among the workspace's, at the start of a conversation."""
    kept: Sentences = Field(default_factory=list)
    """They do not take a conversation out of this language."""
    action: Word | None = None
    """The title of the action that `requests` and `negated` are about, and that a yes may repeat."""
    requests: Sentences = Field(default_factory=list)
    negated: Sentences = Field(default_factory=list)
    has: dict[str, Sentences] = Field(default_factory=dict)
    lacks: dict[str, Sentences] = Field(default_factory=dict)


NOT_SENTENCES = ("quantities",)
"""Files under tests/ that only the engine's own test suite reads."""
FORMATS: dict[str, type[BaseModel]] = {
    "words": WordsFile,
    "things": Concepts,
    "claims": Concepts,
    "imports": Concepts,
    "usage": Concepts,
    "quantities": QuantityWords,
    "consent": ConsentFile,
    "documents": DocumentsFile,
    "replies": Replies,
    "pages": Pages,
}

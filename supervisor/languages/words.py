"""A workspace's languages together: their patterns for each concept, their tables and their files."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property
from pathlib import Path
from typing import Any

from supervisor.languages.detection import Detector
from supervisor.languages.folder import BASE, Folder, engine_folder
from supervisor.languages.stemming import Stemming
from supervisor.languages.text import WORD

NOTHING = "(?!)"
Compile = Callable[[str, int], re.Pattern[str]]
_language: ContextVar[str | None] = ContextVar("language", default=None)


@contextmanager
def reading_in(language: str | None) -> Iterator[None]:
    """Tells `Words.pattern` and `Words.has` the language of the message that this task is reading."""
    token = _language.set(language)
    try:
        yield
    finally:
        _language.reset(token)


class Words:
    """People mix languages, so a concept's patterns are those of them all, and of English.

    But one spelling is different words in two languages of one script. So under `reading_in`, `pattern` and `has` leave
    out the languages that share the message's script, unless its own language says nothing of the concept.
    """

    def __init__(
        self,
        languages: Sequence[str],
        own: Mapping[str, Folder] | None = None,
        compile_own: Compile = re.compile,
        texts: Iterable[str] = (),
    ) -> None:
        """`own` are the workspace's folders, whose patterns go through `compile_own`. `texts` are its examples."""
        self.languages, self.own = languages, own or {}
        self.folders = [self.folder(code) for code in dict.fromkeys([*languages, BASE])]
        self._compile: Compile = re.compile if all(each.is_the_engines for each in self.folders) else compile_own
        self._compiled: dict[tuple[str, str | None], re.Pattern[str]] = {}
        self._texts = texts
        self.stem = Stemming([folder.data("words") for folder in self.folders], self.compiled).stem
        """Unlike `text.stem`, it knows the endings of the workspace's own languages."""

    def folder(self, language: str) -> Folder:
        return self.own.get(language) or engine_folder(language)

    def files(self, pattern: str) -> list[Path]:
        """Those of its languages' folders that match, such as `remarks/*.txt`."""
        return [file for language in self.languages for file in self.folder(language).files(pattern)]

    def data(self, language: str, name: str) -> dict[str, Any]:
        """One language's NAME.yaml, which is empty if it has none."""
        return self.folder(language).data(name)

    def compiled(self, source: str, flags: int = 0) -> re.Pattern[str]:
        """For a pattern that is built from a folder's: a workspace's own run under a time limit."""
        return self._compile(source, flags)

    def source(self, concept: str) -> str:
        """The concept in every language as one group, to build larger patterns from."""
        return _source(concept, self.folders)

    def pattern(self, concept: str) -> re.Pattern[str]:
        key = concept, language if (language := _language.get()) in self._with_rivals else None
        if key not in self._compiled:
            folders = self.folders
            if key[1] and (own := self.folder(key[1])).knows(concept):
                folders = [each for each in folders if each is own or each.writing != own.writing]
            elif key[1] == BASE:
                folders = [each for each in folders if each.writing != own.writing]
            self._compiled[key] = self.compiled(_source(concept, folders), re.IGNORECASE)
        return self._compiled[key]

    @property
    def language_of_turn(self) -> str:
        return _language.get() or self.languages[0]

    def has(self, concept: str, text: str) -> bool:
        return self.pattern(concept).search(text) is not None

    def table(self, name: str) -> dict[str, Any]:
        tables = (table for folder in self.folders for table in folder.entries("tables", name))
        return {str(word): value for table in tables for word, value in table.items()}

    def stems(self, text: str) -> set[str]:
        return set(map(self.stem, WORD.findall(text.lower())))

    def takes_a_typed_yes(self, language: str) -> bool:
        """Without a consent grammar, only the button confirms."""
        return language in self.languages and bool(self.data(language, "consent"))

    def has_a_rival(self, language: str) -> bool:
        """Whether its script does not tell it from the workspace's other languages."""
        return [self.folder(code).writing for code in self.languages].count(self.folder(language).writing) > 1

    def language_of(self, text: str, so_far: str | None, *, or_any_other: bool = False) -> str:
        """One of the workspace's, unless `or_any_other`. An id, a name or a short answer keeps the one `so_far`."""
        return self._detector.language_of(text, so_far, or_any_other=or_any_other)

    @cached_property
    def _with_rivals(self) -> set[str]:
        writings = [folder.writing for folder in self.folders]
        return {folder.code for folder in self.folders if writings.count(folder.writing) > 1}

    @cached_property
    def _detector(self) -> Detector:
        folders = [self.folder(code) for code in dict.fromkeys(self.languages)]
        return Detector(folders, self.compiled, lambda text: self.has("request", text), self._texts)


def _source(concept: str, folders: Sequence[Folder]) -> str:
    groups = [folder.between_edges(words) for folder in folders for words in folder.entries("words", concept) if words]
    return f"(?:{'|'.join(groups + _alternatives(concept, folders)) or NOTHING})"


def _alternatives(concept: str, folders: Sequence[Folder]) -> list[str]:
    return [pattern for folder in folders for listed in folder.entries("patterns", concept) for pattern in listed]

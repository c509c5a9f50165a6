"""Words and stock replies. Each language is one folder of data here."""

import logging
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from pathlib import Path
from typing import Any

from ruamel.yaml import YAML

from supervisor.errors import ToolFailed
from supervisor.templates import ANY_LANGUAGE, render

FOLDER = Path(__file__).parent
NOTHING = "(?!)"
log = logging.getLogger(__name__)


@cache
def language_file(language: str, name: str) -> dict[str, Any]:
    file = FOLDER / language / f"{name}.yaml"
    return dict(YAML(typ="safe").load(file) or {}) if file.is_file() else {}


@cache
def known_languages() -> list[str]:
    return sorted(file.parent.name for file in FOLDER.glob("*/words.yaml"))


def stock_replies(language: str = "en") -> dict[str, str]:
    return language_file(language, "replies")


def stock_example_files(label: str) -> list[Path]:
    return sorted(FOLDER.glob(f"*/examples/{label}.txt"))


def remark_files() -> list[Path]:
    return sorted(FOLDER.glob("*/remarks/*.txt"))


class Phrases:
    """Stock replies, with the workspace's own on top."""

    def __init__(self, own: Mapping[str, Mapping[str, str]], shared: Mapping[str, Any]) -> None:
        self._own, self._shared = own, shared

    def speaker(self, language: str) -> Callable[..., str]:
        return partial(self.say, language)

    def say(self, language: str, name: str, /, **values: Any) -> str:
        own, scope = self._own.get(name, {}), {**self._shared, **values, "language": language}
        if source := own.get(language) or own.get(ANY_LANGUAGE):
            try:
                return render(source, scope)
            except ToolFailed as error:  # an outcome must be told even so
                log.error("The reply %s failed: %s", name, error)
        return render(stock_replies(language).get(name) or stock_replies()[name], scope)


class Words:
    """Patterns for a concept, over every language at once, because people mix them."""

    def __init__(self, languages: Sequence[str]) -> None:
        self.languages = languages
        self._files = [
            {"edges": language_file(language, "words")["edges"], **language_file(language, name)}
            for language in dict.fromkeys([*languages, "en"])
            for name in ("words", "things")
        ]
        self._compiled: dict[str, re.Pattern[str]] = {}
        self._scripts = {language: re.compile(language_file(language, "words")["script"]) for language in languages}

    def files(self, pattern: str) -> list[Path]:
        """Those of its languages' folders that match, such as `remarks/*.txt`."""
        return [file for language in self.languages for file in sorted((FOLDER / language).glob(pattern))]

    def data(self, language: str, name: str) -> dict[str, Any]:
        """One language's NAME.yaml, which is empty if it has none."""
        return language_file(language, name)

    def source(self, concept: str) -> str:
        """The concept as one group, to build larger patterns from."""
        groups = [
            file["edges"].replace("WORDS", "|".join(patterns))
            for file in self._files
            if (patterns := file.get("words", {}).get(concept))
        ]
        groups += self.alternatives(concept)
        return f"(?:{'|'.join(groups) or NOTHING})"

    def alternatives(self, concept: str) -> list[str]:
        """The concept's patterns one by one, for those that have groups."""
        return [pattern for file in self._files for pattern in file.get("patterns", {}).get(concept, [])]

    def pattern(self, concept: str) -> re.Pattern[str]:
        if concept not in self._compiled:
            self._compiled[concept] = re.compile(self.source(concept), re.IGNORECASE)
        return self._compiled[concept]

    def has(self, concept: str, text: str) -> bool:
        return self.pattern(concept).search(text) is not None

    def table(self, name: str) -> dict[str, Any]:
        tables = (file.get("tables", {}).get(name, {}) for file in self._files)
        return {str(word): value for table in tables for word, value in table.items()}

    def language_of(self, text: str, so_far: str | None) -> str:
        """An id or a product's name alone does not change the conversation's language."""
        prose = re.sub(r"(?<!\S)\S*\d[!-~]*", " ", text)
        counts = {language: len(script.findall(prose)) for language, script in self._scripts.items()}
        scores = {language: count * language_file(language, "words")["weight"] for language, count in counts.items()}
        best = max(scores, key=lambda language: scores[language])
        if so_far in scores and (not scores[best] or (scores[best] <= 3 and not self.has("request", prose))):
            return so_far
        return best if scores[best] else self.languages[0]

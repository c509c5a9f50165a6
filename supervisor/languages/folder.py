"""One language's folder of data."""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from babel.core import get_global
from babel.numbers import get_currency_name, get_currency_symbol
from ruamel.yaml import YAML, __version__

from supervisor.parsed import parsed_once

FOLDER = Path(__file__).parent
BASE = "en"
"""Its files say which concepts and replies there are, and stand in for those that another language lacks."""
CONCEPT_FILES = ("words", "things", "claims", "usage", "imports")
BETWEEN_SPACES = r"(?<![^\W\d_])(?:WORDS)(?![^\W\d_])"


class Folder:
    def __init__(self, code: str, places: Sequence[Path], data: dict[str, dict[str, Any]] | None = None) -> None:
        """A file in an earlier place hides its namesake in a later one. `data` is what has been read already."""
        self.code, self.places, self._data = code, places, data or {}

    def files(self, pattern: str) -> list[Path]:
        found = {file.relative_to(place): file for place in reversed(self.places) for file in place.glob(pattern)}
        return [found[name] for name in sorted(found) if not name.name.startswith((".", "~"))]

    def data(self, name: str) -> dict[str, Any]:
        """NAME.yaml, which is empty if there is none."""
        if name not in self._data:
            files = self.files(f"{name}.yaml")
            self._data[name] = dict(_read(files[0].read_bytes()) or {}) if files else {}
        return self._data[name]

    def entries(self, kind: str, name: str) -> list[Any]:
        """What the files of concepts give for one name under `words`, `patterns` or `tables`."""
        listed = (self.data(file).get(kind) or {} for file in CONCEPT_FILES)
        return [each[name] for each in listed if name in each]

    def knows(self, concept: str) -> bool:
        return bool(self.entries("words", concept) or self.entries("patterns", concept))

    def between_edges(self, words: Sequence[str]) -> str:
        return str(self.data("words").get("edges", BETWEEN_SPACES)).replace("WORDS", "|".join(words))

    def words_for(self, currency: str) -> set[str]:
        """The currency's code, sign and names."""
        quantities = self.data("quantities")
        names = {get_currency_name(currency, count, self.code) for count in (1, 2)} if currency else set()
        return {
            *(form for name in names for form in (name, re.split(r"[\s-]", name)[-1])),
            *([currency, get_currency_symbol(currency, self.code)] if currency else []),
            *(word for word, codes in (quantities.get("units") or {}).items() if currency in codes),
            *(word for word, code in (quantities.get("currencies") or {}).items() if code == currency),
        }

    @property
    def is_the_engines(self) -> bool:
        return all(place.parent == FOLDER for place in self.places)

    @cached_property
    def writing(self) -> str:
        return writing_of(self.code)


def _read(content: bytes) -> Any:
    return parsed_once(content, f"safe {__version__}", lambda: YAML(typ="safe").load(content))


def writing_of(code: str) -> str:
    """The ISO name of the script that a language is usually written in, such as Latn."""
    likely = get_global("likely_subtags")
    return str(likely.get(code) or likely.get(code.partition("_")[0]) or likely[BASE]).split("_")[1]


@cache
def known_languages() -> list[str]:
    """Those that the engine brings."""
    return sorted(file.parent.name for file in FOLDER.glob("*/words.yaml"))


@cache
def engine_folder(code: str) -> Folder:
    """An empty one for a language that the engine does not bring."""
    return Folder(code, [FOLDER / code] if code in known_languages() else [])


def engine_folders() -> list[Folder]:
    return [engine_folder(code) for code in dict.fromkeys([BASE, *known_languages()])]

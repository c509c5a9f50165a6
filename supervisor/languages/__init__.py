"""Words and stock replies. Each language is one folder of data, here or in a workspace."""

from pathlib import Path

from supervisor.languages.folder import FOLDER, engine_folder, known_languages
from supervisor.languages.phrases import Phrases, stock_replies
from supervisor.languages.words import Words, reading_in

__all__ = ["FOLDER", "Phrases", "Words", "engine_folder", "known_languages", "reading_in", "stock_replies"]


def remark_files() -> list[Path]:
    return [file for language in ("en", "ko") for file in engine_folder(language).files("remarks/*.txt")]

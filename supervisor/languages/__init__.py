"""Words and stock replies. Each language is one folder of data, here or in a workspace."""

from supervisor.languages.folder import FOLDER, engine_folder, known_languages
from supervisor.languages.phrases import Phrases, stock_replies
from supervisor.languages.words import Words, reading_in

__all__ = ["FOLDER", "Phrases", "Words", "engine_folder", "known_languages", "reading_in", "stock_replies"]

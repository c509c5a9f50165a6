"""Puts the configured encoders in the cache, so that a later start needs no network."""

import sys

from supervisor.encoder.cache import exported
from supervisor.errors import SetupError
from supervisor.settings import load_settings

try:
    settings = load_settings()
    exported(settings.encoder, settings.cache_dir)
    exported(settings.search_model, settings.cache_dir, setting="search_encoder")
except SetupError as error:
    sys.exit(str(error))

"""The encoder of documents and of the questions put to them. The router's finds paraphrases, and this one answers."""

from functools import cache
from pathlib import Path

from supervisor.encoder.runtime import Encoder
from supervisor.settings import Settings


def search_encoder(settings: Settings) -> Encoder:
    return _shared(settings.search_model, settings.cache_dir)


@cache
def _shared(model: str, cache_dir: Path) -> Encoder:
    return Encoder(model, cache_dir, setting="search_encoder", lazy=True)

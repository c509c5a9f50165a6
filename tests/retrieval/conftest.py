from collections.abc import Mapping
from pathlib import Path

import pytest

from supervisor.caller import Access, Caller
from supervisor.encoder import Encoder
from supervisor.encoder.search import search_encoder
from supervisor.retrieval.library import Library
from supervisor.settings import Settings
from supervisor.workspace.indexes import IndexSpec


class Shelf:
    """A workspace's indexes/ folder and a data folder."""

    def __init__(self, folder: Path, encoder: Encoder, second_opinion: Encoder) -> None:
        self.second_opinion = second_opinion
        self.root, self.data, self.encoder = folder / "indexes", folder / "data", encoder

    def write(self, files: Mapping[str, str | bytes]) -> None:
        for name, content in files.items():
            (self.root / name).parent.mkdir(parents=True, exist_ok=True)
            (self.root / name).write_bytes(content.encode() if isinstance(content, str) else content)

    def library(self, **access: Access) -> Library:
        """As a process that has just started would have it."""
        specs = {name: IndexSpec(access=value) for name, value in (access or {"help": "public"}).items()}
        return Library(self.root, specs, self.data, self.encoder, second_opinion=self.second_opinion)

    def built(self, files: Mapping[str, str | bytes], **access: Access) -> Library:
        self.write(files)
        library = self.library(**access)
        library.build()
        return library


@pytest.fixture
def shelf(tmp_path: Path, encoder: Encoder) -> Shelf:
    return Shelf(tmp_path, search_encoder(Settings()), encoder)


@pytest.fixture
def anyone() -> Caller:
    return Caller("anyone")

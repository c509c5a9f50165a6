"""A small workspace to edit while it serves. Its Python tools wait for a file, so that a test can hold them."""

import asyncio

import pytest

from supervisor.app.preparation import prepare
from tests.support.desk import write_files

FILES = {
    "supervisor.yaml": "format: 1\nlanguages: [en]\nreplies: {greeting: First.}\n",
    "agents/desk.yaml": "description: All.\ntools: [ring_bell, read_sign, search_help]\n",
    "tools/search_help.yaml": "description: Searches the help pages.\naccess: public\nsearch: help\n",
    "indexes/help/index.yaml": "access: public\n",
    "indexes/help/wrap.md": "# Wrapping\n\nGift wrapping costs $4 a parcel.\n",
    "tools/sounds.py": "SOUND = 'ding'\n",
    "tools/_door.py": """
        import time
        from pathlib import Path

        def pass_through():
            root = Path(__file__).parent.parent
            (root / "reached").touch()
            while (root / "shut").exists():
                time.sleep(0.01)
        """,
    "tools/bell.py": '''
        from supervisor import tool
        from ._door import pass_through

        @tool(access="signed_in", action={"succeeded_if": "result.value"}, timeout_seconds=60,
              reply="{{ result.value }}", examples=["Ring the bell", "Please ring the bell"])
        def ring_bell() -> str:
            """Rings the bell."""
            pass_through()
            from .sounds import SOUND
            return SOUND
        ''',
    "tools/sign.py": '''
        from supervisor import tool
        from ._door import pass_through

        @tool(access="public", examples=["Read the sign", "What does the sign say"], timeout_seconds=60)
        def read_sign() -> str:
            """Reads the sign."""
            pass_through()
            return "Open"
        ''',
}


class Folder:
    def __init__(self, root):
        self.root = write_files(root, FILES)

    def edit(self, name, old, new):
        text = (self.root / name).read_text()
        assert old in text
        (self.root / name).write_text(text.replace(old, new))

    def greet_with(self, words):
        self.edit("supervisor.yaml", "First.", words)


@pytest.fixture
def folder(tmp_path):
    yield Folder(tmp_path / "workspace")
    (tmp_path / "workspace/shut").unlink(missing_ok=True)


@pytest.fixture
def prepared(monkeypatch):
    """The editions that were prepared. That is done in this process, which spares each reload a child's imports."""
    editions = []

    async def in_a_thread(settings, root, edition):
        editions.append(edition)
        await asyncio.to_thread(lambda: prepare(settings, edition.checked(root), edition))

    monkeypatch.setattr("supervisor.app.serving.prepare_in_child", in_a_thread)
    return editions


@pytest.fixture
def desk(open_desk, folder, prepared):
    return open_desk(folder.root)

"""A server's copies of its workspace. Workers load only these, so an edit reaches none of them before a reload."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from supervisor.reloading.folders import ALONE, held, remove_unheld
from supervisor.store.ids import new_id
from supervisor.values import digest
from supervisor.workspace import Workspace
from supervisor.workspace.accepted import Accepted
from supervisor.workspace.files import Files
from supervisor.workspace.loading import load_copy
from supervisor.workspace.python_tools import forget_copy
from supervisor.workspace.sample import mark_if_untouched

ACCEPTED = TypeAdapter(list[Accepted])
VERSION_LENGTH = 12


@dataclass(frozen=True)
class Edition:
    """The files that define the workspace, and the accepted examples, as they were at one moment."""

    folder: Path

    @property
    def version(self) -> str:
        """The same on every replica that has the same files, documents and accepted examples."""
        return (self.folder / "version").read_text()

    @property
    def staging(self) -> Path:
        """Its indexes, until it is taken."""
        return self.folder / "staging"

    @property
    def accepted(self) -> list[Accepted]:
        return ACCEPTED.validate_json((self.folder / "accepted.json").read_bytes())

    @property
    def keeps_indexes(self) -> bool:
        return (self.folder / "keeps-indexes").exists()

    def fill(self, files: Files, accepted: Sequence[Accepted]) -> None:
        self._describe(files.copy_to(self.folder / "files"), accepted)

    def fill_as(self, other: "Edition", accepted: Sequence[Accepted]) -> None:
        """With the other's files and documents, whatever the workspace's folder holds by now."""
        shutil.copytree(other.folder / "files", self.folder / "files")
        (self.folder / "keeps-indexes").touch()
        self._describe((other.folder / "copied").read_text(), accepted)

    def _describe(self, copied: str, accepted: Sequence[Accepted]) -> None:
        (self.folder / "copied").write_text(copied)
        (self.folder / "accepted.json").write_bytes(listed := ACCEPTED.dump_json(list(accepted)))
        (self.folder / "version").write_text(digest(copied, listed.decode())[:VERSION_LENGTH])

    def checked(self, root: Path) -> Workspace:
        """The first load, which finds the mistakes."""
        mark_if_untouched(workspace := self.loaded(root, check=True))
        return workspace

    def loaded(self, root: Path, *, check: bool = False) -> Workspace:
        return replace(load_copy(root, self.folder / "files", check=check), accepted=tuple(self.accepted))

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Keeps it on disk, and afterwards lets go of its Python modules."""
        with held(self.folder):
            try:
                yield
            finally:
                forget_copy(self.folder / "files")


class State(BaseModel):
    """What a server's workers share."""

    edition: str = ""
    """The one to serve."""
    order: int = 0
    """The last that the server has followed, or has failed to."""
    stamp: str = ""
    """Of the files as they were last tried."""
    problem: str | None = None
    """Why those were refused."""


class Editions:
    """One server's folder, under `editions/` in the data folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    @property
    def state(self) -> State:
        try:
            return State.model_validate_json((self.folder / "state.json").read_bytes())
        except FileNotFoundError:
            return State()

    @property
    def has_several(self) -> bool:
        return sum(each.is_dir() for each in self.folder.iterdir()) > 1

    def note(self, **fields: str | int | None) -> None:
        (unfinished := self.folder / "state.new").write_text(self.state.model_copy(update=fields).model_dump_json())
        unfinished.replace(self.folder / "state.json")

    def named(self, name: str) -> Edition:
        return Edition(self.folder / name)

    def new(self) -> Edition:
        (edition := self.named(new_id())).folder.mkdir(parents=True)
        return edition

    @contextmanager
    def alone(self) -> Iterator[None]:
        """For the one worker that makes a new edition. Raises BlockingIOError while another does."""
        with held(self.folder, ALONE, "reloading.lock"):
            yield

    def remove_unused(self) -> None:
        with suppress(BlockingIOError), self.alone():
            remove_unheld(self.folder, self.state.edition)

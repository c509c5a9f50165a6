"""The files that make a workspace: listing them, noticing a change, and copying them as they are at one moment."""

import hashlib
import os
import shutil
import time
from collections.abc import Container, Iterator
from contextlib import suppress
from pathlib import Path

from supervisor.errors import WorkspaceError
from supervisor.values import digest
from supervisor.workspace.loading import CONFIG, YAML_SUFFIXES, check_is_workspace
from supervisor.workspace.python_tools import FOR_REVIEW

DEFINING = ("agents", "tools", "extractors", "languages")
SUFFIXES = (*YAML_SUFFIXES, ".py", ".so", FOR_REVIEW)
SEEDS = (".sql", ".py")
NOT_OURS = ("__pycache__", "node_modules")
TRIES, PAUSE_SECONDS = 10, 0.2


class Files:
    """Hidden files, editors' temporary ones and the data folder are no part of them."""

    def __init__(self, root: Path, data_dir: Path, document_suffixes: Container[str]) -> None:
        self.root, self._data_dir, self._kinds = root.resolve(), os.path.realpath(data_dir), document_suffixes

    def stamp(self) -> str:
        """It changes when a file does. None is opened."""
        return _stamp([*self._definitions(), *self._contents()])

    def copy_to(self, target: Path) -> str:
        """Copies what `load_workspace` reads. Gives a hash of that and of the documents, the same on any machine."""
        check_is_workspace(self.root)
        for _ in range(TRIES):
            shutil.rmtree(target, ignore_errors=True)
            before = _stamp(files := self._definitions())
            try:
                self._copy(files, target)
            except WorkspaceError:
                if before == _stamp(self._definitions()):
                    raise
            if before == _stamp(self._definitions()):
                copied = [(self._label(file), _hash(target / self._label(file))) for file in files]
                return digest(copied, [(self._label(file), _hash(file)) for file in self._contents()])
            time.sleep(PAUSE_SECONDS)
        raise WorkspaceError(f"The files in {self.root} keep changing. Try again once they are all written.")

    def _copy(self, files: list[Path], target: Path) -> None:
        for folder in (*self.root.glob("indexes/[!._]*/"), *self.root.glob("languages/[!._]*/")):
            (target / self._label(folder)).mkdir(parents=True)  # an empty one is a mistake to report
        for file in files:
            (copy := target / self._label(file)).parent.mkdir(parents=True, exist_ok=True)
            try:
                content = file.read_bytes()
            except OSError as error:
                raise WorkspaceError(f"{self._label(file)}: cannot be read: {error.strerror}.") from None
            copy.write_bytes(content)

    def _definitions(self) -> list[Path]:
        found = [file for name in DEFINING for file in self._under(self.root / name) if self._defines(file)]
        return [self.root / CONFIG, *found, *sorted(self.root.glob("indexes/[!._]*/index.yaml"))]

    def _defines(self, file: Path) -> bool:
        """A text file beside a Python tool is its data, which it may write to."""
        top, *between, _ = file.relative_to(self.root).parts
        if file.suffix.lower() == ".txt":
            return top != "tools" or between == ["examples"]
        return file.suffix.lower() in SUFFIXES

    def _contents(self) -> list[Path]:
        documents = [file for file in self._under(self.root / "indexes") if file.suffix.lower() in self._kinds]
        return documents + [file for file in self._under(self.root / "database") if file.suffix.lower() in SEEDS]

    def _under(self, top: Path) -> Iterator[Path]:
        """Links are followed, since a Kubernetes volume is made of them."""
        for folder, folders, names in os.walk(top, followlinks=True):
            above = map(os.path.realpath, Path(folder).parents)
            if os.path.realpath(folder) in {self._data_dir, *above} or "pyvenv.cfg" in names:
                folders.clear()
                continue
            folders[:] = sorted(name for name in folders if not name.startswith(".") and name not in NOT_OURS)
            yield from (Path(folder, name) for name in sorted(names) if not name.startswith((".", "~")))

    def _label(self, file: Path) -> str:
        return file.relative_to(self.root).as_posix()


def _stamp(files: list[Path]) -> str:
    whole = hashlib.sha256()
    for file in files:
        whole.update(os.fsencode(file))
        with suppress(OSError):
            found = file.stat()
            whole.update(repr((found.st_ino, found.st_size, found.st_mtime_ns, found.st_ctime_ns)).encode())
    return whole.hexdigest()


def _hash(file: Path) -> str:
    """A document that cannot be read is reported by the index."""
    with suppress(OSError):
        if file.is_file():
            with file.open("rb") as content:
                return hashlib.file_digest(content, "sha256").hexdigest()
    return ""

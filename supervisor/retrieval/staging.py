"""Indexes that are built aside, so that none changes unless the whole workspace is taken."""

import os
import shutil
from collections.abc import Collection, Iterable
from pathlib import Path

from filelock import FileLock


def stage(names: Iterable[str], data_dir: Path, staging: Path) -> None:
    """Makes `staging` a data folder with the same indexes. No file of one is ever written twice, so links will do."""
    for name in names:
        if (home := data_dir / "indexes" / name).is_dir():
            with FileLock(home / "lock"):
                for part in [*home.glob("build-*"), home / "site", home / "current"]:
                    _link(part, staging / "indexes" / name / part.name)
                _link(home / "current", staging / "indexes" / name / "before")


def publish(staging: Path, data_dir: Path) -> None:
    for pointer in staging.glob("indexes/*/current"):
        staged, home, build = pointer.parent, data_dir / "indexes" / pointer.parent.name, pointer.read_text()
        home.mkdir(parents=True, exist_ok=True)
        with FileLock(home / "lock"):
            _link(staged / "site", home / "site")
            if not (staged / "before").exists() or (staged / "before").read_text() != build:
                (staged / build).rename(home / build)
                pointer.replace(home / "current")
                for other in set(home.glob("build-*")) - {home / build}:
                    shutil.rmtree(other, ignore_errors=True)
    shutil.rmtree(staging, ignore_errors=True)


def forget_all_but(names: Collection[str], data_dir: Path) -> None:
    for home in {pointer.parent for pointer in data_dir.glob("indexes/*/current")}:
        if home.name not in names:
            shutil.rmtree(home, ignore_errors=True)


def _link(source: Path, target: Path) -> None:
    """A file, or a folder's files. What is there already stays."""
    for file in filter(Path.is_file, [source, *source.rglob("*")]):
        (link := target / file.relative_to(source)).parent.mkdir(parents=True, exist_ok=True)
        try:
            os.link(file, link)
        except (FileExistsError, FileNotFoundError):
            pass
        except OSError:  # some volumes have no links
            shutil.copyfile(file, link)

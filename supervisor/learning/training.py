"""Trains on accepted examples. What is made from customers' words stays in the data folder, out of the shared cache."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from supervisor.encoder import Encoder
from supervisor.learning.accepted import taught
from supervisor.settings import Settings
from supervisor.understanding.routing.classifier import trained_weights
from supervisor.understanding.routing.weights import Weights
from supervisor.understanding.tagging.chains import Chains, trained_chains
from supervisor.values import digest
from supervisor.workspace import Workspace
from supervisor.workspace.accepted import Accepted

FOLDER = "learned"
VECTORS = "routers/*.npy"


def router_and_tagger(workspace: Workspace, encoder: Encoder, settings: Settings) -> tuple[Weights, Chains]:
    accepted = workspace.accepted
    if not (examples := [each for each in accepted if each.trained]):
        cache = settings.cache_dir
        return trained_weights(workspace, encoder, cache), trained_chains(workspace, encoder, cache)
    workspace = taught(workspace, examples)
    with _held(settings) as root, _with_shared_vectors(root / _name_of(accepted), settings) as folder:
        weights = trained_weights(workspace, encoder, folder)
        return weights, trained_chains(workspace, encoder, settings.cache_dir, tools_in=folder)


@contextmanager
def trial_trainer(encoder: Encoder, settings: Settings) -> Iterator[Callable[[Workspace], Weights]]:
    """No file is left."""
    with (
        _held(settings) as root,
        TemporaryDirectory(dir=root) as scratch,
        _with_shared_vectors(Path(scratch), settings) as folder,
    ):
        yield lambda workspace: trained_weights(workspace, encoder, folder)


def discard_all_but(accepted: Sequence[Accepted], settings: Settings) -> None:
    """What was trained on other examples may hold the words of a user who has been erased since."""
    if (settings.data_folder() / FOLDER).exists():
        with _held(settings) as root:
            for folder in root.glob("*/"):
                if folder.is_dir() and folder.name != _name_of(accepted):
                    shutil.rmtree(folder)


def _name_of(accepted: Sequence[Accepted]) -> str:
    return digest([each.version for each in accepted if each.trained])[:24]


@contextmanager
def _held(settings: Settings) -> Iterator[Path]:
    (root := settings.data_folder() / FOLDER).mkdir(parents=True, exist_ok=True)
    with FileLock(root / "lock"):
        yield root


@contextmanager
def _with_shared_vectors(folder: Path, settings: Settings) -> Iterator[Path]:
    """The workspace's own examples are not encoded again. Training replaces a link, and not what it leads to."""
    (folder / "routers").mkdir(parents=True, exist_ok=True)
    for shared in settings.cache_dir.glob(VECTORS):
        (link := folder / "routers" / shared.name).unlink(missing_ok=True)
        link.symlink_to(shared.resolve())
    try:
        yield folder
    finally:
        for file in folder.glob(VECTORS):
            file.unlink()

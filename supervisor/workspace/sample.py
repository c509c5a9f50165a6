"""The sample workspace: finding it, knowing it, and copying it."""

import hashlib
import shutil
from pathlib import Path

from supervisor.errors import SetupError
from supervisor.settings import Settings
from supervisor.workspace.loading import CONFIG
from supervisor.workspace.model import Workspace

PARTS = (CONFIG, "agents", "tools", "indexes", "database")
DIGESTS = Path(__file__).with_name("sample.sha256")
"""Of the sample as each release has it. `make format` renews the first line."""
EMPTY = Path(__file__).with_name("empty")
"""The least workspace that serves."""
REAL_DATA, UNTOUCHED = "not-the-sample", "the-sample"
OF_A_DEPLOYMENT = (
    *("database_url", "redis_url", "smtp_url", "webhook_url"),
    *("jwt_secret", "jwks_url", "staff_jwt_secret", "staff_jwks_url"),
)


def sample_folder() -> Path:
    """Inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / "_sample" if (package / "_sample").is_dir() else package.parent


def workspace_folder(settings: Settings) -> Path:
    """The one named; else this folder; else the sample, but never where a setting shows a real deployment."""
    if settings.workspace:
        return settings.workspace
    real = any(getattr(settings, name) for name in OF_A_DEPLOYMENT) or (settings.data_dir / REAL_DATA).exists()
    return Path.cwd() if Path(CONFIG).exists() or real else sample_folder()


def digest_of(root: Path) -> str:
    files = sorted(file for part in PARTS for file in (root / part, *(root / part).rglob("*")) if file.is_file())
    whole = hashlib.sha256()
    for file in files:
        if file.suffix != ".pyc" and not file.name.startswith("."):
            whole.update(file.relative_to(root).as_posix().encode(errors="replace") + b"\0")
            whole.update(hashlib.sha256(file.read_bytes().replace(b"\r\n", b"\n")).digest())
    return whole.hexdigest()


def is_trial(workspace: Workspace, settings: Settings) -> bool:
    """Whether this is the untouched sample, on data of its own. In a checkout its files may have become a real desk."""
    if settings.database_url or settings.action_database_url or (settings.data_dir / REAL_DATA).exists():
        return False
    return (workspace.copy / UNTOUCHED).exists() if workspace.copy else _is_untouched(workspace)


def mark_if_untouched(workspace: Workspace) -> None:
    """A copy stays what it was, whatever is edited later."""
    if workspace.copy and _is_untouched(workspace):
        (workspace.copy / UNTOUCHED).touch()


def _is_untouched(workspace: Workspace) -> bool:
    return workspace.config.demo is not None and digest_of(workspace.root) in DIGESTS.read_text().split()


def note_real_data(settings: Settings) -> None:
    (settings.data_folder() / REAL_DATA).write_text("This folder has served a workspace other than the sample.\n")


def copy_sample(target: Path, *, empty: bool = False) -> None:
    if target.exists() and not target.is_dir():
        raise SetupError(f"{target} is a file. Name a folder.")
    if taken := [part for part in PARTS if (target / part).exists()]:
        raise SetupError(f"{target} already has {', '.join(taken)}. Nothing was written.")
    target.mkdir(parents=True, exist_ok=True)
    for part in PARTS:
        source = (EMPTY if empty else sample_folder()) / part
        if source.is_dir():
            shutil.copytree(source, target / part, ignore=shutil.ignore_patterns("__pycache__"))
        elif source.exists():
            shutil.copyfile(source, target / part)
    if not (ignored := target / ".gitignore").exists():
        ignored.write_text(".supervisor/\n.env\n__pycache__/\n")


if __name__ == "__main__":
    DIGESTS.write_text("\n".join([digest_of(sample_folder()), *DIGESTS.read_text().splitlines()[1:], ""]))

"""The sample workspace: finding it, and copying it."""

import shutil
from pathlib import Path

from supervisor.errors import SetupError
from supervisor.settings import Settings
from supervisor.workspace.loading import CONFIG

PARTS = (CONFIG, "agents", "tools", "indexes", "database")


def sample_folder() -> Path:
    """Inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / "_sample" if (package / "_sample").is_dir() else package.parent


def workspace_folder(settings: Settings) -> Path:
    """The one named; else this folder; else the sample, but never in front of someone's own database."""
    if settings.workspace:
        return settings.workspace
    return Path.cwd() if Path(CONFIG).exists() or settings.database_url else sample_folder()


def copy_sample(target: Path) -> None:
    if target.exists() and not target.is_dir():
        raise SetupError(f"{target} is a file. Name a folder.")
    if taken := [part for part in PARTS if (target / part).exists()]:
        raise SetupError(f"{target} already has {', '.join(taken)}. Nothing was written.")
    target.mkdir(parents=True, exist_ok=True)
    for part in PARTS:
        source = sample_folder() / part
        if source.is_dir():
            shutil.copytree(source, target / part, ignore=shutil.ignore_patterns("__pycache__"))
        else:
            shutil.copyfile(source, target / part)

"""Where exported models are kept, and exporting one that is missing."""

import hashlib
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from supervisor.errors import SetupError

VECTORS_FORMAT = 1
"""Raised where the vectors change, which makes every index be built again."""
FILES_FORMAT = 6
"""Raised where the files change, and the vectors do not."""


def exported(model: str, cache_dir: Path, kind: str = "encoder", setting: str = "") -> Path:
    """The folder that holds `model` (a hub name or a folder) as ONNX. Its stem identifies the weights."""
    folder = cache_dir / "models" / f"{Path(model).name}-{_fingerprint(model, kind)}.{FILES_FORMAT}"
    if folder.exists():
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(f"{folder}.lock"):
        if not folder.exists():
            unfinished = folder.with_name(f"{folder.name}.unfinished")
            shutil.rmtree(unfinished, ignore_errors=True)
            unfinished.mkdir()
            # In a process of its own, so that this one never holds torch.
            export = [sys.executable, "-P", "-m", "supervisor.encoder.export", kind, model, str(unfinished)]
            done = subprocess.run(export, stdout=subprocess.PIPE, text=True, check=False)
            if done.returncode:
                raise SetupError(
                    f"The {kind} {model} could not be prepared: {done.stdout.strip() or 'the export stopped'}\n"
                    "The first start downloads it from huggingface.co. With no network, copy the model "
                    f"to this machine and set SUPERVISOR_{(setting or kind).upper()} to its folder."
                )
            if subprocess.run([sys.executable, "-P", "-m", "supervisor.encoder.packing", unfinished]).returncode:
                raise SetupError(f"The {kind} {model} could not be packed. Is there room in {folder.parent}?")
            unfinished.rename(folder)
    return folder


def _fingerprint(model: str, kind: str) -> str:
    files = sorted(file for file in Path(model).rglob("*") if file.is_file())
    stamps = [(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files]
    return hashlib.sha256(repr((VECTORS_FORMAT, kind, model, stamps)).encode()).hexdigest()[:12]

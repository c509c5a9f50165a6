"""Installs the project into the running Python, at the pinned versions and with the CPU build of torch.

    python scripts/install.py '.[dev]' --editable

On Linux, pip's default index has only the CUDA build, which needs several GB of libraries even to be imported.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
TORCH = "torch==2.13.0"
UV = "uv>=0.9,<1"
CUDA_NOTICE = """
No CPU build of torch was found, so pip now fetches the CUDA build: several GB that this product never uses.
To avoid that, stop here and set PIP_EXTRA_INDEX_URL to the CPU index that PyTorch's install page gives,
or PIP_FIND_LINKS to a folder that holds the wheel.
"""


def run(*command: object, quiet: bool = False) -> bool:
    return subprocess.run([str(word) for word in command], cwd=ROOT, capture_output=quiet, check=False).returncode == 0


def pip(*arguments: object, quiet: bool = False) -> bool:
    return run(sys.executable, "-m", "pip", "install", "--disable-pip-version-check", *arguments, quiet=quiet)


def pip_is_told(*options: str) -> bool:
    """Whoever has told pip where to look is sent nowhere else."""
    listed = subprocess.run(
        [sys.executable, "-m", "pip", "config", "list"], capture_output=True, text=True, check=False
    )
    return any(f".{option}=" in listed.stdout for option in options)


def uv_install(*arguments: object) -> bool:
    """uv is fetched for this one call, and not kept."""
    with tempfile.TemporaryDirectory() as folder:
        command = [f"{folder}/bin/uv", "pip", "install", "--python", sys.executable, "--no-cache", "--no-deps"]
        return pip("--target", folder, UV, quiet=True) and run(*command, *arguments)


def unpack_pinned() -> None:
    """A head start: pip takes two minutes longer for these. It still comes last, and installs whatever is missing."""
    if not pip_is_told("index-url", "no-index"):
        pins = (ROOT / "constraints.txt").read_text().split()
        uv_install("--quiet", *(pin for pin in pins if pin != TORCH))


def install_cpu_torch() -> bool:
    print(f"Looking for the CPU build of {TORCH}", flush=True)
    if pip("--no-deps", f"{TORCH}+cpu", quiet=True):
        return True
    # uv knows where PyTorch publishes its CPU builds.
    return not pip_is_told("index-url", "extra-index-url", "no-index") and uv_install("--torch-backend", "cpu", TORCH)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("target", help="what pip is to install, relative to the project's folder, such as '.[dev]'")
    parser.add_argument("--editable", action="store_true")
    given = parser.parse_args()
    if given.editable:  # most of what is installed is never imported, and compiling it all takes a minute
        os.environ["PIP_COMPILE"] = "false"
        unpack_pinned()
    if sys.platform == "linux" and not install_cpu_torch():  # elsewhere the usual build is the CPU one
        print(CUDA_NOTICE, file=sys.stderr, flush=True)
    if not pip("-c", "constraints.txt", TORCH, *(["--editable"] if given.editable else []), given.target):
        sys.exit("The install failed. pip names the cause above.")


if __name__ == "__main__":
    main()

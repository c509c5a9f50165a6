"""supervisor init"""

import shlex
from pathlib import Path
from typing import Annotated

import typer


def init(folder: Annotated[Path, typer.Argument(metavar="DIR")]) -> None:
    """Write a copy of the sample workspace. Nothing is overwritten."""
    from supervisor.workspace.sample import copy_sample

    copy_sample(folder)
    print(f"Wrote the sample workspace. Edit it, then: supervisor serve --workspace {shlex.quote(str(folder))}")

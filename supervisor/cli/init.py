"""supervisor init"""

import shlex
from pathlib import Path
from typing import Annotated

import typer


def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    empty: Annotated[bool, typer.Option("--empty", help="No shop: only a search over one help page.")] = False,
) -> None:
    """Write a copy of the sample workspace, or an empty one. Nothing is overwritten."""
    from supervisor.workspace.sample import copy_sample

    copy_sample(folder, empty=empty)
    written = "an empty workspace. Add your tools" if empty else "the sample workspace. Edit it"
    print(f"Wrote {written}, then: supervisor serve --workspace {shlex.quote(str(folder))}")

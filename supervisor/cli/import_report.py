"""What the two import commands share."""

from pathlib import Path
from typing import Annotated

import typer

TargetOption = Annotated[
    Path | None, typer.Option(help="The workspace, which is made if there is none. Default: this folder.")
]


def show(lines: list[str], failures: list[str]) -> None:
    from supervisor.cli.client import printable

    if lines:
        typer.echo(printable("\n".join(lines)))
    if failures:
        typer.echo(printable("\n".join(failures)), err=True)
        raise typer.Exit(1)

"""supervisor import-uc"""

from pathlib import Path
from typing import Annotated

import typer


def import_uc(
    file: Annotated[Path, typer.Argument(metavar="FILE.sql", help="A script, or an exported Databricks notebook.")],
    workspace: Annotated[Path | None, typer.Option(help="The workspace. Default: this folder.")] = None,
    dialect: Annotated[
        str | None, typer.Option(help="sqlite, postgres, mysql, databricks... Default: that of the main database.")
    ] = None,
) -> None:
    """Write a file under tools/ for each Unity Catalog CREATE FUNCTION statement. Nothing is run or overwritten."""
    from supervisor.cli.client import printable
    from supervisor.importing.run import import_script
    from supervisor.importing.tool_files import ACCESS
    from supervisor.settings import load_settings

    report = import_script(file, load_settings(workspace=workspace), dialect)
    lines = [f"Unchanged: tools/{made.name}" for made in report.unchanged]
    for made in report.written:
        lines += [f"Wrote tools/{made.name}", *(f"  {note}" for note in made.notes)]
    if untied := [made.name.partition(".")[0] for made in report.written + report.unchanged if not made.tied_to_user]:
        lines += [f"\nNot yet tied to a user: {', '.join(untied)}.", "Whoever may call these can read anyone's rows."]
    if report.written:
        lines += [
            f"\nSQL is written for {report.dialect}. Each tool has `access: [{ACCESS}]`, so no customer can call it.",
            "Next: limit each query with :user_id and set `access: own`, list the tool in a file under agents/,",
            "and run `supervisor check`.",
        ]
    if lines:
        typer.echo(printable("\n".join(lines)))
    if report.failures:
        typer.echo(printable("\n".join(report.failures)), err=True)
        raise typer.Exit(1)

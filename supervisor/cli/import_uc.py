"""supervisor import-uc"""

from pathlib import Path
from typing import Annotated

import typer

from supervisor.cli.import_report import TargetOption, show


def import_uc(
    file: Annotated[Path, typer.Argument(metavar="FILE.sql", help="A script, or an exported Databricks notebook.")],
    workspace: TargetOption = None,
    dialect: Annotated[
        str | None, typer.Option(help="sqlite, postgres, mysql, databricks... Default: that of the main database.")
    ] = None,
    reviewed: Annotated[
        bool, typer.Option("--reviewed", help="You have read the script's code, so no file waits for your review.")
    ] = False,
) -> None:
    """Write a tool for each Unity Catalog CREATE FUNCTION statement, and an agent. No file is overwritten."""
    from supervisor.importing.uc.run import import_script
    from supervisor.settings import load_settings

    report = import_script(file, load_settings(workspace=workspace), dialect, is_reviewed=reviewed)
    show(report.lines, report.failures)

"""supervisor import-openapi"""

from pathlib import Path
from typing import Annotated

import typer

from supervisor.cli.import_report import TargetOption, show


def import_openapi(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="OpenAPI 3.0 or 3.1, as JSON or YAML.")],
    operations: Annotated[
        list[str] | None, typer.Argument(metavar="[OPERATION]...", help="By operationId or tool name. Default: all.")
    ] = None,
    workspace: TargetOption = None,
    url: Annotated[str | None, typer.Option(help="The service's address. Default: the file's first server.")] = None,
    access: Annotated[
        list[str] | None, typer.Option(help="own, signed_in, or a role, which may be repeated. Default: undecided.")
    ] = None,
) -> None:
    """Write a file under tools/ for each operation of an HTTP API. Nothing is called or overwritten."""
    from supervisor.importing.openapi.run import import_spec
    from supervisor.importing.target import Target
    from supervisor.settings import load_settings

    target = Target(load_settings(workspace=workspace).workspace)
    report = import_spec(file, target, operations or [], url, access or [])
    show(report.lines, report.failures)

"""supervisor check"""

from typing import Annotated

import typer

from supervisor.cli.options import DataDirOption, WorkspaceOption


def check(
    workspace: WorkspaceOption = None,
    data_dir: DataDirOption = None,
    model: Annotated[
        bool, typer.Option("--model", help="Also make one small call to each configured model. It costs money.")
    ] = False,
) -> None:
    """Find a workspace's mistakes. Changes nothing. Exits with 1 if there is an error; warnings and advice give 0."""
    from supervisor.checks import findings_in
    from supervisor.checks.examples import REMEDY, advice_on_examples
    from supervisor.errors import WorkspaceError
    from supervisor.settings import load_settings
    from supervisor.workspace.loading import load_with_documents, unread_files
    from supervisor.workspace.sample import workspace_folder

    settings = load_settings(workspace=workspace, data_dir=data_dir)
    folder = workspace_folder(settings)
    warnings = unread_files(folder)
    if not settings.workspace and not folder.samefile("."):
        warnings.append("this folder has no supervisor.yaml, so the packaged sample was checked.")
    advice: list[str] = []
    try:
        loaded, documents = load_with_documents(folder)
    except WorkspaceError as error:
        errors = str(error).splitlines()
    else:
        errors = []
        for finding in findings_in(loaded, settings):
            (errors if finding.is_error else warnings).append(
                documents[finding.file].mistake(finding.at, finding.cause)
            )
        advice = [documents[each.file].mistake(each.at, each.cause) for each in advice_on_examples(loaded)]
        if model:
            from supervisor.checks.model import try_models

            report = try_models(loaded, settings)
            warnings, errors = [*warnings, *report.warnings], [*errors, *report.errors]
            for fact in report.facts:
                typer.echo(f"model: {fact}")
    for kind, lines in (("advice", [*advice, REMEDY] if advice else []), ("warning", warnings), ("error", errors)):
        for line in lines:
            typer.echo(f"{kind}: {line}")
    typer.echo(f"{folder}: {_counted(errors, 'error')}, {_counted(warnings, 'warning')}.")
    raise typer.Exit(1 if errors else 0)


def _counted(lines: list[str], noun: str) -> str:
    return f"{len(lines) or 'no'} {noun}{'' if len(lines) == 1 else 's'}"

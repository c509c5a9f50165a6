"""supervisor labels"""

import getpass
from pathlib import Path
from typing import Annotated

import typer

from supervisor.cli.options import DEFAULT_URL, DataDirOption, TokenOption, UrlOption


def labels(
    workspace: Annotated[Path | None, typer.Option(help="The workspace to write to. Default: this folder.")] = None,
    url: UrlOption = DEFAULT_URL,
    token: TokenOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Copy the examples that staff have accepted on a running server into the workspace's files."""
    from supervisor.cli.client import Api, printable
    from supervisor.evaluation.labels import export_labels
    from supervisor.settings import load_settings
    from supervisor.workspace.loading import load_workspace

    loaded = load_workspace(load_settings(workspace=workspace).workspace or Path.cwd())  # never the packaged sample
    api = Api(url, token, getpass.getuser(), ["support"], data_dir)
    export = export_labels(loaded, api.items("/admin/examples"))
    for sign, changes in (("+", export.added), ("-", export.removed)):
        for file, texts in sorted(changes.items()):
            print(f"{sign}{len(texts)} {file.relative_to(loaded.root).as_posix()}")
    for cause in export.skipped:
        typer.echo(f"Skipped: {printable(cause)}", err=True)
    added = sum(map(len, export.added.values()))
    print(f"{added} added, {export.present} already there, {len(export.skipped)} skipped.")
    if export.added or export.removed:
        print("These come from customers, and erasing a user does not reach them: read them before you commit them.")

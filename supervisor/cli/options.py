"""Options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

DEFAULT_URL = "http://127.0.0.1:8000"
WorkspaceOption = Annotated[
    Path | None,
    typer.Option("--workspace", help="The workspace. Default: this folder or, where that is none, the sample."),
]
DataDirOption = Annotated[Path | None, typer.Option("--data-dir", help="Where data is kept. Default: .supervisor")]
UrlOption = Annotated[str, typer.Option("--url", envvar="SUPERVISOR_URL", help="The running server.")]
TokenOption = Annotated[
    str | None,
    typer.Option("--token", envvar="SUPERVISOR_TOKEN", help="A JWT. Default: one signed with the server's own secret."),
]

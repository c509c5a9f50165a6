"""supervisor compare"""

import re
from datetime import UTC, datetime, timedelta
from typing import Annotated

import typer

from supervisor.cli.options import DataDirOption, WorkspaceOption
from supervisor.errors import SetupError, SupervisorError

DIFFERS, CANNOT_TELL = 1, 2
MOST_CONVERSATIONS = 100_000


def compare(
    limit: Annotated[int, typer.Option(min=1, max=MOST_CONVERSATIONS, help="How many of the newest.")] = 1000,
    since: Annotated[
        str | None, typer.Option(help="Only those begun since then: 7d, 12h, or a date or time such as 2030-03-12.")
    ] = None,
    allow: Annotated[int, typer.Option(min=0, help="How many turns may differ for the exit code to be 0.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON, with every turn that is not the same.")] = False,
    workspace: WorkspaceOption = None,
    data_dir: DataDirOption = None,
) -> None:
    """Replay stored conversations against the workspace, and show what would go otherwise. Nothing is run or changed.

    Exits 1 where turns differ, and 2 where nothing could be compared.
    """
    from supervisor.evaluation.comparing.report import as_lines
    from supervisor.evaluation.comparing.run import compare_stored
    from supervisor.evaluation.terminal import print_lines
    from supervisor.settings import load_settings

    try:
        start = _time_of(since) if since else None
        comparison = compare_stored(load_settings(workspace=workspace, data_dir=data_dir), limit, start)
    except (SupervisorError, OSError) as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(CANNOT_TELL) from None
    if as_json:
        print(comparison.model_dump_json(indent=2, ensure_ascii=True))
    else:
        print_lines(as_lines(comparison))
    if not comparison.same + comparison.different:
        typer.echo("No turn could be replayed, so nothing was compared.", err=True)
        raise typer.Exit(CANNOT_TELL)
    raise typer.Exit(DIFFERS if comparison.different > allow else 0)


def _time_of(given: str) -> datetime:
    if ago := re.fullmatch(r"(\d{1,5}) ?([dh])", given.strip().lower()):
        return datetime.now(UTC) - timedelta(hours=int(ago[1]) * (24 if ago[2] == "d" else 1))
    try:
        moment = datetime.fromisoformat(given.strip())
    except ValueError:
        raise SetupError(f"--since {given}: write it as 7d, 12h, 2030-03-12 or 2030-03-12T09:00+09:00.") from None
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)

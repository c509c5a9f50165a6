"""supervisor restore"""

from pathlib import Path
from typing import Annotated

import typer

from supervisor.cli.backup import steps_shown
from supervisor.cli.options import DataDirOption


def restore(
    file: Annotated[Path, typer.Argument(help="A file that `supervisor backup` wrote.")],
    data_dir: DataDirOption = None,
) -> None:
    """Fill an empty store from a backup. Start the servers afterwards."""
    import asyncio

    from supervisor.backup.copies import has_its_secret, restore_from
    from supervisor.settings import SECRET_FILE, load_settings

    settings = load_settings(data_dir=data_dir)
    with steps_shown() as report:
        origin = asyncio.run(restore_from(settings, file, report))
    print(f"Restored the store as it was on {origin.began_at:%Y-%m-%d at %H:%M} UTC.")
    if not has_its_secret(settings, origin):
        typer.echo(
            "The backup was made under another JWT secret. Before you start a server, set SUPERVISOR_JWT_SECRET to "
            f"that one, or copy {SECRET_FILE} from the old data folder. Otherwise earlier tokens are refused, and "
            "pending actions that hold a sensitive value become stale.",
            err=True,
        )

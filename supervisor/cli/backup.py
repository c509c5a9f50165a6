"""supervisor backup"""

import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Annotated

import typer
from rich import filesize

from supervisor.cli.options import DataDirOption


def backup(
    file: Annotated[Path, typer.Argument(help="The file to write. An earlier backup there is replaced.")],
    data_dir: DataDirOption = None,
) -> None:
    """Write everything in the store to a file. Servers can go on serving."""
    import asyncio

    from supervisor.backup.copies import back_up
    from supervisor.settings import load_settings

    before = signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that no unfinished file is left
    try:
        with steps_shown() as report:
            count = asyncio.run(back_up(load_settings(data_dir=data_dir), file, report))
    finally:
        signal.signal(signal.SIGTERM, before)
    print(f"Wrote {count:,} entries to {file} ({filesize.decimal(file.stat().st_size)}).")


@contextmanager
def steps_shown() -> Iterator[Callable[[str, float], None]]:
    from supervisor.progress import progress_bars

    with progress_bars() as bars:
        bar_of = cache(lambda step: bars.add_task(step, total=1))
        yield lambda step, share: bars.update(bar_of(step), completed=share)

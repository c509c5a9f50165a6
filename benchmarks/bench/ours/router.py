"""The product's router alone.

python -m benchmarks.bench.ours.router DATA_DIR [WORKSPACE]
"""

import asyncio
import sys
from pathlib import Path

from benchmarks.bench.routing_worker import answer_lines
from supervisor.app import build, running
from supervisor.caller import Caller
from supervisor.settings import load_settings
from supervisor.workspace.sample import sample_folder


async def main(data_dir: Path, workspace: Path | None = None) -> None:
    settings, caller = load_settings(data_dir=data_dir, workspace=workspace or sample_folder()), Caller("c1")
    async with running(settings, build(settings), housekeeping=False) as services:

        async def route(message: str) -> list[str]:
            return [f"{found.agent}/{found.tool}" for found in await services.router.route(message, caller)]

        await answer_lines(route)


if __name__ == "__main__":
    asyncio.run(main(*map(Path, sys.argv[1:])))

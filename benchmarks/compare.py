"""Stores conversations with the sample shop, and measures `supervisor compare` on them. For Linux.

python -m benchmarks.compare [--conversations 1000]
"""

import argparse
import itertools
import json
import os
import subprocess
import tempfile
import time
from pathlib import Path

from benchmarks.bench.mix import MIX, conversations
from supervisor.app import build
from supervisor.progress import progress_bars
from supervisor.settings import Settings
from supervisor.workspace.sample import copy_sample
from tests.support.desk import Desk
from tests.support.servers import COMMAND, SECRET


def store_conversations(desk: Desk, count: int) -> None:
    with progress_bars() as bars:
        for talk in bars.track(itertools.islice(conversations(MIX), count), count, description="Talking"):
            customer = desk.person(f"g{talk.customer}")
            for turn in talk.turns:
                customer.say(turn.message)
    desk.sql("UPDATE orders SET status = 'shipped' WHERE status = 'processing'")  # the data moves on


def measure(title: str, settings: Settings, count: int) -> None:
    flags = ["--workspace", settings.workspace, "--data-dir", settings.data_dir, "--limit", count, "--json"]
    began = time.monotonic()
    process = subprocess.Popen([COMMAND, "compare", *map(str, flags)], stdout=subprocess.PIPE)
    report = json.load(process.stdout)
    _, status, used = os.wait4(process.pid, 0)
    print(
        f"{title}: exit {os.waitstatus_to_exitcode(status)}, {time.monotonic() - began:.0f} s, "
        f"{used.ru_utime + used.ru_stime:.0f} CPU s, {used.ru_maxrss // 1024} MB",
        {name: value for name, value in report.items() if isinstance(value, int)},
        {group["what"]: len(group["turns"]) for group in report["differences"]},
        {gap["cause"]: len(gap["turns"]) for gap in report["gaps"]},
        sep="\n  ",
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--conversations", type=int, default=1000)
    count = parser.parse_args().conversations
    with tempfile.TemporaryDirectory() as folder:
        copy_sample(shop := Path(folder, "shop"))
        settings = Settings(workspace=shop, data_dir=Path(folder, "data"), jwt_secret=SECRET, rate_limit=0)
        with Desk(settings, build(settings)) as desk:
            store_conversations(desk, count)
            measure("Unchanged", settings, count)
            config = shop / "supervisor.yaml"
            config.write_text(config.read_text().replace("{USD: 100,", "{USD: 5,"))
            measure("Staff approve refunds over $5", settings, count)


if __name__ == "__main__":
    main()

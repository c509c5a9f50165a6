"""Measures the product beside its peers. Prints a Markdown table, and writes it with a JSON file under reports/."""

import argparse
import asyncio
import json
import os
import platform
import resource
import signal
import sys
import tempfile
import time
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import Any

from benchmarks.bench.customers import warmed
from benchmarks.bench.measures import routing, turns, worker
from benchmarks.bench.stage import ROOT, SYSTEMS, BenchError, Stage
from benchmarks.bench.table import Row, markdown

OPEN_FILES = 20_000
"""For 500 conversations at once. The servers inherit the limit."""
start_servers = partial(warmed, names=SYSTEMS)
# What each measure needs first, and the measure. In the order of the table.
MEASURES = {
    "direct": (start_servers, turns.direct),
    "mix": (start_servers, turns.mix),
    "model-turn": (start_servers, turns.model_turn),
    "routing": (routing.start_routers, routing.routing),
    "crowd": (start_servers, turns.crowd),
    "memory": (None, worker.memory),
    "start": (start_servers, worker.start),
    "stored": (worker.fill_stores, worker.stored),
    "large": (routing.start_large_router, routing.large),
}


async def measure_all(names: list[str], stage: Stage) -> dict[str, list[Row]]:
    rows: dict[str, list[Row]] = {name: [] for name in names}
    started = time.monotonic()

    def note(text: str) -> None:
        print(f"{time.monotonic() - started:4.0f} s  {text}", file=sys.stderr)

    async def prepare() -> None:
        for step in filter(None, (MEASURES[name][0] for name in names)):
            await step(stage)
        note("prepared")

    async def measure(name: str) -> None:
        rows[name] = await MEASURES[name][1](stage)
        note(f"measured {name}")

    async with stage:
        await stage.open()
        # Memory takes longest and times nothing, so the slow preparations run beside it.
        async with asyncio.TaskGroup() as group:
            group.create_task(prepare())
            if "memory" in names:
                group.create_task(measure("memory"))
        for name in names:
            if name != "memory":
                await measure(name)
    return rows


def labelled_messages(path: str) -> list[dict[str, Any]]:
    try:
        rows = [json.loads(line) for line in Path(path).read_text(encoding="utf-8-sig").split("\n") if line.strip()]
    except (OSError, ValueError) as error:
        raise argparse.ArgumentTypeError(f"{path} cannot be read as JSON lines in UTF-8: {error}") from None
    kinds = {"text": str, "routes": list}
    if not rows or not all(isinstance(r, dict) and isinstance(r.get(k), t) for r in rows for k, t in kinds.items()):
        raise argparse.ArgumentTypeError(f'each line of {path} must be like {{"text": "...", "routes": ["billing"]}}')
    return rows


def report(rows: dict[str, list[Row]], about: dict[str, Any]) -> None:
    table = markdown([row for its in rows.values() for row in its])
    if about["quick"]:
        table = f"A quick run, too small to quote.\n\n{table}"
    results = {name: [asdict(row) | {"verdict": row.verdict} for row in its] for name, its in rows.items()}
    file = ROOT / "reports/bench.json"
    file.parent.mkdir(exist_ok=True)
    file.write_text(json.dumps(about | {"measures": results}, indent=2, ensure_ascii=False), encoding="utf-8")
    file.with_suffix(".md").write_text(table + "\n", encoding="utf-8")
    print(table)
    print(f"\nWrote {file} and {file.with_suffix('.md')}", file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(prog="make bench ARGS=", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="small sizes, to see that it runs")
    parser.add_argument("--only", action="extend", nargs="+", choices=MEASURES, help="these measures alone")
    parser.add_argument("--labelled", type=labelled_messages, default=[], metavar="FILE", help="for routing accuracy")
    arguments = parser.parse_args()
    names = [name for name in MEASURES if name in (arguments.only or MEASURES)]
    about = {
        "quick": arguments.quick,
        "at": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        "machine": f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}",
        "load_before": os.getloadavg()[0],
    }
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the servers are stopped
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (OPEN_FILES if most < 0 else min(most, OPEN_FILES), most))
    with tempfile.TemporaryDirectory(prefix="bench-") as folder:
        stage = Stage(Path(folder), quick=arguments.quick, labelled=arguments.labelled)
        try:
            report(asyncio.run(measure_all(names, stage)), about)
        except* BenchError as errors:
            sys.exit(str(errors.exceptions[0]))
        except* KeyboardInterrupt:
            sys.exit("Stopped.")


if __name__ == "__main__":
    main()

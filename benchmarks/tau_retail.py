"""τ²-bench retail on examples/tau-retail. DIR holds its db.json, tasks.json and policy.md.

    python benchmarks/tau_retail.py DIR --model PROVIDER:NAME --trials 4

A simulated customer plays each task with this product, and with the same model as one flat agent that has the policy.
It gives pass^k and the cost of each. With no --model, it only replays the expected calls, which tests the tools.
"""

import argparse
import asyncio
import json
import sys
import tempfile
from pathlib import Path

import tau_retail_replay
import tau_retail_trials

from supervisor.errors import SupervisorError


def positive(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError("must be 1 or more")
    return int(text)


def parsed(arguments: list[str] | None = None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument("--workspace", type=Path, default=tau_retail_replay.WORKSPACE)
    parser.add_argument("--model", help="as SUPERVISOR_MODEL; its key and prices come from the environment")
    parser.add_argument("--user-model", help="plays the customer (default: the same model)")
    parser.add_argument("--trials", type=positive, default=1, help="of each task, with each agent (default: 1)")
    parser.add_argument("--tasks", nargs="+", metavar="ID", help="default: all")
    parser.add_argument("--jobs", type=positive, default=4, help="conversations at once (default: 4)")
    parser.add_argument("--max-usd", type=float, default=20, help="no task starts once this is spent (default: 20)")
    parser.add_argument("--out", type=Path, help="a file for the conversations, as JSON lines")
    return parser.parse_args(arguments)


async def run(options: argparse.Namespace, scratch: Path) -> bool:
    """Whether the run itself was sound. A task that an agent fails is a result."""
    if not options.model:
        tau_retail_replay.report(result := await tau_retail_replay.replay(options.folder, options.workspace, scratch))
        return not result.wrong
    tau_retail_trials.report(trials := await tau_retail_trials.play(options, scratch), options)
    return bool(trials) and not any(trial.error for trial in trials)


def main() -> None:
    options = parsed()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            sys.exit(0 if asyncio.run(run(options, Path(scratch))) else 1)
    except (OSError, json.JSONDecodeError, SupervisorError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()

"""How long `supervisor extract` takes, and how much memory, when all of its documents are finished.

    python -m benchmarks.extraction_resume [DOCUMENTS ...]

For each size it writes that many contracts as HTML, extracts them with a scripted model, and runs the command again.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from tests.support.scripted import PRICES, Calls, ScriptedModel

SIZES = (300, 3_000)
SCHEMA = "fields:\n  party: {}\n  price: {type: decimal}\n  end: {type: date}\n"
CLAUSES = "<p>The supplier shall deliver the goods to the buyer's warehouse, and bears the risk until then.</p>" * 200
FIELDS = {
    "party": {"quote": "Alder Ltd", "value": "Alder Ltd"},
    "price": {"quote": "$1,250.50", "value": "1250.50"},
    "end": {"quote": "one year from 12 March 2026", "value": "2027-03-12"},
}


def measured(command: list[str], folder: Path, env: dict[str, str]) -> str:
    started = time.monotonic()
    process = subprocess.Popen(command, cwd=folder, env=env, stderr=subprocess.DEVNULL)
    _, status, used = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{' '.join(command)} failed.")
    cpu, megabytes = used.ru_utime + used.ru_stime, used.ru_maxrss / 1024
    return f"{time.monotonic() - started:.1f} s, {cpu:.1f} s of CPU, {megabytes:.0f} MB"


def measure(size: int, folder: Path, model: ScriptedModel) -> None:
    def answer(request: dict[str, Any]) -> Calls:
        return Calls((request["tools"][0]["function"]["name"], FIELDS))

    (folder / "schema.yaml").write_text(SCHEMA)
    (folder / "documents").mkdir()
    for number in range(size):
        terms = f"<p>Contract {number}. Alder Ltd pays $1,250.50 for one year from 12 March 2026.</p>"
        (folder / f"documents/{number}.html").write_text(terms + CLAUSES)
    settings = {"model": "openai-chat:scripted", **PRICES}
    env = os.environ | {f"SUPERVISOR_{name.upper()}": str(value) for name, value in settings.items()}
    env |= {"OPENAI_BASE_URL": f"{model.url}/v1", "OPENAI_API_KEY": "scripted"}
    command = [str(Path(sys.executable).with_name("supervisor")), "extract", "documents", "--schema", "schema.yaml"]
    command += ["--output", "out.csv", "--budget-usd", "1000", "--data-dir", "data"]
    for run in ("first run", "resumed"):
        model.play(answer)
        figures = measured(command, folder, env)
        print(f"{size:>6} documents, {run}: {figures}, {len(model.requests)} model calls")


def main() -> None:
    with ScriptedModel() as model:
        for size in map(int, sys.argv[1:] or SIZES):
            with tempfile.TemporaryDirectory() as folder:
                measure(size, Path(folder), model)


if __name__ == "__main__":
    main()

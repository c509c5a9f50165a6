"""How far a first-day workspace gets by learning from its traffic. docs/learning.md gives the method.

python -m benchmarks.learning messages.jsonl
"""

import argparse
import json
import random
import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from benchmarks.few_examples import drawn, marks
from supervisor.app import build
from supervisor.encoder import Encoder
from supervisor.learning.teacher import requests_in
from supervisor.settings import Settings
from supervisor.understanding.routing.examples import owners
from supervisor.workspace import Workspace
from supervisor.workspace.loading import load_workspace
from supervisor.workspace.sample import copy_sample, sample_folder
from tests.support.desk import Desk
from tests.support.servers import SECRET

EXAMPLES_TO_A_TOOL = 5
TARGETS = {"right agent": 0.93, "right when sure": 0.97}
MOST_REPLIES = 4


def write_first_day(sample: Workspace, seed: int, folder: Path) -> None:
    few = drawn(sample, EXAMPLES_TO_A_TOOL, seed, "drawn")
    copy_sample(folder)
    config = folder / "supervisor.yaml"
    config.write_text(config.read_text("utf-8").replace("languages: [en, ko]", "languages: [en]"), "utf-8")
    of_agents = {name: agent.examples for name, agent in few.agents.items()} | few.built_in_examples
    for kind, examples in (("tools", {name: tool.examples for name, tool in few.tools.items()}), ("agents", of_agents)):
        shutil.rmtree(folder / kind / "examples")
        (folder / kind / "examples").mkdir()
        for name, texts in examples.items():
            (folder / kind / "examples" / f"{name}.txt").write_text("\n".join(texts), "utf-8")


def label_of(row: dict, workspace: Workspace) -> dict:
    tool = row.get("tools", [None])[0]
    return {"agent": owners(workspace)[tool][0].name if tool else row["routes"][0], "tool": tool}


def converse(desk: Desk, row: dict) -> str:
    """A customer who picks the right tool where it is offered, and confirms only that. Gives the first turn's id."""
    me, tools = desk.shopper(), desk.built.workspace.tools
    wanted = [name for name in row.get("tools", []) if name]
    titles = {tools[name].title_in("en").casefold() for name in wanted}
    turn = first = me.say(row["text"])
    for _ in range(MOST_REPLIES):
        is_on_track = all(route["sure"] and route["tool"] in wanted for route in turn["routes"])
        if right := [choice for choice in turn["choices"] if choice.casefold() in titles]:
            turn = me.say(right[0])
        elif is_on_track and turn["status"] == "needs_confirmation":
            turn = me.say("yes")
        elif is_on_track and turn["status"] == "needs_input" and turn["choices"]:
            turn = me.say(turn["choices"][0])
        else:
            break
    return first["turn_id"]


def work_the_queues(desk: Desk, rows: dict[str, dict]) -> Counter[str]:
    """Staff see only what Review shows them: a message that was routed surely and wrongly stays unlabelled."""
    done, staff, workspace = Counter[str](), desk.admin, desk.built.workspace
    desk.run(desk.http.app.state.services.learning.offers.gather)
    while offers := staff.get("/admin/offers").json()["items"]:
        for offer in offers:
            row = rows.get(offer["id"])
            if row and offer["label"]["agent"] in row["routes"] and offer["label"]["tool"] in row.get("tools", [None]):
                staff.post("/admin/offers/accept", {"items": [{"id": offer["id"]}]}).raise_for_status()
                done["offers accepted"] += 1
            else:
                staff.post("/admin/offers/dismiss", {"ids": [offer["id"]]}).raise_for_status()
                done["offers dismissed"] += 1
    while turns := staff.get("/admin/review").json()["items"]:
        for turn in turns:
            row = rows.get(turn["id"])
            verb, body = ("label", label_of(row, workspace)) if row else ("dismiss", None)
            staff.post(f"/admin/review/{turn['id']}/{verb}", body).raise_for_status()
            done["messages labelled"] += bool(row)
    return done


def retrain(desk: Desk) -> str:
    def ended() -> str | None:
        status = desk.admin.get("/admin/learning").json()["retraining"]["status"]
        return None if status in ("measuring", "reloading") else status

    desk.admin.post("/admin/learning/retrain").raise_for_status()
    while not (status := ended()):
        time.sleep(1)
    return status


def measure(desk: Desk, rows: list[dict]) -> Counter[str]:
    services = desk.http.app.state.services
    counts = desk.run(marks, services.router, rows)
    for row in rows:
        routes = desk.run(requests_in, services.router, services.workspace, row["text"], "en")
        counts["needs a model"] += not all(route.sure and route.sure_of_tool for route in routes)
    return counts


def shares(counts: Counter[str]) -> dict[str, float]:
    return {
        "right agent": counts["agent"] / counts["rows"],
        "and tool": counts["tool"] / counts["rows"],
        "right when sure": counts["right_and_sure"] / max(counts["sure"], 1),
        "needs a model": counts["needs a model"] / counts["rows"],
    }


def report(title: str, before: Counter[str], after: Counter[str]) -> bool:
    print(title)
    met = {name: shares(after)[name] >= target for name, target in TARGETS.items()}
    for name, share in shares(after).items():
        verdict = f"  target {TARGETS[name]:.0%}: {'met' if met[name] else 'MISSED'}" if name in met else ""
        print(f"  {name:16}{shares(before)[name]:7.1%} ->{share:7.1%}{verdict}", flush=True)
    return all(met.values())


def halves(rows: list[dict], split: int) -> tuple[str, list[dict], list[dict]]:
    """A name, the traffic, and what is measured. A text that the traffic has is not measured."""
    order = rows if split < 2 else random.Random(split).sample(rows, len(rows))
    traffic, rest = (order[1::2], order[::2]) if split == 1 else (order[::2], order[1::2])
    seen = {row["text"].casefold().strip() for row in traffic}
    name = {0: "the even rows", 1: "the odd rows"}.get(split, "a random half")
    return name, traffic, [row for row in rest if row["text"].casefold().strip() not in seen]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("file", type=Path, help="JSON lines with text, routes and tools, for the sample")
    parser.add_argument("--splits", type=int, default=4, help="each has a draw of examples of its own")
    args = parser.parse_args()
    rows = [json.loads(line) for line in args.file.read_text("utf-8-sig").splitlines() if line.strip()]
    sample, encoder = load_workspace(sample_folder()), Encoder(Settings().encoder, Settings().cache_dir)
    all_before, all_after = Counter[str](), Counter[str]()
    for split in range(args.splits):
        name, traffic, measured = halves(rows, split)
        with tempfile.TemporaryDirectory() as scratch:
            write_first_day(sample, split, folder := Path(scratch, "shop"))
            settings = Settings(workspace=folder, data_dir=Path(scratch, "data"), jwt_secret=SECRET, rate_limit=0)
            with Desk(settings, build(settings, encoder, scratch=True)) as desk:
                before = measure(desk, measured)
                done = work_the_queues(desk, {converse(desk, row): row for row in traffic})
                status, after = retrain(desk), measure(desk, measured)
        work = ", ".join(f"{count} {what}" for what, count in done.items())
        report(f"Split {split + 1}, on {name} ({len(measured)}). {work}. Retraining: {status}.", before, after)
        all_before, all_after = all_before + before, all_after + after
    sys.exit(not report("All splits together.", all_before, all_after))


if __name__ == "__main__":
    main()

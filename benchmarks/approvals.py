"""How long the approvers' queue takes to open, and a search to answer, with many open actions.

python -m benchmarks.approvals [--actions 10000] [--redis]
"""

import argparse
import statistics
import sys
import time

from benchmarks.scratch_shop import scratch_shop
from supervisor.actions.record import Action
from supervisor.store.ids import new_id
from tests.support.desk import Desk

BATCH, TRIES, TARGET_MS = 500, 7, 300
READS = {
    "the queue, oldest first": "?status=pending&approver=admin&order=oldest",
    "the tabs' counts": "/counts",
    "the history": "",
    "by customer": "?user=u7",
    "by customer, in the queue": "?user=u7&status=pending",
    "by decider": "?decided_by=staff-1",
    "by tool": "?tool=issue_refund",
    "words that all have": "?q=espresso+refund",
    "words that only the oldest has": "?q=ORD-0000000",
    "words that none has": "?q=kettle",
    "a time with none": "?status=pending&until={start}",
}


def fill(desk: Desk, count: int) -> Action:
    """With copies of one real request, for a thousand customers."""
    me, records = desk.shopper(), desk.services.records
    real = desk.run(records.get, Action, me.queue(f"Please refund {me.espresso}, it leaks")["id"])
    for start in range(0, count, BATCH):
        copies = (
            Action.model_validate(
                dict(real)
                | {"id": new_id(), "user": f"u{n % 1000}", "summary": real.summary.replace(me.espresso, f"ORD-{n:07}")}
            )
            for n in range(start, min(start + BATCH, count))
        )
        desk.run(records.save, *copies)
    return real


def measure(desk: Desk, count: int) -> bool:
    start, slowest = fill(desk, count).created_at.strftime("%Y-%m-%dT%H:%M:%SZ"), 0.0
    print(f"{count:,} open actions, median of {TRIES}\n{'':32}{'found':>6}{'ms':>8}{'CPU ms':>8}")
    for name, query in READS.items():
        walls, cpus = [], []
        for _ in range(TRIES):
            wall, cpu = time.perf_counter(), time.process_time()
            answer = desk.admin.get(f"/admin/actions{query.format(start=start)}").raise_for_status()
            walls.append((time.perf_counter() - wall) * 1e3)
            cpus.append((time.process_time() - cpu) * 1e3)
        found, slowest = len(answer.json().get("items", ())), max(slowest, statistics.median(walls))
        print(f"{name:32}{found:6}{statistics.median(walls):8.0f}{statistics.median(cpus):8.0f}")
    return slowest < TARGET_MS


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--actions", type=int, default=10_000)
    parser.add_argument("--redis", action="store_true")
    given = parser.parse_args()
    with scratch_shop(on_redis=given.redis) as running:
        sys.exit(0 if measure(running, given.actions) else 1)

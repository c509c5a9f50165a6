"""What monitoring adds to a turn, and what the console's reads cost with many stored conversations.

python -m benchmarks.console
"""

import time
from collections.abc import Callable
from functools import partial

from benchmarks.scratch_shop import scratch_shop
from supervisor.conversations.turn import Turn
from supervisor.store.ids import new_id
from tests.support.desk import Desk
from tests.support.servers import SECRET

CONVERSATIONS, BATCH = 100_000, 500
READS = ["queues", "review"]


def cpu_seconds(work: Callable[[], object], times: int) -> float:
    started = time.process_time()
    for _ in range(times):
        work()
    return (time.process_time() - started) / times


def measure(desk: Desk) -> None:
    records, observers = desk.services.records, desk.services.turns.observers
    turn = desk.run(records.get, Turn, desk.person("c1").say("Where is my order ORD-1002?")["turn_id"])
    counting = cpu_seconds(lambda: [observe(turn) for observe in observers], 20_000)
    print(f"{'counting one turn':32}{counting * 1e6:7.1f} µs")
    for start in range(0, CONVERSATIONS, BATCH):
        copies = [
            turn.changed(id=new_id(), conversation_id=new_id(), user=f"u{n % 1000}", needs_review=n % 20 == 0)
            for n in range(start, start + BATCH)
        ]
        for copy in copies:
            copy._stored = None, frozenset()  # a new record, in no index yet
        desk.run(records.save, *copies)
    for path in READS:
        desk.admin.get(f"/admin/{path}").raise_for_status()
        print(f"{path:32}{cpu_seconds(partial(desk.admin.get, f'/admin/{path}'), 10) * 1e3:7.1f} ms")


if __name__ == "__main__":
    with scratch_shop(metrics_token=SECRET) as running:
        measure(running)

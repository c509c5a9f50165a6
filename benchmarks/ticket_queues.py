"""How long the API takes to give each queue of tickets, with many tickets open.

python -m benchmarks.ticket_queues [--tickets 10000] [--redis]
"""

import argparse
import statistics
import sys
import time

from benchmarks.scratch_shop import scratch_shop
from supervisor.desk.ticket import Ticket
from supervisor.store.records import now
from tests.support.desk import Desk

AT_ONCE, TRIES, MOST_MS = 100, 20, 300


def ticket(number: int) -> Ticket:
    """Every third is someone's."""
    subject = f"Where is my order ORD-{number}? It was due last week."
    opened = Ticket(user=f"user-{number}", subject=subject, language="en", waiting_since=now(), unread=1)
    return opened if number % 3 else opened.held_by("staff-1", "Ann", claimed=True)


def milliseconds(desk: Desk, query: str) -> float:
    started = time.perf_counter()
    desk.admin.get(f"/admin/tickets?{query}").raise_for_status()
    return 1000 * (time.perf_counter() - started)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tickets", type=int, default=10_000)
    parser.add_argument("--redis", action="store_true")
    options = parser.parse_args()
    with scratch_shop(on_redis=options.redis) as desk:
        for start in range(0, options.tickets, AT_ONCE):
            desk.run(desk.services.records.save, *map(ticket, range(start, min(start + AT_ONCE, options.tickets))))
        medians = []
        for queue in ("waiting", "mine", "unassigned", "active"):
            for order in ("oldest", "newest"):
                cpu_before = time.process_time()
                times = [milliseconds(desk, f"queue={queue}&order={order}") for _ in range(TRIES)]
                cpu = 1000 * (time.process_time() - cpu_before) / TRIES  # the client's too, but not that of Redis
                medians.append(statistics.median(times))
                print(f"{queue:<11}{order:<8}median {medians[-1]:6.1f}  slowest {max(times):6.1f}  CPU {cpu:5.1f} ms")
        first = desk.admin.get("/admin/tickets?queue=waiting&order=oldest").json()["items"][0]
        print(f"The first in the queue is {first['user']}'s.")
        return int(max(medians) > MOST_MS or first["user"] != "user-0")


if __name__ == "__main__":
    sys.exit(main())

"""Reloads the sample under load: what is dropped, how soon an edit is served, and whether memory stays level.

python -m benchmarks.reloads [--reloads 20] [--workers 2]
"""

import argparse
import statistics
import threading
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx2

from supervisor.workspace.sample import copy_sample
from tests.support.desk import Person, Shopper
from tests.support.servers import Served, eventually

CUSTOMERS, PAUSE_SECONDS = 4, 0.1


class Load:
    """Customers who look up an order, ask a question, and have a refund made, over and over."""

    def __init__(self, url: str) -> None:
        self.outcomes, self.seconds, self.ended = Counter[str](), list[float](), threading.Event()
        self.threads = [threading.Thread(target=self._play, args=[url], daemon=True) for _ in range(CUSTOMERS)]

    def _play(self, url: str) -> None:
        with httpx2.Client(base_url=url, timeout=60, headers={"Connection": "close"}) as http:
            while not self.ended.is_set():
                me = Shopper(http)
                for message in (f"Where is {me.bottle}?", "How long do refunds take?", f"Refund $1 of {me.lamp}"):
                    turn = self._send(me, "/chat", {"message": message}, "answered", "needs_confirmation")
                    for action in turn.get("actions", []):
                        self._send(me, f"/actions/{action['id']}/confirm", {"token": action["token"]}, "succeeded")

    def _send(self, me: Person, path: str, body: dict[str, str], *expected: str) -> dict[str, list[dict[str, str]]]:
        time.sleep(PAUSE_SECONDS)
        began = time.monotonic()
        try:
            answer = me.post(path, body).json()
        except httpx2.HTTPError as error:
            answer = {"status": type(error).__name__}
        self.seconds.append(time.monotonic() - began)
        self.outcomes["as expected" if answer["status"] in expected else str(answer["status"])] += 1
        return dict(answer)


def megabytes(pid: int) -> int:
    return int(Path(f"/proc/{pid}/status").read_text().partition("VmRSS:")[2].split()[0]) // 1024


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--reloads", type=int, default=20)
    parser.add_argument("--workers", type=int, default=2)
    given = parser.parse_args()
    with TemporaryDirectory() as scratch:
        copy_sample(root := Path(scratch, "workspace"))
        config = (root / "supervisor.yaml").read_text()
        with Served(Path(scratch, "data"), "--workspace", root, "--workers", given.workers) as server:
            admin, load, waits = Person(server.http, "staff-1", ["admin"]), Load(server.url), list[float]()

            def settled() -> list[int]:
                fleet = admin.get("/admin/workspace/workers").json()
                pids = [worker["pid"] for worker in fleet["workers"]]
                return pids if fleet["in_step"] and len(pids) == given.workers else []

            pids = eventually(settled, 120)
            for thread in load.threads:
                thread.start()
            time.sleep(10)
            quiet = len(load.seconds)
            print("MB of the first process:", megabytes(server.process.pid))
            print("reloads, MB of each worker:", 0, [*map(megabytes, pids)])
            for number in range(1, given.reloads + 1):
                (root / "supervisor.yaml").write_text(f"{config}replies: {{greeting: Hello {number}.}}\n")
                began = time.monotonic()
                admin.post("/admin/workspace/reload").raise_for_status()
                eventually(settled, 300)
                waits.append(time.monotonic() - began)
                assert f"Hello {number}." in Shopper(server.http).say("Hello")["reply"]
                if number == 1 or not number % 5:
                    time.sleep(3)
                    print("reloads, MB of each worker:", number, [*map(megabytes, pids)], flush=True)
            load.ended.set()
            for thread in load.threads:
                thread.join()
    print("requests:", dict(load.outcomes))
    print(f"until every worker serves an edit: median {statistics.median(waits):.1f} s, at most {max(waits):.1f} s")
    for when, seconds in (("before", load.seconds[quiet // 2 : quiet]), ("during", load.seconds[quiet:])):
        print(f"a request {when} the reloads: median {statistics.median(seconds):.3f} s, at most {max(seconds):.2f} s")


if __name__ == "__main__":
    main()

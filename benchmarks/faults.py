"""Refunds on three replicas, Redis and PostgreSQL, while replicas are killed and paused and Redis restarts.

    python -m benchmarks.faults [--refunds 2000] [--kills 20] [--pauses 6] [--redis-restarts 4] [--seed 1]

The verdict comes from the refunds table and the mock provider's books, not from what the product says of itself.
Everything runs on loopback. The exit status is 1 if a guarantee was broken, or too few refunds succeeded.
"""

import argparse
import json
import os
import random
import signal
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx2
import psycopg

from tests.actions.payments import TILL, Payments, pay_and_hang_up
from tests.support.desk import Person
from tests.support.servers import PostgresServer, RedisServer, Served, eventually

LEASE_SECONDS, CLIENTS, PATIENCE = 3, 12, 300
TOOLS = ["in_sql", "keyed", "in_sql", "unkeyed"]
AMOUNT = 1000
LEAST_SUCCEEDED = 0.95


@dataclass
class Refund:
    purchase: str
    tool: str
    to_confirm: bool
    action_id: str = ""
    acknowledged: int = 0
    """200 or 202, where a confirmation got either."""


class Run:
    def __init__(self, stack: ExitStack, options: argparse.Namespace) -> None:
        self.options, self.random, self.counts = options, random.Random(options.seed), Counter[str]()
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.payments = stack.enter_context(Payments())
        self.payments.usually = self._provider
        os.environ.update(self.payments.environment)
        self.redis = stack.enter_context(RedisServer(folder, "--appendonly", "yes", "--appendfsync", "always"))
        url = stack.enter_context(PostgresServer()).new_database()
        self.database = stack.enter_context(psycopg.connect(url, autocommit=True))
        self.database.execute((TILL / "schema.sql").read_text())
        # One proposal in eleven is never confirmed.
        total = options.refunds + options.refunds // 10
        self.refunds = [Refund(f"PUR-{10_000 + n}", TOOLS[n % 4], n < options.refunds) for n in range(total)]
        self.random.shuffle(self.refunds)
        rows = [(refund.purchase, refund.purchase) for refund in self.refunds]
        self.database.cursor().executemany("INSERT INTO purchases VALUES (%s, %s, 50000)", rows)
        settings = {"redis_url": self.redis.url, "database_url": url, "lease_seconds": LEASE_SECONDS}
        self.replicas = [
            stack.enter_context(Served(folder / f"replica-{n}", "--workspace", TILL, **settings)) for n in range(3)
        ]
        self.allowed, self.begun = threading.Semaphore(0), 0

    def go(self) -> None:
        options = self.options
        faults = [self._kill] * options.kills + [self._pause] * options.pauses + [None] * options.redis_restarts
        self.random.shuffle(faults)
        batch, away = len(self.refunds) // (len(faults) + 1), dict[Served, Future[None]]()
        with ThreadPoolExecutor(CLIENTS) as clients, ThreadPoolExecutor(3) as mishaps:
            served = clients.map(self._serve, self.refunds)
            try:
                for number, fault in enumerate(faults):  # each falls in the middle of a batch of traffic
                    most = 1 if fault else 0  # a replica does not start while Redis is down
                    eventually(lambda most=most: sum(not each.done() for each in away.values()) <= most, PATIENCE)
                    self.allowed.release(batch)
                    eventually(lambda number=number: self.begun >= (number + 0.5) * batch, PATIENCE)
                    if fault:
                        victim = self.random.choice([r for r in self.replicas if r not in away or away[r].done()])
                        away[victim] = mishaps.submit(fault, victim)
                    else:
                        self._restart_redis()
                    print(f"fault {number + 1} of {len(faults)}, after {self.begun} proposals", flush=True)
            finally:
                self.allowed.release(len(self.refunds))
            list(served)
        for each in away.values():
            each.result()

    def verdict(self) -> dict[str, Any]:
        with suppress(AssertionError):
            eventually(lambda: not self._listed("running"), 10 * LEASE_SECONDS)
        unknown = self._listed("unknown")
        for action in unknown:  # as staff would: look it up at the provider, and say so
            paid = self.payments.paid[action["arguments"]["purchase_id"]]
            self.counts[f"unknown, {action['tool']}, {'paid' if paid else 'not paid'}"] += 1
            body = {"status": "succeeded" if paid else "failed", "result": {"reference": "looked-up"}}
            self._call("staff", "POST", f"/admin/actions/{action['id']}/resolve", body).raise_for_status()
        statuses = {action["id"]: action["status"] for action in self._listed()}
        rows = self.database.execute("SELECT purchase_id, action_id, amount_minor, reference FROM refunds").fetchall()
        recorded, money = Counter(row[0] for row in rows), self.payments.paid
        for purchase, action_id, amount, reference in rows:
            money[purchase] += [(action_id, amount)] if reference == "credit" else []
        holds = self.database.execute("SELECT COUNT(*) FROM supervisor_holds").fetchall()[0][0]
        broken = Counter({"left running": [*statuses.values()].count("running"), "holds left": holds})
        by_staff = {action["id"] for action in unknown}
        for refund in self.refunds:
            paid, status = money[refund.purchase], statuses.get(refund.action_id)
            approved = {(refund.action_id, AMOUNT)} if refund.to_confirm else set()
            owed = refund.acknowledged == 200 or (refund.acknowledged and refund.action_id not in by_staff)
            broken["paid twice"] += len(paid) > 1 or recorded[refund.purchase] > 1
            broken["paid unconfirmed"] += not set(paid) <= approved
            broken["acknowledged and lost"] += bool(owed and not paid)
            broken["books disagree"] += not len(paid) == recorded[refund.purchase] == (status == "succeeded")
            self.counts[f"{refund.tool} {status}" if refund.to_confirm else f"never confirmed, {status}"] += 1
        # With nothing paid, nothing is paid twice. Only a fault in mid-call may keep a confirmed refund unpaid.
        for tool in set(TOOLS):
            confirmed = sum(refund.to_confirm for refund in self.refunds if refund.tool == tool)
            broken["too few succeeded"] += self.counts[f"{tool} succeeded"] < max(LEAST_SUCCEEDED * confirmed, 1)
        self.counts["calls to the provider"] = len(self.payments.received)
        return {"broken": dict(broken), "counts": dict(sorted(self.counts.items()))}

    def _serve(self, refund: Refund) -> None:
        self.allowed.acquire()
        self.begun += 1
        user, body = refund.purchase, {"message": f"Refund $10.00 of {refund.purchase}", "agent": refund.tool}
        (action,) = self._call(user, "POST", "/chat", body).json()["actions"]
        refund.action_id = action["id"]

        def confirm(_: int) -> int:
            return self._call(user, "POST", f"/actions/{action['id']}/confirm", {"token": action["token"]}).status_code

        if refund.to_confirm:
            with ThreadPoolExecutor(2) as twice:
                refund.acknowledged = min({200, 202} & set(twice.map(confirm, range(2))), default=0)

    def _call(self, user: str, method: str, path: str, body: Any = None) -> httpx2.Response:
        """As a client behind a load balancer: any replica, and again after a lost connection or a 503."""
        deadline = time.monotonic() + PATIENCE
        while time.monotonic() < deadline:
            person = Person(random.choice(self.replicas).http, user, ["admin"] if user == "staff" else [])
            with suppress(httpx2.TransportError):
                response = person.request(method, path, body)
                self.counts[f"HTTP {response.status_code}"] += 1
                if response.status_code != 503:
                    return response
            time.sleep(0.1)
        raise TimeoutError(path)

    def _listed(self, status: str = "") -> list[dict[str, Any]]:
        path, items, page = "/admin/actions?limit=100" + (status and f"&status={status}"), [], {"next": ""}
        while page["next"] is not None:
            page = self._call("staff", "GET", path + (page["next"] and f"&cursor={page['next']}")).json()
            items += page["items"]
        return items

    def _provider(self, pay: Any) -> Any:
        time.sleep(random.uniform(0, 0.2))
        answer = pay_and_hang_up(pay) if random.random() < 0.02 else pay()
        self.counts["answers that the provider dropped"] += answer is Payments.HANG_UP
        time.sleep(random.uniform(0, 0.2))
        return answer

    def _kill(self, replica: Served) -> None:
        replica.kill()
        self.counts["kill -9"] += 1
        replica.start()

    def _pause(self, replica: Served) -> None:
        os.killpg(replica.process.pid, signal.SIGSTOP)
        time.sleep(2 * LEASE_SECONDS)
        os.killpg(replica.process.pid, signal.SIGCONT)
        self.counts["pauses of two leases"] += 1

    def _restart_redis(self) -> None:
        self.redis.kill()
        time.sleep(1)
        self.redis.start()
        self.counts["Redis restarts"] += 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, default in {"refunds": 2000, "kills": 20, "pauses": 6, "redis-restarts": 4, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    with ExitStack() as stack:
        run = Run(stack, parser.parse_args())
        run.go()
        verdict = run.verdict()
    print(json.dumps(verdict, indent=2))
    return int(any(verdict["broken"].values()))


if __name__ == "__main__":
    raise SystemExit(main())

"""Refunds on three replicas that are killed and paused, while Redis is restarted and flushed and PostgreSQL crashes.

    python -m benchmarks.faults [--refunds 2000] [--kills 20] [--pauses 6] [--redis-restarts 4] [--redis-flushes 2]
                                [--postgres-restarts 2] [--seed 1]

The verdict comes from the refunds table and the mock provider's books, not from what the product says of itself.
Everything runs on loopback. The exit status is 1 if a guarantee was broken, or too few refunds succeeded.
"""

import argparse
import json
import os
import random
import secrets
import signal
import tempfile
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import cycle
from pathlib import Path
from typing import Any

import httpx2
import psycopg

from tests.actions.payments import TILL, Payments, pay_and_hang_up
from tests.support.desk import Person
from tests.support.servers import MockService, PostgresServer, RedisServer, Served, eventually

LEASE_SECONDS, CLIENTS, PATIENCE = 3, 12, 300
KINDS = {"in SQL": "in_sql", "keyed": "keyed", "settling": "keyed", "unkeyed": "unkeyed"}
"""Each with its tool."""
FAULTS = {"kills": 20, "pauses": 6, "redis_restarts": 4, "redis_flushes": 2, "postgres_restarts": 2}
AMOUNT, LONGEST_SETTLING = 1000, 8
LEAST_SUCCEEDED = 0.95
REPLAYED = 500, {}, {"Idempotent-Replayed": "true"}
ENDS = {"succeeded", "failed", "stale", "rejected", "expired"}


@dataclass
class Refund:
    purchase: str
    kind: str
    to_confirm: bool
    declined: bool
    """The provider takes it, and later fails it."""
    action_id: str = ""
    acknowledged: bool = False
    """A confirmation got 200 or 202."""
    met_a_flush: bool = False
    reported: set[str] = field(default_factory=set)
    """Every status that a confirmation, the webhook or the last reading gave."""


class Run:
    def __init__(self, stack: ExitStack, options: argparse.Namespace) -> None:
        self.options, self.random, self.counts = options, random.Random(options.seed), Counter[str]()
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        self.payments, self.webhook = stack.enter_context(Payments()), stack.enter_context(MockService())
        os.environ.update(self.payments.environment)
        self.redis = stack.enter_context(RedisServer(folder, "--appendonly", "yes", "--appendfsync", "always"))
        self.postgres = stack.enter_context(PostgresServer())
        self.url = self.postgres.new_database()
        # One proposal in eleven is never confirmed.
        kinds = zip(range(options.refunds + options.refunds // 10), cycle(KINDS))
        self.refunds = [
            Refund(f"PUR-{10_000 + n}", kind, n < options.refunds, kind == "settling" and self.random.random() < 0.1)
            for n, kind in kinds
        ]
        self.random.shuffle(self.refunds)
        self._script_provider()
        with psycopg.connect(self.url) as database:
            database.execute((TILL / "schema.sql").read_text())
            rows = [(refund.purchase, refund.purchase) for refund in self.refunds]
            database.cursor().executemany("INSERT INTO purchases VALUES (%s, %s, 50000)", rows)
        settings = {"redis_url": self.redis.url, "database_url": self.url, "lease_seconds": LEASE_SECONDS}
        settings |= {"webhook_url": self.webhook.url, "webhook_secret": secrets.token_hex(16)}
        self.replicas = [
            stack.enter_context(Served(folder / f"replica-{n}", "--workspace", TILL, **settings)) for n in range(3)
        ]
        self.allowed, self.begun, self.unended = threading.Semaphore(0), 0, dict[str, Refund]()

    def go(self) -> None:
        of_a_replica = {"kills": self._kill, "pauses": self._pause}
        of_a_server = {
            "redis_restarts": partial(self._restart, self.redis),
            "redis_flushes": self._flush,
            "postgres_restarts": partial(self._restart, self.postgres),
        }
        faults = [name for name in FAULTS for _ in range(getattr(self.options, name))]
        self.random.shuffle(faults)
        batch, away = len(self.refunds) // (len(faults) + 1), dict[Served, Future[None]]()
        with ThreadPoolExecutor(CLIENTS) as clients, ThreadPoolExecutor(3) as mishaps:
            served = clients.map(self._serve, self.refunds)
            try:
                for number, fault in enumerate(faults):  # each falls in the middle of a batch of traffic
                    most = int(fault in of_a_replica)  # a replica does not start while a server is down
                    eventually(lambda most=most: sum(not each.done() for each in away.values()) <= most, PATIENCE)
                    self.allowed.release(batch)
                    eventually(lambda number=number: self.begun >= (number + 0.5) * batch, PATIENCE + batch)
                    if fault in of_a_replica:
                        victim = self.random.choice([r for r in self.replicas if r not in away or away[r].done()])
                        away[victim] = mishaps.submit(of_a_replica[fault], victim)
                    else:
                        of_a_server[fault]()
                    self.counts[fault.replace("_", " ")] += 1
                    print(f"fault {number + 1} of {len(faults)} ({fault}), after {self.begun} proposals", flush=True)
            finally:
                self.allowed.release(len(self.refunds))
            list(served)
        for each in away.values():
            each.result()

    def resolve(self) -> set[str]:
        """As staff would, once nothing moves: look each `unknown` up at the provider, and say so. Gives their ids."""

        def is_quiet() -> bool:
            time.sleep(1)
            holders = {action_id for (action_id,) in self._sql("SELECT action_id FROM supervisor_holds")}
            moving = self._listed("running") or self._listed("settling") or "pending" in self.payments.states.values()
            return not moving and holders <= {action["id"] for action in self._listed("unknown")}

        with suppress(AssertionError):
            eventually(is_quiet, PATIENCE)
        by_id, unknown = {refund.action_id: refund for refund in self.refunds}, self._listed("unknown")
        for action in unknown:
            refund, reason = by_id[action["id"]], action["result"]["reason"]
            paid, is_lost = self.payments.paid[refund.purchase], not action["arguments"]
            self.counts[f"unknown: {refund.kind}, {reason}, {'paid' if paid else 'not paid'}"] += 1
            if paid and is_lost:  # the product no longer has the values for `then`
                self._sql("INSERT INTO refunds VALUES (%s, %s, %s, 'by hand')", action["id"], refund.purchase, AMOUNT)
            body = {
                "status": "succeeded" if paid else "failed",
                "result": {"reference": "found"},
                "record": not is_lost,
                "unchecked": is_lost,
            }
            self._call("staff", "POST", f"/admin/actions/{action['id']}/resolve", body).raise_for_status()
        return {action["id"] for action in unknown}

    def verdict(self, by_staff: set[str]) -> dict[str, Any]:
        with ThreadPoolExecutor(4) as readers:
            statuses = list(readers.map(self._status, self.refunds))
        heard = defaultdict(set)
        for event in (request.json for request in list(self.webhook.received)):
            heard[event["data"]["id"]].add(event["data"]["status"])
        rows = self._sql("SELECT purchase_id, action_id, amount_minor, reference FROM refunds")
        recorded, money = Counter(row[0] for row in rows), self.payments.paid
        for purchase, action_id, amount, reference in rows:
            money[purchase] += [(action_id, amount)] if reference == "credit" else []
        broken, examples = Counter({"holds left": len(self._sql("SELECT 1 FROM supervisor_holds"))}), list[str]()
        for refund, status in zip(self.refunds, statuses, strict=True):
            paid, taken = money[refund.purchase], self.payments.taken[refund.purchase]
            approved = {(refund.action_id, AMOUNT)} if refund.to_confirm else set()
            reported = refund.reported | heard[refund.action_id] | {status}
            excused = refund.declined or refund.met_a_flush or refund.action_id in by_staff
            faults = {
                "paid twice": max(len(paid), len(taken), recorded[refund.purchase]) > 1,
                "paid unconfirmed": not {*paid, *taken} <= approved,
                "reported otherwise than it ended": any((end == "succeeded") != bool(paid) for end in reported & ENDS)
                or ("settling" in reported and not taken),
                "acknowledged and lost": refund.acknowledged and not paid and not excused,
                "books disagree": not len(paid) == recorded[refund.purchase] == (status == "succeeded"),
                "left unfinished": status in ("running", "settling", "unknown"),
            }
            broken.update({name: int(is_so) for name, is_so in faults.items()})
            examples += [f"{name}: {refund}, {status}" for name, is_so in faults.items() if is_so]
            kind = f"{refund.kind}, to be declined" if refund.declined else refund.kind
            self.counts[f"{kind if refund.to_confirm else 'never confirmed'}: {status}"] += 1
        # With nothing paid, nothing is paid twice. Only a fault in mid-call may keep a confirmed refund unpaid.
        for kind in KINDS:
            owed = sum(refund.to_confirm and not refund.declined for refund in self.refunds if refund.kind == kind)
            broken["too few succeeded"] += self.counts[f"{kind}: succeeded"] < max(LEAST_SUCCEEDED * owed, 1)
        self.counts["calls to the provider"] = len(self.payments.received)
        self.counts["webhook events"] = len(self.webhook.received)
        return {"broken": dict(broken), "examples": examples[:20], "counts": dict(sorted(self.counts.items()))}

    def _serve(self, refund: Refund) -> None:
        self.allowed.acquire()
        self.begun += 1
        self.unended[refund.purchase] = refund
        user, body = refund.purchase, {"message": f"Refund $10.00 of {refund.purchase}", "agent": KINDS[refund.kind]}
        (action,) = eventually(lambda: self._call(user, "POST", "/chat", body).json().get("actions"), PATIENCE)
        refund.action_id = action["id"]

        def confirm(_: int) -> None:
            response = self._call(user, "POST", f"/actions/{action['id']}/confirm", {"token": action["token"]})
            refund.acknowledged |= response.is_success
            refund.reported.add(response.json().get("code") or response.json()["status"])

        if refund.to_confirm:
            with ThreadPoolExecutor(2) as twice:
                list(twice.map(confirm, range(2)))
        if refund.reported != {"running"}:  # it has reached the ledger, so no flush excuses its loss
            del self.unended[refund.purchase]

    def _status(self, refund: Refund) -> str:
        response = self._call(refund.purchase, "GET", f"/actions/{refund.action_id}")
        return "lost with the store" if response.status_code == 404 else response.raise_for_status().json()["status"]

    def _sql(self, statement: str, *values: Any) -> list[Any]:
        with psycopg.connect(self.url) as database:
            cursor = database.execute(statement, values)
            return cursor.fetchall() if cursor.description else []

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

    def _listed(self, status: str) -> list[dict[str, Any]]:
        path, items, page = f"/admin/actions?limit=100&status={status}", [], {"next": ""}
        while page["next"] is not None:
            page = self._call("staff", "GET", path + (page["next"] and f"&cursor={page['next']}")).json()
            items += page["items"]
        return items

    def _script_provider(self) -> None:
        """Of the refunds with a key, 2% are put off once, and 1% get a 500 that is then replayed."""
        for refund in (refund for refund in self.refunds if refund.kind != "in SQL"):
            answers, luck = [partial(self._answer, refund)] * 100, self.random.random()
            if refund.kind == "settling":
                self.payments.slow.add(refund.purchase)
            if refund.kind != "unkeyed" and luck < 0.02:
                answers.insert(0, lambda pay: (429, {}, {"Retry-After": "1"}))
            elif refund.kind != "unkeyed" and luck < 0.03:
                answers = [partial(self._fail_after_paying, refund), *[lambda pay: REPLAYED] * 100]
            self.payments.script[refund.purchase] = answers

    def _answer(self, refund: Refund, pay: Any) -> Any:
        time.sleep(random.uniform(0, 0.2))
        answer = pay_and_hang_up(pay) if random.random() < 0.02 else pay()
        self.counts["answers that the provider dropped"] += answer is Payments.HANG_UP
        if refund.kind == "settling":
            end = (refund.purchase, "failed" if refund.declined else "succeeded")
            threading.Timer(random.uniform(0, LONGEST_SETTLING), self.payments.end, end).start()
            self.payments.looks[refund.action_id] += [(503, {})] * (random.random() < 0.1)
        time.sleep(random.uniform(0, 0.2))
        return answer

    def _fail_after_paying(self, refund: Refund, pay: Any) -> Any:
        self._answer(refund, pay)
        return 500, {}

    def _kill(self, replica: Served) -> None:
        replica.kill()
        replica.start()

    def _pause(self, replica: Served) -> None:
        os.killpg(replica.process.pid, signal.SIGSTOP)
        time.sleep(2 * LEASE_SECONDS)
        os.killpg(replica.process.pid, signal.SIGCONT)

    def _restart(self, server: RedisServer | PostgresServer) -> None:
        server.kill()
        time.sleep(1)
        server.start()

    def _flush(self) -> None:
        before = list(self.unended.values())
        self.redis.client.flushall()
        for refund in [*before, *list(self.unended.values())]:
            refund.met_a_flush = True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, default in {"refunds": 2000, **FAULTS, "seed": 1}.items():
        parser.add_argument(f"--{name.replace('_', '-')}", type=int, default=default)
    with ExitStack() as stack:
        run = Run(stack, parser.parse_args())
        run.go()
        verdict = run.verdict(run.resolve())
    print(json.dumps(verdict, indent=2))
    return int(any(verdict["broken"].values()))


if __name__ == "__main__":
    raise SystemExit(main())

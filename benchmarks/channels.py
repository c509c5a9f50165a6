"""Chatwoot's events to two replicas on Redis and PostgreSQL, a tenth of them twice, while one replica is killed.

    python -m benchmarks.channels [--events 2000] [--clients 8] [--kills 1] [--seed 1]

Each contact asks where an order is, asks for a refund, confirms it by a typed yes or the button, and says thanks.
The verdict comes from the stand-in's messages and the refunds table. Everything runs on loopback.
The exit status is 1 if a guarantee was broken. Times and memory are reported, and not judged.
"""

import argparse
import itertools
import json
import os
import random
import statistics
import tempfile
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import httpx2
import psycopg

from supervisor.channels.chatwoot.shapes import MARK
from tests.channels.standin import Chatwoot, Conversation
from tests.support.servers import PostgresServer, RedisServer, Served, eventually, run_command

EVENTS_OF_A_CONTACT, CUSTOMERS, PATIENCE, MOST_YESES = 4, 1000, 180, 3


class Run(Chatwoot):
    def __init__(self, seed: int) -> None:
        super().__init__()
        self.random, self.replicas, self.turns = random.Random(seed), list[Served](), itertools.count()
        self.counts, self.lock, self.echoes = Counter[str](), threading.Lock(), ThreadPoolExecutor(2)
        self.acknowledged, self.answered = list[float](), list[float]()
        self.post = self.balanced

    def count(self, what: str) -> None:
        with self.lock:
            self.counts[what] += 1

    def balanced(self, body: bytes, headers: dict[str, str]) -> int:
        """As a load balancer does: where one replica is gone, the other gets it."""
        for turn in itertools.count(next(self.turns)):
            with suppress(httpx2.TransportError):
                began = time.monotonic()
                response = self.replicas[turn % 2].http.post("/channels/chatwoot", content=body, headers=headers)
                if threading.current_thread().name.startswith("contact"):
                    self.acknowledged.append(time.monotonic() - began)
                response.raise_for_status()
                break
        return response.status_code

    def echo(self, event: dict[str, Any]) -> None:
        self.count("events about the bot's own messages")
        self.echoes.submit(self.send, event)

    def exchange(self, chat: Conversation, event: dict[str, Any], *endings: str) -> str:
        """Gives the ending that its answer has."""
        known, began = set(map(mark_of, chat.replies)), time.monotonic()

        def reached() -> list[str]:
            """An earlier reply that is sent again is no answer to this."""
            new = [each["content"] for each in chat.replies if mark_of(each) not in known]
            return [ending for ending in endings for content in new if ending in content]

        self.send(event)
        self.count("events")
        if self.random.random() < 0.1:
            self.send(event)
            self.count("sent twice")
        try:
            found = eventually(reached, PATIENCE)
        except AssertionError:
            self.count("unanswered")
            return ""
        self.answered.append(time.monotonic() - began)
        return str(found[0])

    def contact(self, number: int) -> None:
        chat, order = Conversation(self, f"g{number}"), 100_000 + 10 * number
        self.exchange(chat, chat.written(f"Where is my order ORD-{order + 2}?"), f"TRK555{order + 2}")
        ending = self.exchange(chat, chat.written(f"Refund $5 of ORD-{order + 3}"), "go ahead")
        for _ in range(MOST_YESES):
            if ending != "go ahead":
                break
            yes = chat.pressed(chat.replies[-1], "Confirm") if number % 2 else chat.written("yes")
            if (ending := self.exchange(chat, yes, "refunded", "go ahead")) == "go ahead":
                self.count("a yes was asked for again")
        self.exchange(chat, chat.written("Thanks!"), "welcome")

    def verdict(self, refunds: Counter[str], contacts: int) -> dict[str, int]:
        """A reply that was sent again has its first mark. Any other beyond one for each event is a second answer."""
        chats = self.conversations.values()
        replies = [each for chat in chats for each in chat.replies if "working on it" not in each["content"]]
        marks = set(map(mark_of, replies))
        self.counts["sent again, after a kill between sending and recording"] = len(replies) - len(marks)
        return {
            "unanswered": self.counts.pop("unanswered", 0),
            "answered twice": max(len(marks) - len(self.answered), 0),
            "refunded twice": sum(times > 1 for times in refunds.values()),
            "confirmed and not refunded": contacts - len(refunds),
            "handed to staff": sum(chat.status != "pending" for chat in chats),
            "calls that Chatwoot would refuse": len(self.refused),
        }


def mark_of(reply: dict[str, Any]) -> str:
    return str(reply["content_attributes"][MARK])


def megabytes(replica: Served) -> int:
    return int(Path(f"/proc/{replica.process.pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") >> 20


def percentiles(seconds: list[float]) -> dict[str, float]:
    cuts = statistics.quantiles(seconds, n=100)
    return {f"p{n}": round(1000 * cuts[n - 1], 1) for n in (50, 95, 99)}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    for name, default in {"events": 2000, "clients": 8, "kills": 1, "seed": 1}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    options = parser.parse_args()
    if not 0 < (contacts := options.events // EVENTS_OF_A_CONTACT) <= CUSTOMERS:
        parser.error(f"--events takes {EVENTS_OF_A_CONTACT} to {EVENTS_OF_A_CONTACT * CUSTOMERS}")
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        redis = stack.enter_context(RedisServer(folder, "--appendonly", "yes", "--appendfsync", "always"))
        database, run = stack.enter_context(PostgresServer()).new_database(), stack.enter_context(Run(options.seed))
        shared = {"workspace": Path(__file__).parents[1], "database_url": database}
        run_command("seed", data_dir=folder / "data", **shared).check_returncode()
        for _ in range(2):
            replica = Served(folder / "data", redis_url=redis.url, log_level="warning", **shared, **run.settings)
            run.replicas.append(stack.enter_context(replica))
        survivor, victim = run.replicas
        memory, loads, began = list[int](), list[float](), time.monotonic()
        idle = list[float]()
        kills = [options.events * (n + 1) // (options.kills + 2) for n in range(options.kills)]
        with ThreadPoolExecutor(options.clients, "contact") as pool, ThreadPoolExecutor(1) as restarts:
            work, starting = [pool.submit(run.contact, number + 1) for number in range(contacts)], None
            while not all(each.done() for each in work):
                if run.counts["events"] >= options.events * (len(memory) + 1) / 10:
                    memory.append(megabytes(survivor))
                    loads.append(os.getloadavg()[0])
                if kills and run.counts["events"] >= kills[0] and (not starting or starting.done()):
                    victim.kill()
                    run.count("kills")
                    kills, starting = kills[1:], restarts.submit(victim.start)
                idle.append(survivor.http.get("/healthz").elapsed.total_seconds())
                time.sleep(0.25)
            for each in work:
                each.result()
        seconds = time.monotonic() - began
        eventually(lambda: not redis.client.keys("*outbox:chatwoot*"), PATIENCE)  # a late repeat must be counted
        run.echoes.shutdown()
        with psycopg.connect(database) as connection:
            refunds = Counter(order for (order,) in connection.execute("SELECT order_id FROM refunds"))
    broken = run.verdict(refunds, contacts)
    figures = {
        "seconds": round(seconds),
        "acknowledged in ms": percentiles(run.acknowledged),
        "a request that does nothing, in ms": percentiles(idle),
        "answered in ms": percentiles(run.answered),
        "MB of the replica that lived, after each tenth": memory,
        "load average": {"cores": os.cpu_count(), "least": round(min(loads), 1), "most": round(max(loads), 1)},
    }
    print(json.dumps(dict(run.counts) | broken | figures, indent=2))
    return int(any(broken.values()))


if __name__ == "__main__":
    raise SystemExit(main())

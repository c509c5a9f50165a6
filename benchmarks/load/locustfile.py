"""Plays the groups of users in the file LOAD_PLAN, and writes what they saw to LOAD_RESULT."""

import json
import os
import random
import time
from collections import deque
from contextlib import suppress
from pathlib import Path
from typing import Any

import gevent
from conversations import MIXES
from customer import Customer, GaveUp
from locust import FastHttpUser, events, task

GROUPS = json.loads(Path(os.environ["LOAD_PLAN"]).read_text())
SEATS = iter([group for group in GROUPS for _ in range(group["users"])])
FREE = deque(range(1, 1001))  # the sample's customers: no two users are the same one at a time
LOG: dict[str, Any] = {"samples": [], "effects": [], "playing": sum(group["users"] for group in GROUPS)}


class Shopper(FastHttpUser):
    network_timeout = connection_timeout = 40
    concurrency = 2000  # connections of one user, who at a fixed rate stands for many

    @task
    def visit(self) -> None:
        group = next(SEATS)
        try:
            (self._arrive if group["rate"] else self._play)(group)
            LOG["finished"] = LOG.get("finished", 0) + 1
        finally:
            LOG["playing"] -= 1
            if not LOG["playing"]:
                gevent.spawn(self.environment.runner.quit)
            self.stop()

    def _play(self, group: dict[str, Any]) -> None:
        me = Customer(self.client, FREE.popleft(), group, LOG)
        gevent.sleep(max(group["start"] - me.clock, 0) + random.uniform(0, group["ramp"]))
        while me.clock < group["until"]:
            me.start_conversation()
            converse(me, group)
            me.pause()

    def _arrive(self, group: dict[str, Any]) -> None:
        """A conversation's first request is timed from when it was due, so a late start here counts too."""

        def visit_once(due: float) -> None:
            number = FREE.popleft()
            converse(Customer(self.client, number, group, LOG, due), group)
            FREE.append(number)

        visits = []
        for n in range(round((group["until"] - group["start"]) * group["rate"])):
            due = group["start"] + n / group["rate"]
            gevent.sleep(max(LOG["started"] + due - time.monotonic(), 0))
            visits.append(gevent.spawn(visit_once, due))
        gevent.joinall(visits, raise_error=True)


def converse(me: Customer, group: dict[str, Any]) -> None:
    mix = MIXES[group["mix"]]
    with suppress(GaveUp):
        random.choices(list(mix), list(mix.values()))[0](me)


@events.test_start.add_listener
def start(**_: Any) -> None:
    LOG["started"] = time.monotonic()


@events.quitting.add_listener
def finish(environment: Any, **_: Any) -> None:
    """Failed requests are for the report to judge. Only a user who crashed or hung fails this process."""
    Path(os.environ["LOAD_RESULT"]).write_text(json.dumps(LOG))
    environment.process_exit_code = int(LOG.get("finished") != sum(group["users"] for group in GROUPS))

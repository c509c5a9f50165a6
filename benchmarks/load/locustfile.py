"""Plays the groups of users in the file LOAD_PLAN, and writes what they saw to LOAD_RESULT."""

import itertools
import json
import os
import random
import time
from contextlib import suppress
from pathlib import Path
from typing import Any

import gevent
from conversations import MIXES
from customer import Customer, GaveUp
from locust import FastHttpUser, events, task

GROUPS = json.loads(Path(os.environ["LOAD_PLAN"]).read_text())
SEATS = iter([group for group in GROUPS for _ in range(group["users"])])
NUMBERS = itertools.count(1)  # each user is a customer of their own
LOG: dict[str, Any] = {"samples": [], "effects": [], "playing": sum(group["users"] for group in GROUPS)}


class Shopper(FastHttpUser):
    network_timeout = connection_timeout = 40
    concurrency = 2

    @task
    def visit(self) -> None:
        group = next(SEATS)
        try:
            self._play(Customer(self.client, next(NUMBERS), group, LOG), group)
        finally:
            LOG["playing"] -= 1
            if not LOG["playing"]:
                gevent.spawn(self.environment.runner.quit)
            self.stop()

    def _play(self, me: Customer, group: dict[str, Any]) -> None:
        mix = MIXES[group["mix"]]
        gevent.sleep(max(group["start"] - me.clock, 0) + random.uniform(0, group["ramp"]))
        while me.clock < group["until"]:
            me.start_conversation()
            with suppress(GaveUp):
                random.choices(list(mix), list(mix.values()))[0](me)
            me.pause()
        LOG["finished"] = LOG.get("finished", 0) + 1


@events.test_start.add_listener
def start(**_: Any) -> None:
    LOG["started"] = time.monotonic()


@events.quitting.add_listener
def finish(environment: Any, **_: Any) -> None:
    """Failed requests are for the report to judge. Only a user who crashed or hung fails this process."""
    Path(os.environ["LOAD_RESULT"]).write_text(json.dumps(LOG))
    environment.process_exit_code = int(LOG.get("finished") != sum(group["users"] for group in GROUPS))

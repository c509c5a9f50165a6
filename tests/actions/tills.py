"""The product on the `till` workspace, with ways to lose the store's writes and to let time pass."""

import itertools
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import redis
from starlette.testclient import TestClient

from supervisor.actions.record import Action
from supervisor.app import create_app
from supervisor.store import Delete
from supervisor.store.lease import lease_key
from supervisor.store.records import now
from supervisor.workspace.tools import Tool
from tests.support.desk import Desk, Person

TOOLS = ["in_sql", "keyed", "unkeyed"]
_numbers = itertools.count(10_000)


def together(calls):
    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(lambda call: call(), calls))


def code_of(response):
    return response.status_code, response.json().get("code") or response.json()["status"]


class Buyer(Person):
    """Has one purchase, of $500."""

    def __init__(self, till):
        number = next(_numbers)
        super().__init__(till.http, f"b{number}")
        self.till, self.purchase = till, f"PUR-{number}"
        till.sql("INSERT INTO purchases VALUES (:id, :user, 50000)", id=self.purchase, user=self.id)

    def ask(self, tool, dollars=10):
        return self.propose(f"Refund ${dollars} of {self.purchase}", agent=tool)

    def at(self, replica):
        return Person(replica.http, self.id)

    def recorded(self):
        """(action, amount) of each refund in the database."""
        return self.till.sql("SELECT action_id, amount_minor FROM refunds WHERE purchase_id = :id", id=self.purchase)

    def paid(self):
        """(action, amount) of each time that money moved, in SQL or at the provider."""
        credit = "SELECT action_id, amount_minor FROM refunds WHERE purchase_id = :id AND reference = 'credit'"
        return self.till.sql(credit, id=self.purchase) + self.till.payments.paid[self.purchase]

    def told(self, action):
        """What the conversation says of the action's outcomes."""
        store = self.till.services.records.store
        lines = self.till.run(store.log, f"messages:{self.conversation}", 0, 1000)
        return [line for line in lines if f'"action_id":"{action["id"]}"' in line]


class Till(Desk):
    def __init__(self, settings, built, payments, housekeeping=False):
        super().__init__(settings, built)
        self.payments = payments
        self.http = TestClient(create_app(settings, built, housekeeping=housekeeping))

    def buyer(self):
        return Buyer(self)

    def replica(self, tools=None, values=None, **settings):
        """Another on the same store and database. `tools` is {name: keys to change}."""
        workspace = self.built.workspace
        edited = {name: _edited(workspace.tools[name], keys) for name, keys in (tools or {}).items()}
        config = workspace.config.model_copy(update={"values": workspace.config.values | (values or {})})
        built = replace(self.built, workspace=replace(workspace, config=config, tools=workspace.tools | edited))
        return Till(self.settings.model_copy(update=settings), built, self.payments)

    def decide(self, verb, action, **body):
        return self.admin.post(f"/admin/actions/{action['id']}/{verb}", body)

    def stored(self, action):
        """As the store has it. Reading it through the API would repair it."""
        return self.run(self.services.records.get, Action, action["id"])

    def ledger(self, action):
        rows = self.sql("SELECT status FROM supervisor_ledger WHERE action_id = :id ORDER BY step", id=action["id"])
        return [status for (status,) in rows]

    def recover(self):
        """One round of what every replica does twice a second."""
        self.run(self.services.decisions.worker.recover)
        self.run(self.services.decisions.worker.tasks.drain, 60)

    def search_ledger(self):
        """Two rounds of what every replica does once a lease."""
        for _ in range(2):
            self.run(self.services.decisions.worker.recover_from_ledger, "main")

    def a_lease_later(self, action):
        """As if a lease's time had passed. It lists nothing for recovery that was not listed."""
        records, stored = self.services.records, self.stored(action)
        self.run(records.save, Delete(lease_key(f"action:{action['id']}")))
        if (
            stored
            and stored.due
            and (stored.status == "settling" or stored.due <= time.time() + self.settings.lease_seconds)
        ):
            self.run(records.update, stored.changed(due=time.time() - 1))

    def look_again(self, action, **changes):
        """As if its wait had passed. Gives the action as it is then stored."""
        self.run(self.services.records.update, self.stored(action).changed(due=time.time() - 1, **changes))
        self.recover()
        return self.stored(action)

    def past_its_time(self, action):
        if (stored := self.stored(action)) and stored.status == "pending":
            self.run(self.services.records.update, stored.changed(expires_at=now(), due=time.time() - 1))

    def snapshot(self):
        """Gives a function that takes the store back to this moment, as a crash of Redis can."""
        if self.settings.redis_url:
            return _redis_snapshot(self.settings.redis_url)
        copy = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(self.settings.data_dir / "store.db")) as store:
            store.backup(copy)

        def restore():
            with closing(sqlite3.connect(self.settings.data_dir / "store.db")) as store:
                copy.backup(store)

        return restore


def _redis_snapshot(url):
    with redis.Redis.from_url(url) as client:
        keys, reading = client.keys(), client.pipeline()
        for key in keys:
            reading.pttl(key).dump(key)
        found = reading.execute()

    def restore():
        with redis.Redis.from_url(url) as client:
            writing = client.pipeline().flushdb()
            for key, ttl, value in zip(keys, found[::2], found[1::2], strict=True):
                if value:
                    writing.restore(key, max(ttl, 0), value)
            writing.execute()

    return restore


def _edited(tool, keys):
    fields = tool.model_dump(by_alias=True, exclude_unset=True)
    return Tool.model_validate(fields | keys | {"action": fields["action"] | keys.get("action", {})})

"""Replays τ²-bench retail's expected calls through the gate, confirms each proposal, and checks the database."""

import json
import os
import sqlite3
from collections import Counter
from contextlib import closing
from pathlib import Path

from tau_retail_policy import ADDRESS, Forbidden, Shop

from supervisor.app import build, running
from supervisor.caller import Caller
from supervisor.settings import Settings
from supervisor.toolkit.calls import Calls

WORKSPACE = Path(__file__).resolve().parent.parent / "examples" / "tau-retail"
HANDOFF = "transfer_to_human_agents"
NOT_INHERITED = dict.fromkeys(("database_url", "action_database_url", "redis_url", "webhook_url", "fallback_model"))
"""A run rewrites its database, so it must not take the shell's."""
TABLES = ("users", "payment_methods", "orders", "order_items", "payments", "send_backs")


def state_in(database: sqlite3.Connection) -> dict:
    """Every user and order, in the form of `Shop.state`."""
    rows, address = database.execute, ", ".join(ADDRESS)
    state = {id: {"address": parts, "balances": {}} for id, *parts in rows(f"SELECT user_id, {address} FROM users")}
    for user, id, balance in rows("SELECT user_id, id, balance FROM payment_methods"):
        state[user]["balances"][id] = balance
    for id, status, reason, *parts in rows(f"SELECT order_id, status, cancel_reason, {address} FROM orders"):
        state[id] = {"status": status, "cancel_reason": reason, "address": parts}
        state[id] |= {"items": [], "payments": [], "send_backs": []}
    for key, query in {
        "items": "item_id, price FROM order_items ORDER BY line",
        "payments": "amount, payment_method_id FROM payments ORDER BY rowid",
        "send_backs": "line, new_item_id, difference, payment_method_id FROM send_backs ORDER BY line",
    }.items():
        for id, *values in rows(f"SELECT order_id, {query}"):
            state[id][key].append(tuple(values))
    return state


def customer_of(calls: list[dict], shop: Shop) -> str | None:
    """Who signs in: the first user that the calls name, directly or by an order."""
    for arguments in (call["arguments"] for call in calls):
        if user := shop.data["orders"].get(arguments.get("order_id"), arguments).get("user_id"):
            return user
    return None


def as_sent(arguments: dict) -> dict:
    """The second of two like items is ITEM-2, an empty text is left out, and the user comes from the token."""
    given = {name: value for name, value in arguments.items() if name != "user_id" and value != ""}
    if ids := given.get("item_ids"):
        given["item_ids"] = [f"{id}-{n}" if (n := ids[:at].count(id) + 1) > 1 else id for at, id in enumerate(ids)]
    return given


class Replay:
    def __init__(self, shop: Shop, database: sqlite3.Connection) -> None:
        self.shop, self.database = shop, database
        self.counts: Counter[str] = Counter()
        self.refused: list[str] = []
        self.wrong: list[str] = []
        for table in TABLES:
            database.execute(f"CREATE TEMP TABLE first_{table} AS SELECT * FROM {table}")

    async def task(self, services, task: dict) -> None:
        expected = task["evaluation_criteria"]["actions"] or []
        calls = [call for call in expected if call["name"] != HANDOFF]
        self.counts["handoffs, not replayed"] += len(expected) - len(calls)
        if not calls:
            self.counts["tasks with no call to replay"] += 1
            return
        if not (user := customer_of(calls, self.shop)):
            self.wrong.append(f"task {task['id']}: its calls name no customer")
            return
        self._start_afresh(user)
        gate, wrong_before = Calls(services, Caller(user)), len(self.wrong)
        for call in calls:
            await self._call(gate, f"task {task['id']}, {call['name']}", call["name"], call["arguments"])
        self._compare(f"task {task['id']}, at its end")
        self.counts["tasks replayed"] += 1
        self.counts["tasks that agree with the policy"] += len(self.wrong) == wrong_before

    async def _call(self, gate: Calls, label: str, name: str, arguments: dict) -> None:
        outcome = await gate.call(gate.new_context(), name, as_sent(arguments))
        done = outcome.kind == "ok"
        if action := outcome.action:
            self._compare(f"{label}, before it is confirmed")
            action = await gate.services.decisions.confirm_as_customer(action.id, gate.caller, action.token, 120)
            done = action.status == "succeeded"
        try:
            self.shop.apply(name, arguments)
            rule = None
        except Forbidden as refusal:
            rule = str(refusal)
        if done == bool(rule) or outcome.kind == "error" or (action and not done):
            self.wrong.append(f"{label}: the policy says {rule or 'yes'}; the tool, {outcome.kind}: {outcome.text}")
        elif rule:
            self.refused.append(f"{label}: {outcome.problem or outcome.text}")
        is_action = gate.services.workspace.tools[name].action
        self.counts[f"{'actions' if is_action else 'reads'} {'done' if done else 'refused'}"] += 1

    def _start_afresh(self, user: str) -> None:
        self.shop.reset(user)
        with self.database:
            for table in TABLES:
                self.database.execute(f"DELETE FROM {table}")
                self.database.execute(f"INSERT INTO {table} SELECT * FROM first_{table}")

    def _compare(self, when: str) -> None:
        found = state_in(self.database)
        if differing := [key for key in found | self.shop.state if found.get(key) != self.shop.state.get(key)]:
            self.wrong.append(f"{when}: the database differs from the policy in {', '.join(differing[:5])}")


async def replay(folder: Path, workspace: Path, scratch: Path) -> Replay:
    shop, tasks = Shop(folder), json.loads((folder / "tasks.json").read_bytes())
    os.environ["TAU_RETAIL_DIR"] = str(folder)
    settings = Settings(workspace=workspace, data_dir=scratch, direct=True, model=None, **NOT_INHERITED)
    async with running(settings, build(settings), housekeeping=False) as services:
        with closing(sqlite3.connect(scratch / "tau-retail.db")) as database:
            result = Replay(shop, database)
            for task in tasks:
                await result.task(services, task)
    return result


def report(result: Replay) -> None:
    print("Expected calls replayed through the gate. This measures the tools, not a model.\n")
    print(*(f"{count:5}  {name}" for name, count in sorted(result.counts.items())), sep="\n")
    print("\nRefused, by the policy and the tools alike:", *result.refused or ["none"], sep="\n  ")
    print("\nDisagreements:", *result.wrong or ["none"], sep="\n  ")

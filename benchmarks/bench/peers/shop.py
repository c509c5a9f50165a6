"""The sample shop's agents and tools as plain functions, which each library wraps in its own way.

Queries run on the event loop, since that costs SQLite less than a thread would. Descriptions and SQL are the
workspace's. The tools that send e-mail or ask for the weather are left out.
"""

import asyncio
import json
import os
import sqlite3
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from decimal import Decimal
from pathlib import Path
from typing import Any, Literal

import numpy as np

from supervisor.encoder import Encoder

FOLDER = Path(os.environ["BENCH_FOLDER"])
SHOP = json.loads((FOLDER / "shop.json").read_text())
ACTIONS = {"cancel_order", "issue_refund", "start_return", "change_address", "report_delivery_problem"}
Tool = Callable[..., Awaitable[str]]

customer: ContextVar[str] = ContextVar("customer")
encoder = Encoder(SHOP["encoder"], Path(SHOP["cache_dir"]))


def connect(name: str) -> sqlite3.Connection:
    connection = sqlite3.connect(FOLDER / name, isolation_level=None, timeout=30)
    connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")
    connection.row_factory = sqlite3.Row
    return connection


_database = connect("shop.db")
if not (_index := FOLDER / "passages.npy").exists():
    np.save(_index, encoder.encode([f"{passage['title']}. {passage['text']}" for passage in SHOP["passages"]]))
_vectors = np.load(_index)


def _read(tool: str, **values: Any) -> str:
    rows = _database.execute(SHOP["tools"][tool]["sql"], values | {"user_id": customer.get()})
    return json.dumps({"rows": [dict(row) for row in rows]}, ensure_ascii=False)


def _change(tool: str, **values: Any) -> str:
    owned = "SELECT 1 FROM orders WHERE id = ? AND customer_id = ?"
    if not _database.execute(owned, (values["order_id"], customer.get())).fetchone():
        return "There is no such order."
    changed = _database.execute(SHOP["tools"][tool]["sql"], values).rowcount
    return json.dumps({"rows": [values]}) if changed else "The order's state does not allow this."


async def list_orders() -> str:
    return _read("list_orders")


async def get_customer_summary() -> str:
    return _read("get_customer_summary")


async def get_order(order_id: str) -> str:
    return _read("get_order", order_id=order_id)


async def track_shipment(order_id: str) -> str:
    return _read("track_shipment", order_id=order_id)


async def get_charges(order_id: str) -> str:
    return _read("get_charges", order_id=order_id)


async def cancel_order(order_id: str) -> str:
    return _change("cancel_order", order_id=order_id)


async def issue_refund(order_id: str, amount: str) -> str:
    return _change("issue_refund", order_id=order_id, refund_minor=int(Decimal(amount) * 100))


async def start_return(order_id: str, reason: str) -> str:
    return _change("start_return", order_id=order_id, reason=reason)


async def change_address(order_id: str, address: str) -> str:
    return _change("change_address", order_id=order_id, address=address)


async def report_delivery_problem(order_id: str, problem: Literal["lost", "damaged", "incomplete"]) -> str:
    return _change("report_delivery_problem", order_id=order_id, problem=problem)


async def search_docs(query: str) -> str:
    (vector,) = await asyncio.to_thread(encoder.encode, [query])
    best = np.argsort(-(_vectors @ vector))[:5]
    return json.dumps({"passages": [SHOP["passages"][row] for row in best]}, ensure_ascii=False)


TOOLS: dict[str, Tool] = {name: globals()[name] for name in SHOP["tools"] if name in globals()}
for _name, _tool in TOOLS.items():
    _tool.__doc__ = SHOP["tools"][_name]["description"]
AGENTS: dict[str, str] = {name: agent["description"] for name, agent in SHOP["agents"].items()}
ROUTING = "Pass the customer's request to the right agent. Answer small talk yourself.\n" + "\n".join(
    f"{name}: {description}" for name, description in AGENTS.items()
)


def tools_of(agent: str) -> list[Tool]:
    return [TOOLS[name] for name in SHOP["agents"][agent]["tools"] if name in TOOLS]


def instructions_of(agent: str) -> str:
    return (
        f"You are the {agent} agent in a shop's customer support. Your domain: {AGENTS[agent]}\n"
        "Reply briefly, in the customer's language. Take facts only from tool results.\n"
        + SHOP["agents"][agent]["instructions"]
    )

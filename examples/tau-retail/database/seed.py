"""Loads τ²-bench's db.json into tables. Money is in cents."""

import json
import os
from pathlib import Path

from sqlalchemy import Connection

ADDRESS = ("address1", "address2", "city", "state", "country", "zip")
TABLES = {
    "users": f"user_id PRIMARY KEY, first_name, last_name, email, {', '.join(ADDRESS)}",
    "payment_methods": "user_id, id, source, label, balance CHECK (balance >= 0), PRIMARY KEY (user_id, id)",
    "products": "product_id PRIMARY KEY, name",
    "items": "item_id PRIMARY KEY, product_id, options, available, price",
    "orders": f"order_id PRIMARY KEY, user_id, status, tracking, cancel_reason, {', '.join(ADDRESS)}",
    "order_items": "order_id, line, item_id, price, PRIMARY KEY (order_id, line)",
    "payments": "order_id, amount, payment_method_id",  # a refund is negative
    "send_backs": "order_id, line, new_item_id, difference, payment_method_id, PRIMARY KEY (order_id, line)",
}
# A list holds an id once, so the second of two like items in an order is ITEM-2.
LINES = """CREATE VIEW order_lines AS SELECT *, item_id || COALESCE('-' || NULLIF(
    (SELECT COUNT(*) FROM order_items e WHERE (e.order_id, e.item_id) = (l.order_id, l.item_id) AND e.line <= l.line), 1
), '') AS id FROM order_items l"""


def seed(connection: Connection) -> None:
    if not os.environ.get("TAU_RETAIL_DIR"):
        raise ValueError("set TAU_RETAIL_DIR to the folder that holds τ²-bench's db.json")
    data = json.loads(Path(os.environ["TAU_RETAIL_DIR"], "db.json").read_bytes())
    rows = _rows(data)
    for table, columns in TABLES.items():
        connection.exec_driver_sql(f"CREATE TABLE {table} ({columns})")
        if rows[table]:
            marks = ", ".join("?" * len(rows[table][0]))
            connection.exec_driver_sql(f"INSERT INTO {table} VALUES ({marks})", rows[table])
    connection.exec_driver_sql(LINES)
    connection.exec_driver_sql("CREATE INDEX payments_of_an_order ON payments (order_id)")


def _rows(data: dict) -> dict[str, list[tuple]]:
    rows: dict[str, list[tuple]] = {table: [] for table in TABLES}
    for id, user in data["users"].items():
        rows["users"].append(
            (id, user["name"]["first_name"], user["name"]["last_name"], user["email"], *_address(user))
        )
        for method in user["payment_methods"].values():
            label = f"{method['brand']} {method['last_four']}" if "brand" in method else method["source"]
            balance = _cents(method["balance"]) if "balance" in method else None
            rows["payment_methods"].append((id, method["id"], method["source"], label.replace("_", " "), balance))
    for id, product in data["products"].items():
        rows["products"].append((id, product["name"]))
        for item in product["variants"].values():
            options = ", ".join(f"{name}: {value}" for name, value in item["options"].items())
            rows["items"].append((item["item_id"], id, options, item["available"], _cents(item["price"])))
    for id, order in data["orders"].items():
        tracking = ", ".join(number for parcel in order["fulfillments"] for number in parcel["tracking_id"])
        rows["orders"].append((id, order["user_id"], order["status"], tracking, None, *_address(order)))
        rows["order_items"] += [
            (id, n, item["item_id"], _cents(item["price"])) for n, item in enumerate(order["items"])
        ]
        for payment in order["payment_history"]:
            sign = 1 if payment["transaction_type"] == "payment" else -1
            rows["payments"].append((id, sign * _cents(payment["amount"]), payment["payment_method_id"]))
    return rows


def _address(owner: dict) -> list[str]:
    return [owner["address"][part] for part in ADDRESS]


def _cents(dollars: float) -> int:
    return round(dollars * 100)

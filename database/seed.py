"""The sample shop's tables and rows. Amounts are in minor units: cents, or won."""

from collections import defaultdict
from datetime import UTC, datetime, timedelta
from typing import Any

from sqlalchemy import BigInteger, Column, Connection, Date, ForeignKey, Integer, MetaData, String, Table, func

TABLES = MetaData()


def about_an_order(name: str, *columns: Column[Any]) -> Table:
    return Table(
        name,
        TABLES,
        Column("id", Integer, primary_key=True),
        Column("order_id", ForeignKey("orders.id"), nullable=False, index=True),
        Column("created_on", Date, nullable=False, server_default=func.current_date()),
        *columns,
    )


Table(
    "customers",
    TABLES,
    Column("id", String(64), primary_key=True),
    Column("email", String(255), nullable=False),
    Column("tier", String(16), nullable=False),
)
Table(
    "orders",
    TABLES,
    Column("id", String(32), primary_key=True),
    Column("customer_id", ForeignKey("customers.id"), nullable=False, index=True),
    Column("status", String(16), nullable=False),
    Column("items", String(500), nullable=False),
    Column("total_minor", BigInteger, nullable=False),
    Column("currency", String(3), nullable=False),
    Column("address", String(500), nullable=False),
    Column("placed_on", Date, nullable=False),
    Column("carrier", String(64)),
    Column("tracking_number", String(32)),
    Column("expected_on", Date),
    Column("delivered_on", Date),
)
about_an_order("refunds", Column("amount_minor", BigInteger, nullable=False))
about_an_order("returns", Column("reason", String(8000)))
about_an_order("delivery_reports", Column("problem", String(16), nullable=False))

# Status, items, total, days since it was placed.
FOUR_ORDERS = [
    ("processing", "Trail backpack", 5900, 0),
    ("shipped", "Steel water bottle", 2400, 3),
    ("delivered", "Desk lamp", 4250, 9),
    ("delivered", "Espresso machine", 48000, 10),
]


def order(customer: str, number: int, status: str, items: str, total: int, age: int) -> dict[str, Any]:
    today, sent = datetime.now(UTC).date(), status != "processing"
    return {
        "id": f"ORD-{number}",
        "customer_id": customer,
        "status": status,
        "items": items,
        "total_minor": total,
        "currency": "USD",
        "address": "1 Sample Street, Portland OR 97201",
        "placed_on": today - timedelta(age),
        "carrier": "Sample Post" if sent else None,
        "tracking_number": f"TRK555{number}" if sent else None,
        "expected_on": today + timedelta({"processing": 5, "shipped": 2, "delivered": -5}[status]),
        "delivered_on": today - timedelta(5) if status == "delivered" else None,
    }


def seed(connection: Connection) -> None:
    rows = defaultdict(list)
    for customer, first in {"c1": 1000, **{f"g{n}": 100_000 + 10 * n for n in range(1, 1001)}}.items():
        rows["customers"].append({"id": customer, "email": f"{customer}@example.com", "tier": "silver"})
        rows["orders"] += [order(customer, first + n, *facts) for n, facts in enumerate(FOUR_ORDERS, 1)]
    in_korea = {"currency": "KRW", "address": "서울특별시 중구 예시로 1", "carrier": "샘플택배"}
    rows["customers"].append({"id": "c2", "email": "c2@example.com", "tier": "standard"})
    rows["orders"].append(order("c2", 12345, "shipped", "무선 키보드", 39000, 2) | in_korea)
    TABLES.create_all(connection)
    for name, values in rows.items():
        connection.execute(TABLES.tables[name].insert(), values)

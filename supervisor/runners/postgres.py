"""PostgreSQL's connections. They keep no state between transactions, so a pooler may hand each to another session."""

import re
from contextlib import suppress
from datetime import date, timedelta
from typing import Any

import psycopg
from psycopg.abc import AdaptContext, Buffer
from psycopg.adapt import Loader
from psycopg.pq import Format
from sqlalchemy import URL, Connection, Engine, create_engine, event, func, select

from supervisor.runners.money import Money

# A host that vanishes closes no socket. Without these, each connection to it would hang for many minutes.
TIMEOUTS = {"connect_timeout": 3, "tcp_user_timeout": 5000, "keepalives_idle": 5, "keepalives_interval": 1}
SETTING = re.compile(r"\s*(?:-c\s*|--)([\w.-]+)=((?:\\.|[^\s\\])*)\s*")
FOR_THE_SESSION = ("default_transaction_", "idle_session_", "lc_monetary")  # too late once a transaction has begun
ENDLESS_TYPES = ("date", "timestamp", "timestamptz", "interval")


def postgres_engine(url: URL, options: dict[str, Any]) -> Engine:
    url, settings = _without_settings(url)
    arguments: dict[str, Any] = {name: value for name, value in TIMEOUTS.items() if name not in url.query}
    if is_psycopg := url.get_driver_name() == "psycopg":
        arguments["prepare_threshold"] = None  # a prepared statement would stay behind in one of the pooler's sessions
    # Under a stricter level, a preview would read a snapshot from before its lock.
    engine = create_engine(url, isolation_level="READ COMMITTED", connect_args=arguments, **options)
    if is_psycopg:
        event.listen(engine, "connect", lambda connection, _: _teach_types(connection))
    if settings:
        local = select(*(func.set_config(name, value, True) for name, value in settings.items()))

        @event.listens_for(engine, "begin")
        def apply(connection: Connection) -> None:
            connection.execute(local).close()

    return engine


def _without_settings(url: URL) -> tuple[URL, dict[str, str]]:
    """PgBouncer refuses or drops `options=-c name=value`, so each transaction sets those for itself."""
    given = url.query.get("options")
    if not isinstance(given, str) or SETTING.sub("", given):
        return url, {}
    settings, kept = {}, []
    for found in SETTING.finditer(given):
        if (name := found[1].replace("-", "_").lower()).startswith(FOR_THE_SESSION):
            kept.append(found[0].strip())
        else:
            settings[name] = re.sub(r"\\(.)", r"\1", found[2])
    url = url.difference_update_query(["options"])
    return url.update_query_dict({"options": " ".join(kept)} if kept else {}), settings


class Endless(str):
    """`infinity` or `-infinity`. It stays text, so that it is stored and bound as itself, and it sorts as a time."""

    def __gt__(self, other: object) -> bool:
        if not isinstance(other, date | timedelta | str):
            return NotImplemented
        return self == "infinity" != other

    def __lt__(self, other: object) -> bool:
        if not isinstance(other, date | timedelta | str):
            return NotImplemented
        return self == "-infinity" != other

    def __ge__(self, other: object) -> bool:
        return self == other or self > other

    def __le__(self, other: object) -> bool:
        return self == other or self < other


class _EndlessLoader(Loader):
    def __init__(self, oid: int, context: AdaptContext | None = None) -> None:
        super().__init__(oid, context)
        usual: Any = psycopg.adapters.get_loader(oid, Format.TEXT)
        self._usual = usual(oid, context)

    def load(self, data: Buffer) -> Any:
        return Endless(bytes(data).decode()) if data in (b"infinity", b"-infinity") else self._usual.load(data)


def _teach_types(connection: psycopg.Connection[Any]) -> None:
    for name in ENDLESS_TYPES:
        connection.adapters.register_loader(name, _EndlessLoader)
    # The server writes money for its locale, where 1,234 may have three decimals or none.
    with suppress(psycopg.ProgrammingError, psycopg.NotSupportedError):  # some of PostgreSQL's kin have no `money`
        ((zero,),) = connection.execute("SELECT CAST(CAST(0 AS money) AS numeric)").fetchall()
        connection.adapters.register_loader("money", money_loader(-zero.as_tuple().exponent))
    connection.rollback()


def money_loader(decimals: int) -> type[Loader]:
    class MoneyLoader(Loader):
        def load(self, data: Buffer) -> Money:
            written = bytes(data).decode(self.connection.info.encoding if self.connection else "utf-8")
            sign = "-" if re.search(r"[-(\N{MINUS SIGN}]", written) else ""
            amount = Money(f"{sign}{re.sub('[^0-9]', '', written)}E-{decimals}")
            amount.written = written
            return amount

    return MoneyLoader

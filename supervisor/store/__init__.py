"""Shared state: one small protocol, on Redis or on SQLite."""

from supervisor.settings import Settings
from supervisor.store.protocol import Add, Append, Check, Delete, Index, Notify, Operation, Put, Shorten, Store, Unindex

__all__ = [
    "Add",
    "Append",
    "Check",
    "Delete",
    "Index",
    "Notify",
    "Operation",
    "Put",
    "Shorten",
    "Store",
    "Unindex",
    "open_store",
]

STORE_FILE = "store.db"


def open_store(settings: Settings) -> Store:
    if settings.redis_url:
        from supervisor.store.redis import RedisStore

        return RedisStore(settings.redis_url, disposable=settings.redis_disposable)
    from supervisor.store.sqlite import SqliteStore

    return SqliteStore(settings.data_folder() / STORE_FILE)

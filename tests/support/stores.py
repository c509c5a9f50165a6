import sqlite3
from contextlib import closing

import redis


def raw_store(desk):
    """Every key and value, read past the product."""
    if not desk.settings.redis_url:
        with closing(sqlite3.connect(desk.settings.data_dir / "store.db")) as connection:
            return "\n".join(connection.iterdump())
    with redis.Redis.from_url(desk.settings.redis_url, decode_responses=True) as client:
        readers = {"list": lambda k: client.lrange(k, 0, -1), "zset": lambda k: client.zrange(k, 0, -1)}
        return str([(key, readers.get(client.type(key), client.get)(key)) for key in client.scan_iter()])

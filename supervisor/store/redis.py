"""The store on Redis. A commit is one script, so it is atomic and costs one round trip."""

import logging
import math
import time
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Iterator
from contextlib import AbstractContextManager, aclosing, contextmanager, suppress
from typing import Any

from redis.asyncio import BlockingConnectionPool, Redis
from redis.asyncio.retry import Retry
from redis.backoff import NoBackoff
from redis.exceptions import RedisError, ResponseError

from supervisor.errors import SetupError, Unavailable
from supervisor.store.ids import stamp
from supervisor.store.listeners import Listener, Listeners
from supervisor.store.portions import RESTORING, Portion, refuse_unfinished_restore
from supervisor.store.protocol import Add, Append, Check, Delete, Index, Notify, Operation, Put, Shorten, Unindex
from supervisor.store.redis_portions import CHANGED, PREFIX, READER, READER_SECONDS, Copy, write_portion
from supervisor.tasks import cancelled

CHANNEL = f"{PREFIX}notifications"
TIMEOUT = 3
log = logging.getLogger(__name__)

# Each operation is a key and four arguments: verb, value, milliseconds to live, bound. Empty means none.
# The shebang makes a full Redis refuse the script before its first write.
# PUBLISH is in `pcall`, so that an account which may not publish does not have its commits cut in half.
# While a backup reads, it is told what changes.
COMMIT = f"""#!lua
for i, key in ipairs(KEYS) do
  local verb, value, _, bound = unpack(ARGV, 4 * i - 3, 4 * i)
  if verb == 'absent' and redis.call('EXISTS', key) == 1 then return 0 end
  if verb == 'equal' and redis.call('GET', key) ~= value then return 0 end
  if verb == 'add' and bound ~= '' and (redis.call('GET', key) or 0) + value > tonumber(bound) then return 0 end
end
for i, key in ipairs(KEYS) do
  local verb, value, ttl, bound = unpack(ARGV, 4 * i - 3, 4 * i)
  if verb == 'put' then redis.call('SET', key, value)
  elseif verb == 'delete' then redis.call('DEL', key)
  elseif verb == 'add' then redis.call('INCRBY', key, value)
  elseif verb == 'append' then redis.call('RPUSH', key, value)
  elseif verb == 'unindex' then redis.call('ZREM', key, value)
  elseif verb == 'notify' then redis.pcall('PUBLISH', value, key .. bound)
  elseif verb == 'index' then
    if bound ~= '' then redis.call('ZREMRANGEBYLEX', key, '-', '(' .. bound) end
    redis.call('ZADD', key, 0, value)
  end
  if verb == 'shorten' then redis.call('PEXPIRE', key, ttl, 'LT')
  elseif ttl ~= '' then redis.call('PEXPIRE', key, ttl) end
end
if redis.call('EXISTS', '{READER}') == 1 then
  for i, key in ipairs(KEYS) do
    local verb, value = unpack(ARGV, 4 * i - 3, 4 * i)
    if verb == 'index' or verb == 'unindex' then redis.call('SADD', '{CHANGED}', cjson.encode({{key, value}}))
    elseif verb ~= 'absent' and verb ~= 'equal' and verb ~= 'notify' then
      redis.call('SADD', '{CHANGED}', cjson.encode({{key}}))
    end
  end
  redis.call('EXPIRE', '{CHANGED}', {READER_SECONDS} + 1)
end
return 1
"""
LOG_TEXTS = """#!lua flags=no-writes
local texts = {}
for i, key in ipairs(KEYS) do
  local entries = redis.call('LRANGE', key, 0, -1)
  for j, entry in ipairs(entries) do entries[j] = cjson.decode(entry)[ARGV[1]] end
  texts[i] = table.concat(entries, '\\n')
end
return texts
"""


class RedisStore:
    def __init__(self, url: str, *, disposable: bool = False) -> None:
        self._disposable = disposable
        try:
            pool = BlockingConnectionPool.from_url(
                url,
                decode_responses=True,
                max_connections=64,
                timeout=TIMEOUT,
                socket_timeout=TIMEOUT,
                socket_connect_timeout=TIMEOUT,
                retry=Retry(NoBackoff(), 0),  # a commit whose answer was lost must not be sent again
            )
        except ValueError as error:
            raise SetupError(f"SUPERVISOR_REDIS_URL: {error}") from None
        self._redis = Redis.from_pool(pool)
        self._commit = self._redis.register_script(COMMIT)
        self._log_texts = self._redis.register_script(LOG_TEXTS)
        self._listeners = Listeners(lambda: _reach(self._watch()))

    async def get(self, key: str) -> str | None:
        return (await self.get_many([key]))[0]

    async def get_many(self, keys: list[str]) -> list[str | None]:
        return list(await _reach(self._redis.mget([PREFIX + key for key in keys]))) if keys else []

    async def commit(self, *operations: Operation, flush: bool = True) -> bool:
        keys = [PREFIX + operation.key for operation in operations]
        arguments = [word for operation in operations for word in _words(operation)]
        return bool(await _reach(self._commit(keys, arguments)))

    async def flush(self) -> None:
        """Redis's `appendfsync` decides that, for every commit alike."""

    async def keys(self, prefix: str) -> AsyncIterator[list[str]]:
        cursor = None
        while cursor != 0:
            cursor, found = await _reach(self._redis.scan(cursor or 0, f"{PREFIX}{prefix}*", 1000))
            yield [key.removeprefix(PREFIX) for key in found]

    async def members(
        self, key: str, *, limit: int, above: str | None = None, below: str | None = None, ascending: bool = False
    ) -> list[str]:
        bottom, top = f"({above}" if above else "-", f"({below}" if below else "+"
        if ascending:
            return list(await _reach(self._redis.zrangebylex(PREFIX + key, bottom, top, 0, limit)))
        return list(await _reach(self._redis.zrevrangebylex(PREFIX + key, top, bottom, 0, limit)))

    async def log(self, key: str, start: int, count: int) -> list[str]:
        if count <= 0:
            return []
        last = start + count - 1
        return list(await _reach(self._redis.lrange(PREFIX + key, start, min(last, -1) if start < 0 else last)))

    async def log_texts(self, keys: list[str], field: str) -> list[str]:
        return list(await _reach(self._log_texts([PREFIX + key for key in keys], [field]))) if keys else []

    async def length(self, key: str) -> int:
        return int(await _reach(self._redis.llen(PREFIX + key)))

    def listening(self, *keys: str) -> AbstractContextManager[Listener]:
        return self._listeners.listening(*keys)

    async def portions(self) -> AsyncGenerator[tuple[Portion, float], None]:
        with _reaching():
            async with aclosing(Copy(self._redis).portions()) as portions:
                async for each in portions:
                    yield each

    async def load(self, portion: Portion, fence: Check) -> bool:
        return bool(await _reach(write_portion(self._redis, portion, fence)))

    async def sweep(self) -> None:
        """Redis expires keys itself."""

    async def purge(self) -> bool:
        state = await _reach(self._redis.info("persistence"))
        # One that is under way started from the data as it was before.
        if state.get("aof_rewrite_in_progress") or state.get("rdb_bgsave_in_progress"):
            return False
        try:
            if state.get("rdb_saves") or state.get("rdb_last_load_keys_loaded") or not state.get("aof_enabled"):
                await _reach(self._redis.bgsave())
            if state.get("aof_enabled"):
                await _reach(self._redis.bgrewriteaof())  # Redis holds it back until the snapshot is done
        except Unavailable as error:
            if not isinstance(error.__cause__, ResponseError):
                raise
            if "in progress" in str(error.__cause__):
                return False
            log.error("Redis will not rewrite its files, so erased text may stay in them: %s", error.__cause__)
        return True

    async def check(self) -> None:
        mark = await self.get(RESTORING)
        if not self._disposable:
            await self._check_settings()
        refuse_unfinished_restore(mark)

    async def _check_settings(self) -> None:
        state = await _reach(self._redis.info())  # not CONFIG, which hosted services withhold
        needed = [] if state.get("aof_enabled") else ["`appendonly yes`"]
        needed += [] if state.get("maxmemory_policy") == "noeviction" else ["`maxmemory-policy noeviction`"]
        if needed:
            raise SetupError(
                f"This Redis can forget conversations and requests. Set {' and '.join(needed)} in its configuration. "
                "If its data may be lost, or is kept safe in another way, set SUPERVISOR_REDIS_DISPOSABLE=true."
            )
        with suppress(Unavailable):
            if await _reach(self._redis.config_get("appendfsync")) != {"appendfsync": "always"}:
                log.warning("Without `appendfsync always`, a power cut can take Redis's last writes.")

    async def close(self) -> None:
        await self._listeners.close()
        await self._redis.aclose()

    async def _watch(self) -> None:
        async with self._redis.pubsub() as subscription:
            await subscription.subscribe(CHANNEL)
            while self._listeners and not cancelled():
                match await subscription.get_message(timeout=TIMEOUT):
                    case {"type": "subscribe"}:  # what was published before this moment has been missed
                        self._listeners.wake_all()
                    case {"type": "message", "data": text}:
                        self._listeners.wake(*text.removeprefix(PREFIX).partition("\n")[::2])


async def _reach(command: Awaitable[Any]) -> Any:
    with _reaching():
        return await command


@contextmanager
def _reaching() -> Iterator[None]:
    try:
        yield
    except (RedisError, OSError) as error:
        raise Unavailable("Redis cannot be reached.") from error


def _words(operation: Operation) -> tuple[str, str, str, str]:
    match operation:
        case Check(_, value):
            return ("absent", "", "", "") if value is None else ("equal", value, "", "")
        case Put(_, value, ttl):
            return "put", value, _milliseconds(ttl), ""
        case Delete():
            return "delete", "", "", ""
        case Add(_, amount, ttl, limit):
            return "add", str(amount), _milliseconds(ttl), "" if limit is None else str(limit)
        case Append(_, value, ttl):
            return "append", value, _milliseconds(ttl), ""
        case Index(_, member, ttl):
            return "index", member, _milliseconds(ttl), stamp(time.time() - ttl) if ttl else ""
        case Unindex(_, member):
            return "unindex", member, "", ""
        case Shorten(_, ttl):
            return "shorten", "", _milliseconds(ttl), ""
        case Notify(_, about):
            return "notify", CHANNEL, "", about and f"\n{about}"


def _milliseconds(ttl: float | None) -> str:
    return "" if ttl is None else str(math.ceil(ttl * 1000))

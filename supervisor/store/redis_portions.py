"""Copying out of and into Redis.

SCAN is no snapshot: an action could be read before a commit, and the index that lists it after. So while a copy
holds `READER`, each commit notes in `CHANGED` what it touches. After the scan the copy reads those again, until
one script finds none left. What it has read is then the store as it was during that script.
"""

import json
import math
import secrets
import time
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import suppress
from typing import Any

from redis.asyncio import Redis
from redis.exceptions import RedisError

from supervisor.errors import SetupError
from supervisor.store.portions import Expiry, Portion
from supervisor.store.protocol import Check

PREFIX = "supervisor:"
READER, CHANGED = f"{PREFIX}backup:reader", f"{PREFIX}backup:changed"
READER_SECONDS = 30
KEYS_AT_ONCE, ENTRIES_AT_ONCE, MEMBERS_AT_ONCE, BYTES_OF_LOGS = 200, 50, 500, 1_000_000

# `allow-oom`, since a full Redis is one that must be copied.
BEGIN = f"""#!lua flags=allow-oom
if not redis.call('SET', '{READER}', ARGV[1], 'NX', 'EX', {READER_SECONDS}) then return 0 end
redis.call('DEL', '{CHANGED}')
return 1
"""
END = f"""#!lua flags=allow-oom
if redis.call('GET', '{READER}') == ARGV[1] then redis.call('DEL', '{READER}', '{CHANGED}') end
"""
# Reads KEYS, and up to ARGV[2] of the changes. Each thing is {key, type, milliseconds left, content, length}.
# The answer is one JSON text, which redis-py reads many times faster than nested replies.
READ = f"""#!lua flags=allow-oom
if redis.call('GET', '{READER}') ~= ARGV[1] then return false end
redis.call('EXPIRE', '{READER}', {READER_SECONDS})
redis.call('EXPIRE', '{CHANGED}', {READER_SECONDS} + 1)
local things, room = {{}}, {BYTES_OF_LOGS}
local function read(key, member)
  local type, content, length = redis.call('TYPE', key).ok, {{}}, 0
  if member then type, content = redis.call('ZSCORE', key, member) and 'member' or 'unindexed', member
  elseif type == 'string' then content = redis.call('GET', key)
  elseif type == 'zset' then
    content, length = redis.call('ZRANGE', key, 0, {MEMBERS_AT_ONCE} - 1), redis.call('ZCARD', key)
  elseif type == 'list' then
    length = redis.call('LLEN', key)
    if room > 0 then content = redis.call('LRANGE', key, 0, {ENTRIES_AT_ONCE} - 1) end
    for _, entry in ipairs(content) do room = room - #entry end
  end
  things[#things + 1] = {{key, type, redis.call('PTTL', key), content, length}}
end
for _, key in ipairs(KEYS) do read(key) end
for _, change in ipairs(redis.call('SPOP', '{CHANGED}', ARGV[2])) do read(unpack(cjson.decode(change))) end
return cjson.encode({{things, redis.call('SCARD', '{CHANGED}')}})
"""
# ARGV is the fence's value, a portion, and the time here: Redis's clock may differ.
# An index has one expiry in Redis, which is that of its longest-lived member.
WRITE = f"""#!lua
if redis.call('GET', KEYS[1]) ~= ARGV[1] then return 0 end
local portion, prefix = cjson.decode(ARGV[2]), '{PREFIX}'
local function expire(key, expiry, ...)
  if expiry == cjson.null then return redis.call('PERSIST', key) end
  redis.call('PEXPIRE', key, string.format('%d', math.ceil((expiry - ARGV[3]) * 1000)), ...)
end
for _, key in ipairs(portion.deleted) do redis.call('DEL', prefix .. key) end
for _, each in ipairs(portion.unindexed) do redis.call('ZREM', prefix .. each[1], each[2]) end
for _, each in ipairs(portion.values) do
  redis.call('SET', prefix .. each[1], each[2])
  expire(prefix .. each[1], each[3])
end
for _, each in ipairs(portion.logs) do
  local key = prefix .. each[1]
  if each[2] == 0 then redis.call('DEL', key) end
  for _, entry in ipairs(each[3]) do redis.call(each[2] == 0 and 'RPUSH' or 'RPUSHX', key, entry) end
  expire(key, each[4])
end
for _, each in ipairs(portion.members) do
  local key = prefix .. each[1]
  if each[3] == cjson.null or each[3] > tonumber(ARGV[3]) then
    local is_new = redis.call('EXISTS', key) == 0
    redis.call('ZADD', key, 0, each[2])
    expire(key, each[3], is_new and 'NX' or 'GT')
  end
end
return 1
"""


async def write_portion(redis: Redis, portion: Portion, fence: Check) -> bool:
    arguments = [fence.value or "", portion.model_dump_json(), str(time.time())]
    return bool(await redis.register_script(WRITE)([PREFIX + fence.key], arguments))


class Copy:
    def __init__(self, redis: Redis) -> None:
        self._redis, self._token = redis, secrets.token_hex(12)
        self._changes_left = 0

    async def portions(self) -> AsyncGenerator[tuple[Portion, float], None]:
        if not await self._redis.register_script(BEGIN)([], [self._token]):
            raise SetupError(
                f"Another backup is reading this store, or was killed less than {READER_SECONDS} seconds ago."
            )
        try:
            total, done, cursor = await self._redis.dbsize(), 0, None
            while cursor != 0:
                cursor, found = await self._redis.scan(cursor or 0, f"{PREFIX}*", KEYS_AT_ONCE)
                done += len(found)
                async for portion in self._read([key for key in found if key not in (READER, CHANGED)], 0):
                    yield portion, min(done / total, 0.99)
            changes, before = KEYS_AT_ONCE, math.inf
            while before:
                async for portion in self._read([], changes):
                    yield portion, 0.99
                changes *= 2 if self._changes_left >= before else 1  # where the writers are quicker
                before = self._changes_left
        finally:
            with suppress(RedisError, OSError):  # it lapses by itself
                await self._redis.register_script(END)([], [self._token])

    async def _read(self, keys: list[Any], changes: int) -> AsyncIterator[Portion]:
        things, self._changes_left = await self._script(keys, changes)
        portion, now, rests = Portion(), time.time(), []
        for name, kind, left, content, length in things:
            key, expiry = name.removeprefix(PREFIX), None if left < 0 else round(now + left / 1000, 3)
            match kind:
                case "string":
                    portion.values.append((key, content, expiry))
                case "list":
                    portion.logs += [(key, 0, content, expiry)] if content else []
                    if length > len(content):
                        rests.append(self._rest_of_log(key, len(content), length, expiry))
                case "zset":
                    portion.members += [(key, member, expiry) for member in content]
                    if length > len(content):
                        rests.append(self._rest_of_index(key, content[-1], expiry))
                case "member":
                    portion.members.append((key, content, expiry))
                case "unindexed":
                    portion.unindexed.append((key, content))
                case "none":
                    portion.deleted.append(key)
                case _:
                    raise SetupError(f"Redis holds a {kind} under {name}, which this release never writes.")
        yield portion
        for rest in rests:
            async for portion in rest:
                yield portion
                await self._script([], 0)  # keeps `READER`

    async def _script(self, keys: list[str], changes: int) -> Any:
        if answer := await self._redis.register_script(READ)(keys, [self._token, changes]):
            return json.loads(answer)
        raise SetupError(f"Redis lost data during the backup, or the backup stood still for {READER_SECONDS} seconds.")

    async def _rest_of_log(self, key: str, start: int, length: int, expiry: Expiry) -> AsyncIterator[Portion]:
        """A log only grows, so its first `length` entries are as they were, unless it is gone."""
        for first in range(start, length, ENTRIES_AT_ONCE):
            entries: Any = await self._redis.lrange(PREFIX + key, first, min(first + ENTRIES_AT_ONCE, length) - 1)
            if not entries:
                yield Portion(deleted=[key])
                return
            yield Portion(logs=[(key, first, entries, expiry)])

    async def _rest_of_index(self, key: str, last: str, expiry: Expiry) -> AsyncIterator[Portion]:
        members: Any
        while members := await self._redis.zrangebylex(PREFIX + key, f"({last}", "+", 0, 4 * MEMBERS_AT_ONCE):
            yield Portion(members=[(key, member, expiry) for member in members])
            last = str(members[-1])

"""A guest's one code, and the limits on asking. The store holds only hashes made with the server's secret."""

import hmac
import math
import secrets
import time

from supervisor.caller import Caller
from supervisor.errors import RateLimited
from supervisor.settings import DAY
from supervisor.store import Add, Check, Delete, Operation, Put, Store
from supervisor.values import digest

DIGITS, SECONDS, TRIES = 6, 600, 5
HOUR = 3600
LIMITS = (("email", HOUR, 5), ("email", DAY, 15), ("guest", HOUR, 10), ("network", HOUR, 60))
"""Codes for each, in so many seconds. They leave 75 guesses a day at one address, among a million codes."""


def code_key(guest: str) -> str:
    return f"code:{digest(guest)}"


class Codes:
    def __init__(self, store: Store, secret: str) -> None:
        self._store, self._secret = store, hmac.digest(secret.encode(), b"codes", "sha256")

    async def issue(self, guest: Caller, email: str) -> str:
        """It replaces the guest's last one. Past a limit, that one stands."""
        code, salt = f"{secrets.randbelow(10**DIGITS):0{DIGITS}}", secrets.token_hex(12)
        counted, at = {"email": email, "guest": guest.id, "network": guest.account}, time.time()
        adds = [
            Add(f"codes:{self._hash(what, counted[what], window, at // window)}", 1, window - at % window + 1, most)
            for what, window, most in LIMITS
        ]
        stored = f"{salt} {self._hash(salt, guest.id, email, code)}"
        if await self._store.commit(*adds, Put(code_key(guest.id), stored, SECONDS)):
            return code
        counts = await self._store.get_many([add.key for add in adds])
        waits = [add.ttl for add, count in zip(adds, counts, strict=True) if int(count or 0) >= (add.limit or 0)]
        raise RateLimited(
            "Too many codes were asked for. Use the last one, or try again later.",
            code="code_limit",
            retry_after=math.ceil(max(waits, default=1)),
        )

    async def proof_of(self, guest: Caller, email: str, code: str) -> str:
        """What may be kept of a code that was typed. It fits only the guest's present one, and counts as no try."""
        stored = await self._store.get(code_key(guest.id))
        return self._hash(stored.split()[0], guest.id, email, code) if stored else ""

    async def spending(self, guest: Caller, proof: str) -> list[Operation] | None:
        """For the right code, what uses it up: only one commit can hold that. None for any other."""
        if not (stored := await self._store.get(key := code_key(guest.id))):
            return None
        salt, expected = stored.split()
        # Counted before it is compared, so that guesses sent together get no more tries.
        if not await self._store.commit(Check(key, stored), Add(f"tries:{salt}", 1, 2 * SECONDS, TRIES)):
            return None
        is_right = hmac.compare_digest(expected, proof)
        return [Check(key, stored), Delete(key)] if is_right else None

    def _hash(self, *values: object) -> str:
        return hmac.new(self._secret, digest(*values).encode(), "sha256").hexdigest()

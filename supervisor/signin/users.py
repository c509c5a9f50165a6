"""Finds the user of an address with the workspace's query. In any doubt there is none."""

import asyncio
import logging
from collections.abc import Mapping
from dataclasses import dataclass

from supervisor.caller import STAFF_PREFIX, Caller
from supervisor.errors import ToolFailed, Unavailable
from supervisor.identity import is_user_id
from supervisor.runners.databases import Database, fetch
from supervisor.values import Row, plain
from supervisor.workspace.sign_in import SignInSpec

MOST_ROWS, SECONDS = 100, 5
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Users:
    spec: SignInSpec
    claims: Mapping[str, str]
    database: Database

    async def at(self, email: str) -> Caller | None:
        """The log says why a row was not taken, and never whose it was."""
        sql = self.spec.without_case
        try:
            async with asyncio.timeout(SECONDS):
                rows = await self.database.read(lambda connection: fetch(connection, sql, {"email": email}, MOST_ROWS))
        except TimeoutError:
            raise Unavailable(f"The database {self.database.name} does not answer.") from None
        except ToolFailed as error:
            log.error("The sign_in query failed: %s", error)
            return None
        if not rows:
            return None
        first, *others = (self._user(row, email) for row in rows)
        if len(rows) == MOST_ROWS or any(other != first for other in others):
            log.warning("No one is signed in: the sign_in query gives differing users or claims for one address.")
        elif not is_user_id(first.id) or first.id.startswith(STAFF_PREFIX):
            log.warning("No one is signed in: the sign_in query gives no `user_id`, or one that is reserved.")
        else:
            return first
        return None

    def _user(self, row: Row, email: str) -> Caller:
        """Only the claims that the workspace declares are taken: a row may hold what no token should."""
        columns = {"email": email} | {name.lower(): plain(value) for name, value in row.items()}
        claims = {name: columns.get(name.lower(), columns.get(path.lower())) for name, path in self.claims.items()}
        user = columns.get("user_id")
        return Caller(str(user) if type(user) in (str, int) else "", claims=claims)

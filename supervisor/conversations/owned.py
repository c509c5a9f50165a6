"""All the records of one user, of whatever kind."""

from supervisor.store.ids import STAMP_LENGTH
from supervisor.store.records import Records, owned_by


async def owned(records: Records, user: str) -> list[tuple[str, str, str]]:
    """(member of the index, kind, id) for each of the user's records."""
    found: list[str] = []
    while members := await records.store.members(owned_by(user), limit=500, below=found[-1] if found else None):
        found += members
    return [(member, *member[STAMP_LENGTH:].partition(":")[::2]) for member in found]

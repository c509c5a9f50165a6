"""Who a ticket can be given to. There is no list of staff, so this remembers those who have opened the queue."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from pydantic import Field

from supervisor.caller import Caller
from supervisor.settings import DAY
from supervisor.store.ids import stamp
from supervisor.store.records import Record, Records, now
from supervisor.values import digest

TEAM = "team"
LARGEST_TEAM = 1000
NOTED_EVERY = timedelta(hours=1)


class Colleague(Record):
    kind = "colleague"
    lifetime = 30 * DAY

    sub: str
    name: str
    seen_at: datetime = Field(default_factory=now)

    @property
    def kept_from(self) -> datetime:
        return self.seen_at

    def listings(self) -> Iterable[tuple[str, str]]:
        return [(TEAM, stamp(self.seen_at.timestamp()) + self.id)]


def name_of(staff: Caller) -> str:
    """As customers and colleagues see it. It is never a whole mail address."""
    name = staff.display_name or staff.name
    return name.partition("@")[0] or name


async def note_presence(records: Records, staff: Caller) -> None:
    fresh = Colleague(id=digest(staff.name), user=staff.id, sub=staff.name, name=name_of(staff))
    known = await colleague(records, staff.name)
    if not known or known.name != fresh.name or fresh.seen_at - known.seen_at > NOTED_EVERY:
        await records.update(known.changed(**dict(fresh)) if known else fresh)


async def colleague(records: Records, sub: str) -> Colleague | None:
    return await records.get(Colleague, digest(sub))


async def team(records: Records) -> list[Colleague]:
    found, _ = await records.page(Colleague, TEAM, limit=LARGEST_TEAM)
    return sorted(found, key=lambda each: each.name.casefold())

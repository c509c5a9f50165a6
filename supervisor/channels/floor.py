"""Who may speak in a thread: by what the helpdesk says now, by its events, and by a handover that is under way."""

from typing import Literal

from supervisor.channels.channel import Event, Holder, Sight
from supervisor.store import Check, Delete, Put
from supervisor.store.records import Records

LONGEST_HANDOVER = 600


def leaving(thread_id: str, manner: Literal["after_replies", "at_once"]) -> Put:
    """Nothing more is served. What the bot has queued is still said, unless it leaves `at_once`."""
    return Put(_leaving_key(thread_id), manner, LONGEST_HANDOVER)


def left(thread_id: str) -> Delete:
    return Delete(_leaving_key(thread_id))


async def note_holder(records: Records, event: Event) -> None:
    """Events can overtake each other, so the latest by the helpdesk's clock stands."""
    store, key = records.store, _heard_key(event.place.thread_id)
    while (heard := await store.get(key)) or event.holder != "bot":
        if heard and float(heard.split()[1]) > event.at:
            return
        if await store.commit(
            Check(key, heard), Put(key, f"{event.holder} {event.at}", records.retention), flush=False
        ):
            return


async def holder_of(records: Records, thread_id: str, sight: Sight, *, to_serve: bool = False) -> Holder:
    """It is the bot only where nothing says otherwise."""
    heard, manner = await records.store.get_many([_heard_key(thread_id), _leaving_key(thread_id)])
    if manner == "at_once" or (manner and to_serve):
        return "person"
    if sight.holder in ("person", "nobody"):
        return sight.holder
    if heard and heard.startswith("person"):
        return "person"
    return "nobody" if heard and heard.startswith("nobody") and not sight.holder else "bot"


def _heard_key(thread_id: str) -> str:
    return f"holder:{thread_id}"


def _leaving_key(thread_id: str) -> str:
    return f"leaving:{thread_id}"

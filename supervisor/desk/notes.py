"""What staff tell each other about a ticket. It is no part of the transcript, so no customer or model reads it."""

from collections.abc import Iterable

from supervisor.store.records import Record, Records

MOST_NOTES = 200


class Note(Record):
    """Its `user` is the customer whom it is about, with whom it is erased."""

    kind = "note"

    ticket_id: str
    author: str
    text: str

    def listings(self) -> Iterable[tuple[str, str]]:
        return [(_index(self.ticket_id), self.id)]


def _index(ticket_id: str) -> str:
    return f"notes:{ticket_id}"


async def notes_on(records: Records, ticket_id: str) -> list[Note]:
    """Oldest first."""
    notes, _ = await records.page(Note, _index(ticket_id), limit=MOST_NOTES, ascending=True)
    return notes

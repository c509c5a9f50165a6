"""What the outbox holds for a channel."""

import time
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from pydantic import BaseModel, Field

from supervisor.channels.channel import Button, Place
from supervisor.channels.floor import leaving
from supervisor.journal.delivery import Delivery
from supervisor.store.records import Change

Kind = Literal["reply", "outcome", "note", "handover"]
REPLY_SECONDS = 3600
"""A reply is given up sooner than an outcome: who asked has long gone."""


class Parcel(BaseModel):
    place: Place
    text: str = ""
    buttons: list[Button] = Field(default_factory=list)
    turn_id: str | None = None
    """Set on the end of that turn's reply."""
    reopens: bool = False
    """Of a handover: also where the conversation was closed."""


class Addressee(NamedTuple):
    place: Place
    user: str
    conversation_id: str | None

    def delivery(self, kind: Kind, **fields: object) -> Delivery:
        parcel = Parcel.model_validate({"place": self.place} | fields)
        delivery = Delivery(
            destination=self.place.channel,
            type=kind,
            user=self.user,
            conversation_id=self.conversation_id,
            thread_id=self.place.thread_id,
            data=parcel.model_dump(mode="json"),
        )
        return delivery.changed(give_up_at=time.time() + REPLY_SECONDS) if kind == "reply" else delivery

    def saying(self, kind: Kind, text: str, turn_id: str | None, buttons: Sequence[Button]) -> list[Delivery]:
        *before, last = _pieces(text, self.place.longest)
        end = self.delivery(kind, text=last, turn_id=turn_id, buttons=buttons)
        return [*(self.delivery(kind, text=piece) for piece in before), end]

    def handover(self, note: str = "", *, at_once: bool = False, reopens: bool = False) -> list[Change]:
        """Two deliveries, so that a note that is refused does not keep the conversation from staff."""
        return [
            leaving(self.place.thread_id, "at_once" if at_once else "after_replies"),
            *([self.delivery("note", text=note)] if note else []),
            self.delivery("handover", reopens=reopens),
        ]


def _pieces(text: str, longest: int) -> Iterator[str]:
    while len(text := text.strip()) > longest:
        end = next((at for gap in ("\n", " ") if (at := text.rfind(gap, longest // 2, longest)) > 0), longest)
        yield text[:end].rstrip()
        text = text[end:]
    yield text

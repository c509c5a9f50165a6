"""Mail whose words are fixed when it is queued, such as a code to sign in with."""

import json
import time

from supervisor.errors import ToolFailed
from supervisor.journal.delivery import PATIENCE_SECONDS, Delivery
from supervisor.journal.destination import Destination
from supervisor.runners.email import Mailer
from supervisor.sealing import Sealer
from supervisor.store.records import Change


class Letters(Destination):
    name, at_once = "mail", 4

    def __init__(self, mailer: Mailer, sealer: Sealer) -> None:
        self._mailer, self._sealer = mailer, sealer

    @property
    def is_off(self) -> bool:
        return self._mailer.is_off

    def letter(self, user: str, to: str, subject: str, body: str, *, seconds: float = PATIENCE_SECONDS) -> Delivery:
        """To be saved. It is stored encrypted, and not sent once `seconds` have passed."""
        sealed = self._sealer.seal(json.dumps([to, subject, body]))
        return Delivery(destination=self.name, type="mail", user=user, sealed=sealed, give_up_at=time.time() + seconds)

    async def send(self, delivery: Delivery) -> list[Change]:
        if time.time() >= delivery.give_up_at:
            raise ToolFailed(delivery.cause or "it was not sent in time")
        if not (opened := self._sealer.open(delivery.sealed)):
            raise ToolFailed("it was encrypted under another JWT secret")
        await self._mailer.write_to(delivery.user, delivery.id, *json.loads(opened))
        return []

"""The signed reference that ties a chat front end's history to the conversation on the server."""

import hmac
import re
from dataclasses import dataclass

from supervisor.values import digest

MARK = re.compile(r"\[//\]: # \(ref ([0-9a-f]{32})\.([0-9a-f]{32})\.([0-9a-f]{32})\)")


@dataclass(frozen=True)
class Reference:
    conversation_id: str
    turn_id: str
    text: str
    """The reply that it stands under."""

    def signed(self, secret: str, user: str) -> str:
        """The text and, below it, a line that Markdown does not show."""
        return f"{self.text}\n\n[//]: # (ref {self.conversation_id}.{self.turn_id}.{self._signature(secret, user)})"

    @classmethod
    def found_in(cls, echoed: str, secret: str, user: str) -> "Reference | None":
        """None unless this server wrote that very reply, for this user."""
        marks = list(MARK.finditer(echoed))
        if not marks:
            return None
        ours = marks[-1]  # a reply can quote the customer, who can type anything
        reference = cls(ours[1], ours[2], echoed[: ours.start()])
        return reference if hmac.compare_digest(ours[3], reference._signature(secret, user)) else None

    def _signature(self, secret: str, user: str) -> str:
        words = "".join(self.text.split()).encode(errors="replace").decode()  # front ends trim, and change line ends
        signed = digest("reply reference", user, self.conversation_id, self.turn_id, words)
        return hmac.new(secret.encode(), signed.encode(), "sha256").hexdigest()[:32]

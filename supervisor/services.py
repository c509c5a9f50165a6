"""The running product, as the API and the commands see it."""

import asyncio
from dataclasses import dataclass, field

from supervisor.actions.decisions import Decisions
from supervisor.actions.restores import Restores
from supervisor.channels.arrivals import Arrivals
from supervisor.channels.chatwoot.bot import Chatwoot
from supervisor.desk.gaps import Gaps
from supervisor.desk.tickets import Tickets
from supervisor.extraction.service import Extractors
from supervisor.gate.gate import Gate
from supervisor.identity import Identities
from supervisor.jobs.runs import Runs
from supervisor.journal.outbox import Outbox
from supervisor.learning.names import Names
from supervisor.learning.service import Learning
from supervisor.mail.letters import Letters
from supervisor.mail.reminders import Reminders
from supervisor.retrieval.library import Library
from supervisor.settings import Settings
from supervisor.signin.service import SignIn
from supervisor.store.records import Records
from supervisor.tasks import Tasks
from supervisor.turns.service import Turns
from supervisor.understanding.routing.router import Router
from supervisor.workspace import Workspace


class Requests:
    """Counts those that are being answered."""

    def __init__(self) -> None:
        self._count, self._none = 0, asyncio.Event()

    def add(self, change: int) -> None:
        self._count += change
        if not self._count:
            self._none.set()

    async def finished(self) -> None:
        while self._count:
            self._none.clear()
            await self._none.wait()


@dataclass(frozen=True, kw_only=True)
class Services:
    settings: Settings
    workspace: Workspace
    records: Records
    identities: Identities
    library: Library
    router: Router
    gate: Gate
    decisions: Decisions
    restores: Restores
    tickets: Tickets
    gaps: Gaps
    learning: Learning
    names: Names
    turns: Turns
    outbox: Outbox
    letters: Letters
    reminders: Reminders
    sign_in: SignIn | None
    chatwoot: Chatwoot | None
    arrivals: Arrivals | None
    runs: Runs
    extractors: Extractors
    running_turns: Tasks
    """Of the whole worker, whichever workspace they began on."""
    requests: Requests = field(default_factory=Requests)

"""The running product, as the API and the commands see it."""

from dataclasses import dataclass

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

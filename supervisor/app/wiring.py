"""Puts one workspace's services together. Nothing is connected here, so it can run beside the event loop."""

from contextlib import AsyncExitStack, closing
from dataclasses import dataclass

from supervisor.actions.decisions import Decisions
from supervisor.actions.outcomes import Outcomes
from supervisor.actions.proposals import Proposals
from supervisor.actions.restores import Restores
from supervisor.actions.switches import Switches, own_keeper
from supervisor.actions.worker import Worker
from supervisor.app.built import Built
from supervisor.app.channels import ends_of
from supervisor.app.host import Host
from supervisor.app.learning import learning_of
from supervisor.app.models import with_model_allowance, with_models
from supervisor.conversations.changes import notifications
from supervisor.conversations.privacy import Privacy
from supervisor.desk.gaps import Gaps
from supervisor.desk.handoffs import Handoffs
from supervisor.desk.reports.facts import facts_of_changes
from supervisor.desk.tickets import Tickets
from supervisor.extraction.service import Extractors
from supervisor.gate.gate import Gate
from supervisor.jobs.runs import Runs
from supervisor.jobs.work import Work
from supervisor.journal.outbox import Outbox
from supervisor.languages import Phrases
from supervisor.learning.accepted import labels_by_wording
from supervisor.learning.evidence import evidence_in
from supervisor.learning.names import Names
from supervisor.mail.letters import Letters
from supervisor.mail.reminders import Reminders
from supervisor.runners.databases import Database
from supervisor.runners.dispatch import Runners
from supervisor.runners.email import Mailer
from supervisor.runners.engines import urls_of
from supervisor.services import Services
from supervisor.settings import Settings
from supervisor.signin.service import sign_in_of
from supervisor.store.records import Records
from supervisor.turns.crew import Crew
from supervisor.turns.service import Turns
from supervisor.understanding.consent import Consent
from supervisor.understanding.quantities import Quantities
from supervisor.understanding.routing.classifier import Classifier
from supervisor.understanding.routing.labelled import LabelledRouter
from supervisor.understanding.routing.leaning import Leanings
from supervisor.understanding.routing.remarks import Remarks
from supervisor.understanding.scene import Readers
from supervisor.understanding.values.reader import ValueReader
from supervisor.workspace.sample import is_trial


@dataclass(frozen=True)
class Wired:
    services: Services
    handoffs: Handoffs
    is_trial: bool


def wire(host: Host, built: Built, closing_later: AsyncExitStack) -> Wired:
    workspace, config = built.workspace, built.workspace.config
    settings, trial = with_model_allowance(host.settings, workspace, host.models), is_trial(workspace, host.settings)
    records = Records(host.store, settings.retention_seconds)
    phrases = Phrases(workspace.words, config.replies, {"currency": config.currency, **config.values})
    runners = _runners(host, built, Mailer(settings, may_save=trial or built.scratch), closing_later)
    decisions = _decisions(host, settings, records, runners, phrases, _keeper(host, built, runners, closing_later))
    letters = Letters(runners.mailer, runners.sealer)
    reminders = Reminders(settings, config, records, runners.mailer, phrases)
    sign_in = sign_in_of(config, settings.secret(), records, runners.databases, letters, phrases)
    proposals, switches = (
        Proposals(settings, records, runners, decisions.outcomes, phrases),
        decisions.restores.switches,
    )
    gate = Gate(workspace, records, runners, proposals, switches, phrases, signs_in_by_code=bool(sign_in))
    crew = Crew(
        settings=settings,
        gate=gate,
        readers=_readers(host, built, gate),
        shares=host.shares,
        decisions=decisions,
        handoffs=Handoffs(settings, workspace, records, host.webhook, phrases),
        privacy=Privacy(workspace, runners.sealer),
    )
    turns = Turns(with_models(crew, host.models))
    arrivals, departures = ends_of(host.chatwoot, crew, turns, sign_in) if host.chatwoot else (None, None)
    outbox = Outbox(records, [host.webhook, letters, reminders, *([departures] if departures else [])])
    records.sequels += [outbox.sequel, notifications, facts_of_changes, evidence_in]
    given = host.settings.model_fields_set
    services = Services(
        settings=settings,
        workspace=workspace,
        records=records,
        identities=host.identities(config),
        library=built.library,
        router=crew.readers.router,
        gate=gate,
        decisions=decisions,
        restores=decisions.restores,
        tickets=Tickets(records, phrases, crew.privacy),
        turns=turns,
        names=Names(workspace, built.chains, host.encoder),
        gaps=Gaps(records, host.encoder),
        learning=learning_of(host, built, records, crew.readers),
        runs=Runs(host.settings, Work(gate, decisions)),
        extractors=Extractors(workspace, settings, given, records, host.models, host.running_extractions),
        running_turns=host.running_turns,
        outbox=outbox,
        letters=letters,
        reminders=reminders,
        sign_in=sign_in,
        chatwoot=host.chatwoot,
        arrivals=arrivals,
    )
    return Wired(services, crew.handoffs, trial)


def ledgers_of(runners: Runners) -> list[Database]:
    """The databases that actions write to."""
    names = {tool.database for tool in runners.workspace.tools.values() if tool.action}
    return [runners.databases[name] for name in sorted(names)]


def _runners(host: Host, built: Built, mailer: Mailer, closing_later: AsyncExitStack) -> Runners:
    workspace, settings, databases = built.workspace, host.settings, {}
    for name in workspace.databases:
        database = Database(name, *urls_of(workspace, settings, name), settings.lease_seconds)
        databases[name] = closing_later.enter_context(closing(database))
    runners = Runners(workspace, settings, databases, built.library, mailer, host.running_calls)
    closing_later.push_async_callback(runners.close)
    return runners


def _keeper(host: Host, built: Built, runners: Runners, closing_later: AsyncExitStack) -> Database:
    """Of the switches."""
    if (ledgers := ledgers_of(runners)) and not built.scratch:
        return ledgers[0]
    return closing_later.enter_context(closing(own_keeper(host.settings)))


def _decisions(
    host: Host, settings: Settings, records: Records, runners: Runners, phrases: Phrases, keeper: Database
) -> Decisions:
    workspace, outcomes = runners.workspace, Outcomes(records, runners.databases, host.webhook, phrases)
    switches = Switches(host.store, keeper, list(workspace.tools), workspace.config.zone)
    restores = Restores(records, runners.databases, workspace.tools, switches)
    worker = Worker(settings, records, runners, outcomes)
    return Decisions(settings, records, runners, outcomes, worker, host.webhook, restores)


def _readers(host: Host, built: Built, gate: Gate) -> Readers:
    workspace, encoder = built.workspace, host.encoder
    quantities = Quantities(workspace.words, workspace.config.zone, workspace.config.currency)
    return Readers(
        gate=gate,
        router=LabelledRouter(workspace, Classifier(built.weights, encoder), quantities, labels_by_wording(workspace)),
        remarks=Remarks(Classifier(built.remark_weights, encoder)),
        leanings=Leanings(Classifier(built.leaning_weights, encoder)) if built.leaning_weights else None,
        values=ValueReader(workspace, built.chains, quantities, encoder),
        consent=Consent(workspace.words),
        direct=host.settings.direct,
    )
